import copy
import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.document import Document
from corefkit.errors import InputError, SettingsError, TrainingError
from corefkit.readers import read
from corefkit.text import FrontEnd
from corefkit.tokenizer import tokenize

TEXT = "Zoé and Ingrid sold the trumpet. It's old."
SPANS = [(0, 1), (0, 3), (2, 3), (4, 6), (7, 8)]


def bare(document, **layers):
    return Document(document.id, document.words, document.sentence_starts, **layers)


def likely(mentions):
    sure = mentions.probability > 0.5
    return list(zip(mentions.start[sure].tolist(), mentions.end[sure].tolist(), strict=True))


def everything(mentions, document=0):
    """All that is predicted for one document of a batch, in its own positions."""
    tokens = mentions.tokens
    first, last = tokens.document_starts[document : document + 2]
    rows = mentions.document == document
    return (
        [(array[rows] - first).tolist() for array in (mentions.start, mentions.end, mentions.head)],
        mentions.probability[rows].tolist(),
        mentions.category.take(np.flatnonzero(rows)).tolist(),
        [column.tolist()[first:last] for column in (tokens.tags, tokens.relations, tokens.entity_labels)],
        np.maximum(tokens.parents[first:last] - first, -1).tolist(),
    )


def test_it_predicts_every_layer_for_unseen_words(front_end, stories):
    mentions = front_end.detect([tokenize(TEXT)])
    assert likely(mentions) == SPANS
    assert mentions.head[mentions.probability > 0.5].tolist() == [0, 0, 2, 5, 7]
    assert (mentions.category[0], mentions.category[len(mentions) - 1]) == ("person", "object")
    assert mentions.tokens.tags.tolist() == list(stories[0].tags)
    assert mentions.tokens.relations.tolist() == list(stories[0].relations)
    assert mentions.tokens.parents.tolist() == list(stories[0].parents)
    assert mentions.tokens.entity_labels.tolist()[:4] == ["PERSON", "O", "PERSON", "O"]


def test_only_the_words_are_read(front_end, stories):
    misleading = stories[0].replace(tags=["X"] * 11, named_entities=[(3, 4, "ORG")], clusters=[[(1, 2), (3, 4)]])
    assert everything(front_end.detect([misleading])) == everything(front_end.detect([bare(stories[0])]))


def test_typography_changes_nothing(front_end):
    retyped = unicodedata.normalize("NFD", TEXT).replace("'", "’")
    assert everything(front_end.detect([tokenize(retyped)])) == everything(front_end.detect([tokenize(TEXT)]))


@given(st.lists(st.text() | st.sampled_from([TEXT, "the lamp and " * 200, "Anna"]), max_size=5))
def test_a_result_is_sound_and_does_not_depend_on_its_batch(front_end, texts):
    documents = [tokenize(text) for text in texts]
    mentions = front_end.detect(documents)
    assert ((mentions.start <= mentions.head) & (mentions.head < mentions.end)).all()
    assert ((mentions.probability > 0) & (mentions.probability <= 1)).all()
    assert (mentions.tokens.sentence[mentions.start] == mentions.tokens.sentence[mentions.end - 1]).all()
    for k, document in enumerate(documents):
        assert everything(mentions, k) == everything(front_end.detect([document]))


def test_threads_share_one_front_end(front_end, stories):
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: everything(front_end.detect(stories), 7), range(6)))
    assert results == [everything(front_end.detect([stories[7]]))] * 6


def test_supplied_mentions_replace_detection(front_end):
    document = tokenize(TEXT)
    supplied = [(4, 6), (4, 6), (3, 4), (5, 9)]
    mentions = front_end.detect([document.replace(mentions=supplied), document.replace(mentions=[]), document])
    (starts, ends, heads), probabilities, *_ = everything(mentions)
    assert sorted(zip(starts, ends, strict=True)) == sorted(set(supplied))
    row = starts.index(4)
    assert heads[row] == 5 and probabilities[row] > 0.5 > probabilities[starts.index(3)]
    assert everything(mentions, 1)[1] == []
    assert everything(mentions, 2) == everything(front_end.detect([document]))


def test_annotate_fills_only_what_is_missing(front_end, stories):
    empty, filled, kept = front_end.annotate([tokenize(""), tokenize(TEXT), bare(stories[0], tags=["X"] * 11)])
    assert empty.named_entities == ()
    assert filled.tags == stories[0].tags
    assert filled.named_entities == kept.named_entities == ((0, 1, "PERSON"), (2, 3, "PERSON"))
    assert kept.tags == ("X",) * 11


