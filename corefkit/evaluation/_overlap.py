"""How one document's key and response entities overlap: all that any metric needs to know."""

from collections import Counter
from collections.abc import Hashable, Sequence

Entities = Sequence[Sequence[Hashable]]


def memberships(entities: Entities) -> dict[Hashable, tuple[int, ...]]:
    """The entities that each distinct mention stands in, rising."""
    found: dict[Hashable, tuple[int, ...]] = {}
    for number, entity in enumerate(entities):
        alone = (number,)
        for mention in entity:
            earlier = found.setdefault(mention, alone)
            if earlier[-1] != number:
                found[mention] = earlier + alone
    return found


class Overlap:
    """The contingency table of two clusterings, with repeated mentions taken as the reference scorer takes them.

    A repeated key mention stays in every entity. A repeated response mention stays only in its first entity if the key
    has it, and everywhere if not.
    """

    def __init__(self, key: Entities, response: Entities) -> None:
        self.key = key
        self.key_entities_of = memberships(key)
        self.response: list[list[Hashable]] = []
        self.found: list[tuple[tuple[int, ...], int]] = []
        """For each mention on both sides, its key entities and its response entity."""
        unclaimed = dict(self.key_entities_of)
        for entity in response:
            kept = []
            for mention in entity:
                if mention in unclaimed:
                    self.found.append((unclaimed.pop(mention), len(self.response)))
                elif mention in self.key_entities_of:
                    continue
                kept.append(mention)
            if kept:
                self.response.append(kept)
        self.key_sizes = [len(entity) for entity in self.key]
        self.response_sizes = [len(entity) for entity in self.response]
        self.shared = Counter((key, response) for keys, response in self.found for key in keys)
        """The mentions that a key entity and a response entity have in common."""
        self.credited = Counter((keys[-1], response) for keys, response in self.found)
        """The same, counting a repeated key mention for its last entity alone."""
