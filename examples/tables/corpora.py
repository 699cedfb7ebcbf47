"""Finds the splits that ``--data`` stands for, with automatic or with gold preprocessing."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import corefkit as ck
from corefkit import datasets
from corefkit.errors import InputError

Preprocessing = Literal["auto", "gold"]

_ONTONOTES_SPLIT = "**/{}/data/english/annotations"
_LAYERS = (
    "name",
    "words",
    "sentence_starts",
    "tags",
    "parse_bits",
    "parents",
    "relations",
    "named_entities",
    "speakers",
    "clusters",
)


@dataclass(frozen=True)
class Split:
    name: str
    documents: list[ck.Document]

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that a model could learn from."""
        content = hashlib.sha256()
        for document in self.documents:
            content.update(repr([getattr(document, layer) for layer in _LAYERS]).encode())
        return content.hexdigest()

    def thinned(self, count: int) -> "Split":
        """At most this many documents, from all through the split."""
        return Split(self.name, self.documents[:: max(1, len(self.documents) // count)][:count])

    def folds(self, count: int) -> Iterator[tuple["Split", "Split"]]:
        """Each fold's training and held-out documents. The parts of one text stay together."""
        ids = list(dict.fromkeys(document.id for document in self.documents))
        if not 2 <= count <= len(ids):
            raise InputError(f"the {len(ids)} texts of {self.name} cannot make {count} folds")
        for fold in range(count):
            held, name = set(ids[fold::count]), f"fold {fold + 1} of {count} of {self.name}"
            yield (
                Split(f"all but {name}", [document for document in self.documents if document.id not in held]),
                Split(name, [document for document in self.documents if document.id in held]),
            )


@dataclass(frozen=True)
class Corpus:
    annotation: str
    """Where the syntax and the named entities come from."""
    train: Split
    dev: Split
    test: Split
    """What stands in for the papers' test split: OntoNotes' own, and otherwise dev."""


def load(data: Path | None, preprocessing: Preprocessing) -> Corpus | None:
    """The corpus, or ``None`` if the data does not come with that preprocessing."""
    if data is None or (data / "splits.md").is_file():
        return _ontogum(data, preprocessing)
    if not data.is_dir():
        raise InputError("is not a directory", str(data))
    if any(data.glob(_ONTONOTES_SPLIT.format("train"))):
        return _ontonotes(data, preprocessing)
    return _folder(data, preprocessing)


def _ontogum(checkout: Path | None, preprocessing: Preprocessing) -> Corpus:
    syntax: Literal["trees", "dependencies"] = "dependencies" if preprocessing == "gold" else "trees"
    train, dev = (
        Split(f"OntoGUM {split}", datasets.ontogum(split, checkout=checkout, syntax=syntax, named_entities=True))
        for split in ("train", "dev")
    )
    source = "gold dependencies" if preprocessing == "gold" else "automatic trees"
    return Corpus(f"{source}, with named entities from the bundled model", train, dev, dev)


def _folder(data: Path, preprocessing: Preprocessing) -> Corpus | None:
    splits = []
    for split in ("train", "dev"):
        source = next((path for path in (data / f"{split}.conll", data / split) if path.exists()), None)
        if source is None:
            raise InputError(f"has neither {split}.conll, a folder {split}, nor OntoNotes' layout", str(data))
        documents = ck.read(source)
        if preprocessing == "gold":
            if not (data / f"{split}.conllu").is_file():
                return None
            documents = _with_layer(ck.read(data / f"{split}.conllu"), "named_entities", documents)
        splits.append(Split(f"{data.resolve().name} {split}", documents))
    train, dev = splits
    if preprocessing == "gold":
        return Corpus("the CoNLL-U files' dependencies, with the CoNLL files' named entities", train, dev, dev)
    return Corpus("the CoNLL files' trees and named entities", train, dev, dev)


def _ontonotes(data: Path, preprocessing: Preprocessing) -> Corpus | None:
    def read(split: str, kind: Preprocessing) -> list[ck.Document]:
        files = sorted(data.glob(f"{_ONTONOTES_SPLIT.format(split)}/**/*{kind}_conll"))
        return ck.read(files) if files else []

    train, dev = (Split(f"OntoNotes {split}", read(split, preprocessing)) for split in ("train", "development"))
    if not (train.documents and dev.documents):
        return None
    test = key = read("test", "gold")
    if key and preprocessing == "auto":  # the automatic test files were released without coreference
        test = _with_layer(read("test", "auto"), "clusters", key)
    return Corpus(f"the *_{preprocessing}_conll files", train, dev, Split("OntoNotes test", test) if test else dev)


def _with_layer(documents: list[ck.Document], layer: str, donors: list[ck.Document]) -> list[ck.Document]:
    """The documents with one layer taken from other copies of them, whose ids may have a folder more or less."""

    def label(document: ck.Document) -> tuple[str, int]:
        return document.id.rpartition("/")[2], document.part or 0

    twins = {label(donor): donor for donor in donors}
    for document in documents:
        twin = twins.get(label(document))
        if twin is None or len(twin) != len(document):
            cause = f"document {document.name!r} has no copy of the same length to take its {layer} from"
            raise InputError(cause, document.file, document.line)
    return [document.replace(**{layer: getattr(twins[label(document)], layer)}) for document in documents]
