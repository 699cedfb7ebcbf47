import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from corefkit_ext.decoding import Clashes, Decoder, follow_links
from tests.kernels.arrays import earlier_mentions, floats, runs, starts_of


def plain_decode(starts, candidates, link, new, temperature, referents, apart, penalty):
    """The options, the shares, the antecedents and the entities."""
    count = len(new)
    options, shares, antecedents = np.full((count, 3), -1), np.zeros((count, 4)), np.full(count, -1, np.int32)
    entity, pooled = np.arange(count), referents.copy()
    for i, (listed, scores) in enumerate(zip(runs(candidates, starts), runs(link, starts), strict=True)):
        clash = (pooled[entity[listed]] & referents[i] == 0) | np.isin(entity[listed], entity[apart[i, apart[i] >= 0]])
        scores = scores - np.float32(penalty) * clash
        weights = np.exp(np.append(scores, new[i]).astype(np.float64) / temperature)
        weights /= weights.sum()
        best_of_entity = {}
        for candidate in listed[np.argsort(-scores, kind="stable")]:
            best_of_entity.setdefault(entity[candidate], candidate)
        for k, candidate in enumerate(list(best_of_entity.values())[:3]):
            options[i, k], shares[i, k] = candidate, weights[:-1][entity[listed] == entity[candidate]].sum()
        shares[i, 3] = weights[-1]
        if len(scores) and scores.max() >= new[i]:
            antecedents[i], entity[i] = options[i, 0], entity[options[i, 0]]
            pooled[entity[i]] = pooled[entity[i]] & referents[i] or pooled[entity[i]] | referents[i]
    return options, shares, antecedents, entity


@pytest.mark.parametrize("count", [0, 1, 60])
@pytest.mark.parametrize("temperature", [0.125, 2])
@pytest.mark.parametrize("decimals", [0, 6], ids=["ties", "no ties"])
@pytest.mark.parametrize("penalty", [0, 2])
def test_the_decoder_equals_its_twin(rng, count, temperature, decimals, penalty):
    starts, candidates = earlier_mentions(rng, 0, count)
    link, new = (2 * floats(rng, starts[-1])).round(decimals), (2 * floats(rng, count) + 2).round(decimals)
    apart = rng.integers(-1, np.arange(count)[:, None], (count, 2)).astype(np.int32)
    clashes = rng.integers(1, 8, count).astype(np.uint8), apart, penalty
    options, shares, antecedents, entity = plain_decode(starts, candidates, link, new, temperature, *clashes)
    decoder = Decoder(count, temperature, Clashes(*clashes) if penalty else None)
    for first in range(0, count, 7):
        last = min(first + 7, count)
        own = slice(starts[first], starts[last])
        chosen = decoder.decode(
            first, starts[first : last + 1] - own.start, candidates[own], link[own], new[first:last]
        )
        assert chosen == antecedents[last - 1]
    assert_array_equal(decoder.options, options)
    assert_allclose(decoder.shares, shares, atol=1e-4)
    assert_array_equal(decoder.linked, antecedents >= 0)
    assert_array_equal(follow_links(antecedents), entity)


@pytest.mark.parametrize("score", [np.nan, -np.inf])
def test_a_link_without_a_usable_score_is_never_followed(score):
    decoder, link = Decoder(2, 1), np.array([score], np.float32)
    assert decoder.decode(0, starts_of([0, 1]), np.zeros(1, np.int32), link, np.zeros(2, np.float32)) == -1
    assert not decoder.linked.any()
