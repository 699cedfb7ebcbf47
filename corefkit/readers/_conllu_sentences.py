"""One CoNLL-U sentence: its rows, its tree and its text."""

import re
from dataclasses import dataclass, field

from corefkit._limits import MAX_TREE_DEPTH
from corefkit.readers._conll_brackets import FILLERS
from corefkit.readers._source import Source

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
WIDTH = 10

_RANGE_OR_EMPTY_NODE = re.compile(r"([0-9]{1,9})([-.])([0-9]{1,9})")


@dataclass
class Sentence:
    comments: dict[str, str] = field(default_factory=dict)
    words: list[list[str]] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    """The line number of each word."""
    multiword: dict[int, tuple[int, list[str]]] = field(default_factory=dict)
    """The end and the row of each multiword token, by its first word."""
    empty_nodes: list[tuple[int, int, list[str]]] = field(default_factory=list)
    """The number of words before each empty node, its line number and its row."""

    def parents(self, source: Source) -> list[int] | None:
        """Each word's parent within the sentence, or -1, checked to form a tree."""
        heads = [row[HEAD] for row in self.words]
        if FILLERS.issuperset(heads):
            return None
        positions = {str(word + 1): word for word in range(-1, len(heads))}
        parents = [positions.get(head, -2) for head in heads]
        if -2 in parents:
            word = parents.index(-2)
            cause = f"broken tree: the head {heads[word][:20]!r} is not a word of the sentence"
            raise source.error(cause, self.numbers[word])
        depths = {-1: 0}
        for first in range(len(parents)):
            path, word = [], first
            while word not in depths:
                path.append(word)
                word = parents[word]
                if len(path) > len(parents):
                    raise source.error("broken tree: the heads form a cycle", self.numbers[word])
            for depth, descendant in enumerate(reversed(path), depths[word] + 1):
                depths[descendant] = depth
        if max(depths.values()) > MAX_TREE_DEPTH:
            raise source.error(f"the tree is deeper than the limit of {MAX_TREE_DEPTH:,}", self.numbers[0])
        return parents

    def text_and_offsets(self) -> tuple[str, list[tuple[int, int]]]:
        """The ``# text`` line, or if the tokens do not spell that, the tokens with their ``SpaceAfter``."""
        tokens, word = [], 0
        while word < len(self.words):
            end, row = self.multiword.get(word) or (word + 1, self.words[word])
            tokens.append((row, self.words[word:end]))
            word = end
        text = self.comments.get("text", "").strip()
        if offsets := _align(text, tokens):
            return text, offsets
        text = "".join(row[FORM] + " " * ("SpaceAfter=No" not in row[MISC]) for row, _ in tokens).rstrip(" ")
        return text, _align(text, tokens)


def _align(text: str, tokens: list[tuple[list[str], list[list[str]]]]) -> list[tuple[int, int]]:
    offsets, position = [], 0
    for row, words in tokens:
        start = text.find(row[FORM], position)
        if start < 0 or (start > position and not text[position:start].isspace()):
            return []
        position = start + len(row[FORM])
        if len(words) > 1 and "".join(word[FORM] for word in words) == row[FORM]:
            for word in words:
                offsets.append((start, start + len(word[FORM])))
                start += len(word[FORM])
        else:
            offsets += [(start, position)] * len(words)
    return offsets


def split_row(line: str) -> list[str]:
    """The fields of a row, with ``_`` for an empty one."""
    row = line.split("\t")
    if len(row) == WIDTH and " " not in line and "" not in row:
        return row
    row = [value.strip(" ") for value in row] if len(row) > 1 else re.split(" +", line.strip(" "))
    while len(row) > WIDTH and not row[-1]:
        row.pop()
    return [value or "_" for value in row]


def split_comment(line: str) -> tuple[str, str]:
    key, _, value = line.lstrip(" \t#").partition("=")
    return key.strip(), value.strip()


def parse_sentences(lines: list[str], first_line: int, source: Source) -> list[Sentence]:
    """The sentences of a document. Each starts at its word 1, so blank lines matter little."""
    sentences: list[Sentence] = []
    sentence, comments, after_blank = Sentence(), {}, True
    for number, line in enumerate(lines, first_line):
        start = line.lstrip()[:1]
        if not start:
            after_blank = True
            continue
        if start == "#":
            key, value = split_comment(line)
            comments[key] = value
            continue
        row = split_row(line)
        if len(row) != WIDTH:
            problem = "is cut short" if len(row) < WIDTH else "is too long"
            raise source.error(f"the row {problem}: it has {len(row)} columns, and CoNLL-U has {WIDTH}", number)
        if not sentences or (after_blank and sentence.words and row[ID].partition("-")[0] in ("1", "0.1")):
            sentence, comments = Sentence(comments), {}
            sentences.append(sentence)
        after_blank, count = False, len(sentence.words)
        if row[ID] == str(count + 1):
            sentence.words.append(row)
            sentence.numbers.append(number)
        elif not (special := _RANGE_OR_EMPTY_NODE.fullmatch(row[ID])):
            raise source.error(f"expected the word number {count + 1}, not {row[ID][:20]!r}", number)
        elif special[2] == ".":
            sentence.empty_nodes.append((count, number, row))
        elif int(special[1]) == count + 1 <= int(special[3]):
            sentence.multiword[count] = int(special[3]), row
        else:
            raise source.error(f"the multiword token {row[ID]} does not start at word {count + 1}", number)
    return [sentence for sentence in sentences if sentence.words]
