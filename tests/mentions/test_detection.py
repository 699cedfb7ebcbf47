import pickle

import pytest

from corefkit.document import Document
from corefkit.errors import InputError, MissingLayerError, SettingsError
from corefkit.mentions import SyntaxDetector, coverage, span_heads
from corefkit.readers import read
from tests.mentions.builders import by_phrase, detect, from_dependencies, from_trees, phrases

TREE = from_trees(
    "(S (NP (NP Ann/NNP 's/POS) dog/NN) (VP chased/VBD (NP (NP a/DT cat/NN) (PP from/IN (NP her/PRP$ barn/NN)))) ./.)"
)
UNIVERSAL = from_dependencies(
    "Ann/NNP/4/nmod:poss Reed/NNP/1/flat 's/POS/1/case dog/NN/5/nsubj chased/VBD/0/root cats/NNS/5/obj ,/,/8/punct "
    "rats/NNS/6/conj and/CC/10/cc mice/NNS/6/conj from/IN/13/case her/PRP$/13/nmod:poss barn/NN/5/obl ././5/punct"
)
SPACY = from_dependencies(
    "Ann/NNP/2/compound Reed/NNP/4/poss 's/POS/2/case dog/NN/5/nsubj chased/VBD/5/ROOT cats/NNS/5/dobj ,/,/6/punct "
    "rats/NNS/6/conj and/CC/8/cc mice/NNS/8/conj from/IN/5/prep her/PRP$/13/poss barn/NN/11/pobj ././5/punct"
)


def test_the_largest_phrase_of_each_head_is_kept_in_order_of_heads():
    assert phrases(TREE) == ["Ann 's", "Ann 's dog", "a cat from her barn", "her", "her barn"]


def test_a_smaller_phrase_is_kept_before_a_comma_or_conjunction():
    document = from_trees("(NP (NP the/DT cook/NN) and/CC (NP the/DT clerk/NN))")
    assert phrases(document) == ["the cook", "the cook and the clerk", "the clerk"]


def test_entities_hide_inner_phrases_and_amounts_are_no_entities():
    tree = "(S (NP (NP Bank/NNP) (PP of/IN (NP Peru/NNP))) (VP rose/VBD (ADVP 3/CD %/NN) (ADVP today/RB)))"
    document = from_trees(tree, named_entities=[(0, 3, "ORG"), (4, 6, "PERCENT"), (6, 7, "DATE")])
    assert phrases(document) == ["Bank of Peru", "today"]
    assert by_phrase(document, "origin", extended=True)["Peru"] == "nested phrase"


def test_a_name_does_not_run_into_the_next_sentence():
    assert phrases(from_trees("(FRAG Lima/NNP)", "(FRAG Quito/NNP)")) == ["Lima", "Quito"]


@pytest.mark.parametrize("document", [UNIVERSAL, SPACY])
def test_both_dependency_schemes_give_the_same_mentions(document):
    assert [(m.phrase, m.head_word, m.role, m.governor_word) for m in detect(document)] == [
        ("Ann Reed 's", "Reed", "possessor", "dog"),
        ("Ann Reed 's dog", "dog", "subject", "chased"),
        ("cats", "cats", "object", "chased"),
        ("cats , rats and mice", "cats", "object", "chased"),
        ("rats", "rats", "conjunct", "cats"),
        ("mice", "mice", "conjunct", "cats"),
        ("her", "her", "possessor", "barn"),
        ("her barn", "barn", "oblique", "chased"),
    ]


def test_a_predicate_noun_leaves_out_its_clause():
    document = from_dependencies("She/PRP/5/nsubj is/VBZ/5/cop now/RB/5/advmod a/DT/5/det pilot/NN/0/root ././5/punct")
    assert by_phrase(document, "role") == {"She": "subject", "a pilot": "predicate"}


def test_a_dependency_cycle_does_not_hang():
    assert len(detect(from_dependencies("a/NN/2/conj b/NN/3/conj c/NN/1/flat"), extended=True).clause) >= 1


