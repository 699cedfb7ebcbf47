"""From labelled links between mentions, as annotation tools store them, to entities."""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from corefkit.readers._source import Source

_Mention = TypeVar("_Mention", bound=Hashable)

UNLABELLED = "*"

_IDENTITY = re.compile(
    r"(?i)co-?_?ref.*|ident.*|ana(phor.*)?|cata(phor.*)?|equiv.*|same.*|alias|antecedent|refers?.?to"
)
_OTHER = re.compile(r"(?i)cop(ula)?|appos.*|pred.*|bridg.*|disc|split.*|part.*|.*[-_](appos|cop)\w*")


class Link(NamedTuple):
    label: str
    members: Sequence[Hashable]
    line: int
    is_equivalence: bool = False


def entities(
    mentions: Iterable[_Mention], links: Sequence[Link], source: Source, chains: Iterable[Sequence[Hashable]] = ()
) -> list[list[_Mention]]:
    """The mentions, grouped by the links that mean identity and by ``chains``, which always do."""
    parents: dict[Hashable, Hashable] = {}

    def root(mention: Hashable) -> Hashable:
        while (parent := parents.get(mention, mention)) != mention:
            parents[mention] = parents.get(parent, parent)
            mention = parent
        return mention

    for members in (*chains, *(link.members for link in _identity_links(links, source))):
        for member in members[1:]:
            parents[root(member)] = root(members[0])
    groups: dict[Hashable, list[_Mention]] = {}
    for mention in mentions:
        groups.setdefault(root(mention), []).append(mention)
    return list(groups.values())


def _identity_links(links: Sequence[Link], source: Source) -> list[Link]:
    if source.links is not None:
        return [link for link in links if link.label in source.links]
    identity: list[Link] = []
    unknown: list[Link] = []
    for link in links:
        if not _OTHER.fullmatch(link.label):
            known = link.is_equivalence or link.label == UNLABELLED or _IDENTITY.fullmatch(link.label)
            (identity if known else unknown).append(link)
    if unknown and not identity:
        labels = ", ".join(sorted({link.label for link in unknown}))
        cause = (
            f"cannot tell whether links labelled {labels} mean identity: name those that do with --link "
            "(links= in read), or where there is no such option, run convert --link first"
        )
        raise source.error(cause, unknown[0].line)
    for link in unknown:
        source.note(f"links labelled {link.label} not taken as identity (--link names those that are)", link.line)
    return identity
