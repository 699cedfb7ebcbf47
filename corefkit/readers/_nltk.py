"""NLTK corpus readers over corefkit's own parsers."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from nltk.corpus.reader.api import CorpusReader
from nltk.tree import Tree

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.readers._files import one_kind
from corefkit.readers._reading import stream

FileIds = str | Sequence[str] | None

_OPENING = re.compile(r"\(([^(*]+)")


class _DocumentCorpusReader(CorpusReader):
    _format: ClassVar[str]
    _pattern: ClassVar[str]

    def __init__(self, root: str | os.PathLike[str], fileids: FileIds = None) -> None:
        folder = os.path.abspath(root)
        if not os.path.isdir(folder):
            raise InputError("no such directory", os.fspath(root))
        try:
            super().__init__(folder, fileids or self._pattern)
        except (PermissionError, ValueError) as error:
            raise InputError(_refusal(error), os.fspath(root)) from None
        if not fileids:
            self._fileids = one_kind(self.fileids(), "gold")

    def documents(self, fileids: FileIds = None) -> list[Document]:
        """The documents of some files, or of all."""
        return list(self._stream(fileids))

    def words(self, fileids: FileIds = None) -> list[str]:
        """All the words, with escapes undone."""
        return [word for document in self._stream(fileids) for word in document.words]

    def sents(self, fileids: FileIds = None) -> list[list[str]]:
        """Each sentence as a list of words."""
        return [list(each.words[start:end]) for each in self._stream(fileids) for start, end in each.sentences]

    def tagged_words(self, fileids: FileIds = None) -> list[tuple[str, str]]:
        """All the words, each with its tag."""
        return [pair for sentence in self.tagged_sents(fileids) for pair in sentence]

    def tagged_sents(self, fileids: FileIds = None) -> list[list[tuple[str, str]]]:
        """Each sentence as a list of words with their tags."""
        sentences = []
        for document in self._stream(fileids):
            document.require("tags", "use sents()")
            pairs = list(zip(document.words, document.tags or (), strict=True))
            sentences += [pairs[start:end] for start, end in document.sentences]
        return sentences

    def parsed_sents(self, fileids: FileIds = None) -> list[Any]:
        """Each sentence as an ``nltk.Tree``."""
        return [tree for document in self._stream(fileids) for tree in _trees(document)]

    def _stream(self, fileids: FileIds) -> Iterator[Document]:
        try:
            pointers = self.abspaths(fileids)
            # Opening through NLTK lets its own check of the path decide.
            for pointer in pointers:
                pointer.open().close()
        except (OSError, ValueError) as error:
            raise InputError(_refusal(error), str(self.root)) from None
        return stream([pointer.path for pointer in pointers], self._format)


class ConllCorpusReader(_DocumentCorpusReader):
    """An NLTK corpus reader for CoNLL-2012 files.

    ``fileids`` is a list or a regular expression. By default it finds every CoNLL file under ``root``, and the gold
    one where OntoNotes has two. NLTK wants ``root`` to lie within ``nltk.data.path``.
    """

    _format = "conll"
    _pattern = r"(?!\.).*[._]conll(\.gz)?"


class TreeCorpusReader(_DocumentCorpusReader):
    """An NLTK corpus reader for files of bracketed trees, without their traces and function tags.

    By default it finds every ``.ptb``, ``.mrg`` and ``.parse`` file under ``root``, which NLTK wants to lie within
    ``nltk.data.path``.
    """

    _format = "trees"
    _pattern = r"(?!\.).*\.(ptb|mrg|parse)(\.gz)?"


def _refusal(error: Exception) -> str:
    return (
        f"NLTK cannot open this ({error}). Its readers take only folders within nltk.data.path: "
        "append the folder to that list, or use corefkit.read, which takes any path"
    )


def _trees(document: Document) -> list[Any]:
    document.require("trees", "use sents() or tagged_sents()")
    stack = [Tree("", [])]
    tags = document.tags or ("XX",) * len(document)
    for word, tag, bit in zip(document.words, tags, document.parse_bits or (), strict=True):
        for label in _OPENING.findall(bit):
            stack[-1].append(Tree(label, []))
            stack.append(stack[-1][-1])
        stack[-1].append(Tree(tag, [word]))
        del stack[len(stack) - bit.count(")") :]
    return list(stack[0])
