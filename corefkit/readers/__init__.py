"""Reading and writing documents in the field's file formats."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from corefkit.readers._files import find_files
from corefkit.readers._formats import INPUT_FORMATS, OUTPUT_FORMATS, output_format
from corefkit.readers._reading import read, stream
from corefkit.readers._writing import write

if TYPE_CHECKING:
    from corefkit.readers._nltk import ConllCorpusReader, TreeCorpusReader

__all__ = [
    "INPUT_FORMATS",
    "OUTPUT_FORMATS",
    "ConllCorpusReader",
    "TreeCorpusReader",
    "find_files",
    "output_format",
    "read",
    "stream",
    "write",
]


def __getattr__(name: str) -> Any:
    # Importing NLTK takes longer than resolving a page of text, so it waits until one of its readers is asked for.
    if name in ("ConllCorpusReader", "TreeCorpusReader"):
        return getattr(import_module(f"{__name__}._nltk"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