def test_a_restored_or_unpickled_front_end_predicts_exactly_the_same(front_end):
    restored = FrontEnd(**front_end.settings())
    restored.restore(front_end.state())
    for other in (restored, pickle.loads(pickle.dumps(front_end))):
        assert everything(other.detect([tokenize(TEXT)])) == everything(front_end.detect([tokenize(TEXT)]))


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["vocabulary"].append("word extra"),
        lambda state: state["vocabulary"].__setitem__(0, "colour red"),
        lambda state: state["vocabulary"].__setitem__(0, 7),
        lambda state: state["labels"]["tags"].extend("ABCDEFGHIJKLMNOP"),
        lambda state: state["labels"]["tags"].append("NN"),
        lambda state: state["weights"].pop("slots"),
        lambda state: state["weights"]["tags"].fill(np.inf),
        lambda state: state.update(weights=[]),
        lambda state: state.update(syntax=[]),
    ],
)
def test_unsound_state_is_refused(front_end, damage):
    state = copy.deepcopy(front_end.state())
    damage(state)
    with pytest.raises(ValueError, match="front end"):
        FrontEnd(**front_end.settings()).restore(state)


def test_the_seed_decides_the_weights(stories):
    def trained(seed):
        return everything(FrontEnd(width=16, epochs=1).fit(stories, seed=seed).detect(stories))

    assert trained(1) == trained(1) != trained(2)


def test_a_document_and_its_copies_are_held_out_together(stories):
    odd = Document("odd", ["Blip", "blip"], tags=["ODD", "ODD"], clusters=[[(0, 1), (1, 2)]])
    front_end = FrontEnd(width=16, epochs=8)
    held_out = front_end.fit_detect([*stories[:8], *[odd] * 20])
    assert "ODD" not in held_out.tokens.tags.tolist()[-40:]
    assert front_end.annotate([bare(odd)])[0].tags == odd.tags


def test_one_id_is_enough_though_nothing_can_be_held_out(stories):
    parts = [story.replace(id="only", part=part) for part, story in enumerate(stories)]
    assert likely(FrontEnd(width=32, epochs=10).fit_detect(parts))[:5] == SPANS


def test_syntax_supplies_the_singletons_that_a_corpus_leaves_out(stories):
    linked_only = [story.replace(clusters=story.clusters[-1:], entity_types={}) for story in stories]
    mentions = FrontEnd(width=32, epochs=10).fit(linked_only).detect([tokenize(TEXT)])
    assert likely(mentions) == SPANS
    origins = mentions.origin.take(np.flatnonzero(mentions.probability > 0.5)).tolist()
    assert origins[:3] == ["unmarked"] * 3 and set(origins[3:]) <= {"often marked", "marked"}


def test_words_and_clusters_are_enough_to_learn_mentions(stories):
    front_end = FrontEnd(width=32, epochs=20).fit([bare(story, clusters=story.clusters) for story in stories])
    assert sorted(likely(front_end.detect([tokenize(TEXT)]))) == SPANS
    assert front_end.annotate([tokenize(TEXT)])[0].tags is None


def test_continuing_without_tags_keeps_the_tagger_and_learns_the_new_scheme(front_end, stories):
    people_only = [
        Document(story.id, [*story.words[:5], "zither", *story.words[6:]], (0, 7), clusters=story.clusters[:2])
        for story in stories
    ]
    continued = copy.deepcopy(front_end).fit(people_only)
    mentions = continued.detect([tokenize(TEXT)])
    assert likely(mentions) == [(0, 1), (2, 3)]
    assert mentions.tokens.tags.tolist() == list(stories[0].tags)
    assert "word zither" in set(continued.state()["vocabulary"]) - set(front_end.state()["vocabulary"])


def test_without_syntax_it_keeps_the_bundled_tagger():
    document = tokenize("The baker locked her shop.").replace(clusters=[[(0, 2), (3, 4)]])
    mentions = FrontEnd(epochs=1).fit([document]).detect([document])
    assert mentions.tokens.tags.tolist() == ["DT", "NN", "VBD", "PRP$", "NN", "."]


def test_misuse_is_named():
    with pytest.raises(TrainingError, match="not been trained"):
        FrontEnd().detect([tokenize(TEXT)])
    for documents in ([], [tokenize(TEXT)]):
        with pytest.raises(InputError, match="no mentions to learn from"):
            FrontEnd().fit(documents)
    for settings in ({"width": 20}, {"width": 256}, {"epochs": 0}, {"epochs": 1.5}, {"folds": 1}, {"threshold": 0}):
        with pytest.raises(SettingsError):
            FrontEnd(**settings)


def test_accuracy_floor_on_trees(data):
    front_end = FrontEnd(width=32, epochs=3).fit(read(data / "ontogum" / "train.conll")[::3])
    dev = read(data / "ontogum" / "dev.conll")
    mentions = front_end.detect(dev)
    assert np.mean(np.array(mentions.tokens.tags.tolist()) == [tag for one in dev for tag in one.tags]) > 0.88
    firsts = zip(dev, mentions.tokens.document_starts.tolist(), strict=False)
    gold = {(a + first, b + first) for one, first in firsts for cluster in one.clusters for a, b in cluster}
    assert len(gold & set(zip(mentions.start.tolist(), mentions.end.tolist(), strict=True))) > 0.85 * len(gold)
