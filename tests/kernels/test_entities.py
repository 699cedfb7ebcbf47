import numpy as np
import pytest
from numpy.testing import assert_array_equal

from corefkit_ext.entities import Entities
from tests.kernels.arrays import integers, starts_of


class PlainEntities:
    """An entity is the list of its mentions."""

    def __init__(self, document, is_name, wanted, offered, pooled, limit):
        self.document, self.is_name, self.limit = document, is_name, limit
        self.wanted, self.offered, self.pooled = wanted, offered, pooled
        self.live, self.members = [], {}

    def candidates(self):
        return sorted(members[-1] for members in self.live)

    def describe(self, mention, candidate):
        members = self.members[candidate]
        column = [len(members), self.live.index(members) if members in self.live else self.limit]
        for wanted, offered in zip(self.wanted[:, mention], self.offered, strict=True):
            column.append(-1 if wanted < 0 else wanted in offered[members])
        for codes in self.pooled:
            own, known = codes[mention], set(codes[members]) - {-1}
            column.append(-1 if own < 0 else 0 if not known else 3 if known == {own} else 2 if own in known else 1)
        return column

    def add(self, mention, antecedent):
        def staleness(members):
            patience = (1 + 2 * np.log2(len(members))) * (3 if self.is_name[members].any() else 1)
            return np.float32((mention - members[-1]) / patience)

        members = self.members[mention] = self.members.get(antecedent, [])
        if members in self.live:
            self.live.remove(members)
        elif len(self.live) == self.limit:
            self.live.remove(max(self.live, key=staleness))
        members.append(mention)
        self.live.insert(0, members)
        if (self.document[mention : mention + 2] != self.document[mention]).any():
            self.live = []


@pytest.mark.parametrize("limit", [1, 4, 1000])
@pytest.mark.parametrize("rows", [0, 9])
def test_entities_equal_their_twin(rng, limit, rows):
    document = np.repeat(np.arange(3, dtype=np.int32), [70, 1, 30])
    count = len(document)
    codes = integers(rng, -1, 30, rows, count), integers(rng, -1, 30, rows, count), integers(rng, -1, 3, rows, count)
    arguments = document, (rng.random(count) < 0.3).astype(np.uint8), *codes, limit
    entities, twin = Entities(*arguments), PlainEntities(*arguments)
    lists, antecedents, columns = [], [], []
    for mention in range(count):
        assert entities.candidates().tolist() == twin.candidates()
        assert len(twin.candidates()) <= limit
        earlier = np.flatnonzero(document[:mention] == document[mention]).astype(np.int32)
        expected = [twin.describe(mention, candidate) for candidate in earlier]
        assert entities.describe(mention, earlier).T.tolist() == expected
        antecedent = rng.choice(earlier) if len(earlier) and rng.random() < 0.5 else -1
        entities.add(mention, antecedent)
        twin.add(mention, antecedent)
        assert entities.mentions_of(mention) == twin.members[mention]
        lists.append(earlier)
        antecedents.append(antecedent)
        columns += expected

    runs = starts_of(map(len, lists)), np.concatenate(lists)
    assert_array_equal(Entities(*arguments).replay(0, *runs, np.array(antecedents, np.int32)).T, columns)
