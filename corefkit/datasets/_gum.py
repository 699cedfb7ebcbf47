"""GUM, in its own scheme and in OntoGUM's."""

import re
import warnings
from pathlib import PurePath
from typing import Literal, cast

import corefkit
from corefkit.datasets._download import Checkout, Files, check_choice
from corefkit.document import Document
from corefkit.errors import CorefkitWarning, InputError
from corefkit.readers import read
from corefkit.text import FrontEnd

Syntax = Literal["trees", "dependencies"]

_NON_COMMERCIAL_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
# The repository masks the words of these documents.
_MASKED_GENRES = ("reddit",)


def ontogum(
    split: str,
    *,
    checkout: Checkout = None,
    syntax: Syntax = "trees",
    named_entities: bool = False,
    commercial_use: bool = False,
) -> list[Document]:
    """GUM's documents with coreference in the OntoNotes scheme, without those from Reddit.

    Args:
        split: ``"train"``, ``"dev"`` or ``"test"``.
        checkout: A copy of GUM's repository, to be read in place of the cache.
        syntax: The automatic constituency ``"trees"`` or the gold ``"dependencies"``.
        named_entities: Add named entities, which the corpus lacks, with the bundled model's front end.
        commercial_use: Leave out the five genres whose texts are for non-commercial use only.
    """
    return _load("coref/ontogum/conllu", split, checkout, syntax, named_entities, commercial_use)


def gum(
    split: str,
    *,
    checkout: Checkout = None,
    syntax: Syntax = "trees",
    named_entities: bool = False,
    commercial_use: bool = False,
) -> list[Document]:
    """The documents of :func:`ontogum` in GUM's own scheme: every mention marked and typed, singletons included."""
    return _load("dep", split, checkout, syntax, named_entities, commercial_use)


def _load(
    layer: str, split: str, checkout: Checkout, syntax: Syntax, named_entities: bool, commercial_use: bool
) -> list[Document]:
    check_choice("split", split, ("train", "dev", "test"))
    check_choice("syntax", syntax, ("trees", "dependencies"))
    files = Files("gum", checkout)
    left_out = _MASKED_GENRES + (_NON_COMMERCIAL_GENRES if commercial_use else ())
    names = [name for name in _names(files, split) if name.split("_")[1] not in left_out]
    paths = [f"{layer}/{name}.conllu" for name in names]
    if files.is_checkout:
        present = [path for path in paths if (files.root / path).is_file()]
        if present and len(present) < len(paths):
            message = f"{files.root} lacks {len(paths) - len(present)} of the {len(paths)} {split} documents"
            warnings.warn(message, CorefkitWarning, stacklevel=3)
        paths = present
    if not paths:
        raise InputError(f"has no {split} documents of GUM in {layer}", str(files.root))
    documents = read([files.get(path) for path in paths], "conllu")
    if syntax == "trees":
        documents = [_with_trees(document, files) for document in documents]
    return _with_named_entities(documents) if named_entities else documents


def _names(files: Files, split: str) -> list[str]:
    """The documents listed under a split's heading."""
    listing = files.get("splits.md").read_text(encoding="utf-8", errors="replace")
    section = re.search(rf"^## {split}\s*$(.*?)(?=^## |\Z)", listing, re.MULTILINE | re.DOTALL)
    return sorted(re.findall(r"\* (GUM_[a-z]+_[\w-]+)", section[1])) if section else []


def _with_trees(document: Document, files: Files) -> Document:
    [parsed] = read(files.get(f"const/{PurePath(document.file or '').stem}.ptb"), "trees")
    if parsed.sentences != document.sentences:
        raise InputError(f"the trees do not have the sentences and tokens of {document.file}", parsed.file)
    return document.replace(parse_bits=parsed.parse_bits, parents=None, relations=None)


def _with_named_entities(documents: list[Document]) -> list[Document]:
    annotated = cast(FrontEnd, corefkit.load().detector).annotate(documents)
    return [
        document.replace(named_entities=copy.named_entities)
        for document, copy in zip(documents, annotated, strict=True)
    ]
