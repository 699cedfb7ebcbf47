"""Takes stray marks off the edges of proposed spans. The network has seen few of them, and no Markdown."""

from corefkit.mentions import Tokens
from corefkit.mentions._arrays import Ints, count_within, word_set

_PAIRED = word_set("""" “ ” `` '' « » ( ) [ ] { } ` * ** *** _ __""")


def without_lone_marks(tokens: Tokens, start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """The spans without a first or last quotation mark, bracket or emphasis mark whose partner lies outside."""
    marks = tokens.words.isin(_PAIRED)
    is_lone = (count_within(marks, start, end) == 1) & (end - start > 1)
    return start + (is_lone & marks[start]), end - (is_lone & marks[end - 1])
