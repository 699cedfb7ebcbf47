from importlib.metadata import entry_points
from pathlib import Path

import pytest

import corefkit as ck
from corefkit.errors import MissingLayerError
from corefkit.results import Result

spacy = pytest.importorskip("spacy")

from corefkit.spacy import make_component, to_document  # noqa: E402

STORY = (Path(__file__).parents[2] / "examples" / "story.txt").read_text()
TEXTS = [STORY, "", " \n", "  The well-known baker\n\nlocked her  shop. She didn't return."]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("corefkit")
    return nlp


def clusters(doc):
    return [[[span.start_char, span.end_char] for span in group] for group in doc.spans.values()]


def parsed(vocab, name="Ada", pronoun="her", linked=True):
    doc = spacy.tokens.Doc(
        vocab,
        words=[name, "locked", "\n", pronoun, "shop", ".", "Rain", "fell", "."],
        spaces=[True, False, False, True, False, True, True, False, False],
        tags=["NNP", "VBD", "_SP", "PRP$", "NN", ".", "NN", "VBD", "."],
        heads=[1, 1, 1, 4, 2, 1, 7, 7, 7],
        deps=["nsubj", "ROOT", "dep", "poss", "dobj", "punct", "nsubj", "ROOT", "punct"],
        ents=["B-PERSON", *"OOOOOOOO"],
    )
    if linked:
        doc.spans["coref_clusters_1"] = [doc[0:1], doc[2:4]]
    return doc


def test_a_blank_pipeline_gives_the_models_own_clusters(nlp):
    expected = [ck.load().resolve(text).to_dict()["clusters"] for text in TEXTS]
    assert expected[0]
    assert [clusters(nlp(text)) for text in TEXTS] == expected
    assert [clusters(doc) for doc in nlp.pipe(TEXTS, batch_size=3)] == expected


def test_groups_name_their_main_mention_and_survive_serialising(nlp):
    doc, result = nlp(STORY), ck.load().resolve(STORY)
    copy = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert clusters(copy) == clusters(doc)
    group = copy.spans["coref_clusters_1"]
    assert group[group.attrs["main"]].text == result.clusters[0].main.text
    assert list(group.attrs["confidences"]) == [mention.confidence for mention in result.clusters[0]]


def test_mentions_grow_to_fit_coarser_tokens(nlp):
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=" ".join(STORY.split()).split(" ")))
    expected = ck.load().resolve(doc.text).clusters[0]
    for span, mention in zip(doc.spans["coref_clusters_1"], expected, strict=True):
        assert span == doc.char_span(mention.start_char, mention.end_char, alignment_mode="expand")


def test_earlier_clusters_are_replaced_and_other_groups_kept(nlp):
    doc = nlp.make_doc("Hello.")
    doc.spans["coref_clusters_7"] = doc.spans["ruler"] = [doc[0:1]]
    assert list(nlp(doc).spans) == ["ruler"]


def test_two_processes(nlp):
    assert [clusters(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=1)] == [clusters(nlp(t)) for t in TEXTS]


def test_a_parsed_document():
    document = to_document(parsed(spacy.blank("en").vocab), "shop")
    assert document.words == ("Ada", "locked", "her", "shop", ".", "Rain", "fell", ".")
    assert document.sentence_starts == (0, 5)
    assert document.parents == (1, -1, 3, 1, 1, 6, -1, 6)
    assert document.named_entities == ((0, 1, "PERSON"),)
    assert document.clusters == (((0, 1), (2, 3)),)
    assert Result(document).resolved_text() == "Ada locked\nAda's shop. Rain fell."


@pytest.mark.parametrize(("text", "starts"), [("", ()), ("\n", ()), ("Hi", (0,)), (" Ada ran.\n\nShe fell.", (0, 3))])
def test_a_blank_document_gets_sentences_and_no_syntax(text, starts):
    document = to_document(spacy.blank("en")(text))
    assert document.sentence_starts == starts
    assert not len(document) or document.layers == {"text", "coreference"}


def test_a_model_trained_on_parses_travels_with_the_pipeline(tmp_path):
    nlp = spacy.blank("en")
    people = [("Ada", "her"), ("Tom", "his"), ("Eve", "her"), ("Omar", "his")] * 5
    documents = [to_document(parsed(nlp.vocab, *person), str(n)) for n, person in enumerate(people)]
    ck.presets.linear().fit(documents).save(tmp_path / "model.npz")
    nlp.add_pipe("corefkit", config={"model": str(tmp_path / "model.npz")})
    nlp.to_disk(tmp_path / "pipeline")
    data = nlp.to_bytes()
    (tmp_path / "model.npz").unlink()

    for copy in (spacy.load(tmp_path / "pipeline"), type(nlp).from_config(nlp.config).from_bytes(data)):
        assert clusters(copy(parsed(copy.vocab, linked=False))) == [[[0, 3], [11, 14]]]
        with pytest.raises(MissingLayerError, match="dependencies"):
            copy("Ada locked her shop.")


def test_the_entry_point():
    found = entry_points(group="spacy_factories", name="corefkit")
    if not found:
        pytest.skip("corefkit is not installed")
    assert found["corefkit"].load() is make_component