def test_extended_rules_add_name_modifiers_and_verbs():
    document = from_trees(
        "(S (NP The/DT Lima/NNP office/NN) (VP has/VBZ (VP closed/VBN)))",
        "(S (NP That/DT) (VP upset/VBD (NP Lima/NNP)))",
        named_entities=[],
    )
    added = [(m.phrase, m.origin) for m in detect(document, extended=True) if m.origin != "phrase"]
    assert added == [("Lima", "proper nouns"), ("closed", "main verb")]


def test_supplied_mentions_replace_detection():
    batch = [TREE.replace(mentions=[(3, 4), (0, 3), (3, 4)]), TREE.replace(mentions=[]), TREE]
    mentions = SyntaxDetector().detect(batch)
    assert mentions.document_starts.tolist() == [0, 2, 2, 7]
    assert mentions.head_word.tolist()[:2] == ["dog", "chased"]


def test_a_trained_detector_refuses_the_other_syntax_even_after_saving():
    trained, restored = SyntaxDetector(), SyntaxDetector()
    trained.fit_detect([UNIVERSAL])
    restored.restore(trained.state())
    for detector in (trained, restored, pickle.loads(pickle.dumps(trained))):
        with pytest.raises(MissingLayerError, match=r"no dependencies layer.*train one on trees"):
            detector.detect([TREE])


def test_missing_layers_and_bad_settings_are_refused():
    with pytest.raises(MissingLayerError, match="bundled model"):
        SyntaxDetector().check(Document("d", ["Hello"]))
    with pytest.raises(MissingLayerError, match="tags"):
        detect(TREE.replace(tags=None))
    with pytest.raises(MissingLayerError, match="without labels"):
        detect(UNIVERSAL.replace(relations=None))
    with pytest.raises(MissingLayerError):
        SyntaxDetector().fit_detect([TREE, UNIVERSAL])
    with pytest.raises(SettingsError):
        SyntaxDetector(syntax="chunks")
    with pytest.raises(ValueError, match="syntax"):
        SyntaxDetector().restore({"syntax": ["trees"]})


def test_the_setting_chooses_between_two_syntaxes():
    both = UNIVERSAL.replace(parse_bits=["(NP*", *["*"] * 12, "*)"])
    assert phrases(both, syntax="dependencies") == phrases(UNIVERSAL) != phrases(both)


@pytest.mark.parametrize("bits", [["(S*", "*"], ["*)", "(S*"], ["(S", "*)"]])
def test_a_broken_tree_is_named(bits):
    broken = Document("bad", ["a", "b"], tags=["NN", "NN"], parse_bits=bits)
    with pytest.raises(InputError, match="'bad' has a broken tree in sentence 1"):
        SyntaxDetector().detect([TREE, broken])


def test_span_heads_use_whatever_syntax_there_is():
    assert span_heads(TREE, [(0, 3), (4, 9), (0, 10)]) == [2, 5, 3]
    assert span_heads(UNIVERSAL, [(0, 3), (10, 13)]) == [0, 12]
    assert span_heads(UNIVERSAL, [(0, 3)], surnames=True) == [1]
    assert span_heads(Document("d", TREE.words), [(0, 2), (0, 3), (4, 9), (9, 10)]) == [0, 2, 5, 9]
    with pytest.raises(ValueError, match="outside"):
        span_heads(TREE, [(0, 99)])


@pytest.mark.filterwarnings("ignore::corefkit.errors.CorefkitWarning")
@pytest.mark.parametrize("name", ["dev.conll", "dev.conllu"])
def test_nine_in_ten_annotated_mentions_are_reached(data, name):
    documents = read(data / "ontogum" / name)
    plain, extended = coverage(documents), coverage(documents, detector=SyntaxDetector(extended=True))
    assert plain.recall >= 0.9
    assert plain.detected <= 9000
    assert extended.recall > plain.recall + 0.015
