from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.mentions import Column, Mention, Mentions, SyntaxDetector, Tokens
from corefkit.mentions._lexicon import stem
from tests.mentions.builders import by_phrase, detect, from_dependencies, from_trees, whole
from tests.mentions.test_detection import SPACY, TREE, UNIVERSAL

# A voice is numbered across the batch, and a quotation's speaker is another view.
FIELDS = [name for name in vars(Mention) if name[0] != "_" and name not in ("voice", "quote_speaker")]
QUOTED = from_trees(
    "(S \"/`` (S (NP I/PRP) (VP won/VBD)) ,/, \"/'' (NP Ann/NNP) (VP said/VBD) ,/, "
    "\"/`` (NP my/PRP$ race/NN) ./. \"/'')",
    "(S (NP Tom/NNP) (VP replied/VBD ,/, “/`` (S (NP You/PRP) (VP did/VBD)) ./. ”/''))",
    "(S “/`` (NP me/PRP) !/. ”/'' (VP cried/VBD) (NP Ann/NNP) ./.)",
)


def rows(mentions):
    return [[getattr(mention, name) for name in FIELDS] for mention in mentions]


@pytest.mark.parametrize(
    ("tokens", "entity", "expected"),
    [
        ("herself/PRP", None, "she singular female animate third"),
        ("your/PRP$", None, "you unknown unknown animate second"),
        ("yourselves/PRP", None, "you plural unknown animate second"),
        ("us/PRP", None, "we plural unknown animate first"),
        ("US/NNP", (0, 1, "GPE"), "proper singular neuter inanimate unknown"),
        ("those/DT", None, "those plural unknown unknown unknown"),
        ("the/DT nurse/NN", None, "nominal singular unknown animate unknown"),
        ("his/PRP$ aunts/NNS", None, "nominal plural female animate unknown"),
        ("a/DT seismologist/NN", None, "nominal singular unknown animate unknown"),
        ("the/DT wolves/NNS", None, "nominal plural unknown animate unknown"),
        ("the/DT kettle/NN", None, "nominal singular neuter inanimate unknown"),
        ("Mrs./NNP John/NNP Reed/NNP", (1, 3, "PERSON"), "proper singular female animate unknown"),
        ("Mr./NNP Church/NNP", None, "proper singular male animate unknown"),
        ("Senator/NNP Maria/NNP Okafor/NNP", None, "proper singular female animate unknown"),
        ("Victoria/NNP Station/NNP", None, "proper singular neuter inanimate unknown"),
        ("Ann/NNP and/CC Tom/NNP", None, "proper plural unknown animate unknown"),
        ("Procter/NNP and/CC Sons/NNP", (0, 3, "ORG"), "proper singular neuter inanimate unknown"),
    ],
)
def test_type_and_agreement(tokens, entity, expected):
    m = whole(tokens, entity)
    assert f"{m.type} {m.number} {m.gender} {m.animacy} {m.person}" == expected


def test_place_in_the_sentence():
    mentions = detect(TREE)
    assert mentions.role.tolist() == ["possessor", "subject", "object", "possessor", "oblique"]
    assert mentions.sentence_index.tolist() == [1, 2, 3, 4, 5]
    assert mentions.clause.tolist() == [3] * 5
    assert (mentions[1].parent_ancestry, mentions[1].grandparent_ancestry) == ("right-VBD", "right-VBD+root")
    assert mentions[-1].grandparent_ancestry == "left-IN+left-NN"


def test_an_auxiliary_does_not_split_a_clause():
    document = from_trees(
        "(S (NP Ann/NNP) (VP knew/VBD (SBAR (S (NP he/PRP) (VP had/VBD (VP hurt/VBN (NP himself/PRP)))))))"
    )
    assert by_phrase(document, "clause") == {"Ann": 1, "he": 3, "himself": 3}


def test_the_view_counts_from_its_own_document_and_hides_coreference():
    mention = SyntaxDetector().detect([QUOTED, TREE])[-1]
    assert (mention.span, mention.head, mention.index, mention.sentence, mention.governor) == ((7, 9), 8, 4, 0, 6)
    assert (mention.words, mention.tags) == (("her", "barn"), ("PRP$", "NN"))
    assert (mention.previous_word, mention.next_word) == ("from", ".")
    assert not any(isinstance(getattr(mention, name), Document | Mentions | Tokens) for name in FIELDS)


def test_looser_forms():
    m = whole("The/DT two/CD Red/JJ Ships/NNS of/IN 1,902/CD 's/POS")
    assert (m.relaxed_phrase, m.bare_phrase) == ("two red ships", "two red ships of 1,902")
    assert (m.determiner, m.numbers, m.head_stem) == ("definite", "2 1902", "ship")
    assert whole("the/DT Bureau/NNP of/IN Land/NNP Surveys/NNP").acronym == whole("B.L.S./NNP").acronym == "BLS"


@pytest.mark.parametrize(
    "words", ["arrived arrival arrives", "investigated investigation", "city cities", "plan planned"]
)
def test_related_words_share_a_stem(words):
    assert len(set(map(stem, words.split()))) == 1


def test_a_surname_takes_the_gender_of_the_full_name_unless_two_bear_it():
    names = ["(NP Maria/NNP Okafor/NNP)", "(NP Okafor/NNP)"]
    assert by_phrase(from_trees(*names), "name_gender")["Okafor"] == "female"
    assert by_phrase(from_trees(*names, "(NP Mr./NNP Okafor/NNP)"), "name_gender")["Okafor"] == "unknown"


@pytest.mark.parametrize(
    ("rest", "pattern"),
    [
        ("is/VBZ very/RB hard/JJ to/TO say/VB", "extraposition"),
        ("seems/VBZ that/IN", "raising"),
        ("has/VBZ been/VBN raining/VBG", "weather"),
        ("takes/VBZ years/NNS to/TO learn/VB", "cost"),
        ("is/VBZ red/JJ", "none"),
    ],
)
def test_pleonastic_it(rest, pattern):
    assert by_phrase(from_trees(f"(S (NP It/PRP) (VP {rest}))"), "pleonastic")["It"] == pattern


def test_quotations_are_attributed():
    quoted = {m.phrase: m for m in detect(QUOTED) if m.in_quote}
    speakers = {phrase: m.quote_speaker.phrase for phrase, m in quoted.items()}
    assert speakers == {"I": "Ann", "my": "Ann", "my race": "Ann", "You": "Tom", "me": "Ann"}
    assert quoted["I"].voice == quoted["my"].voice == quoted["me"].voice != quoted["You"].voice


def test_an_introduction_may_be_colloquial_or_a_sentence_of_its_own():
    document = from_trees("(S (NP Ann/NNP) (VP was/VBD like/UH) ,/,)", "(S “/`` (NP I/PRP) (VP won/VBD) ”/'')")
    assert detect(document).quote_speaker.tolist() == [-1, 0]


def test_speakers_and_addressees():
    document = from_trees(*["(NP you/PRP)"] * 4, speakers=["a", "b", "b", "c"])
    mentions = SyntaxDetector().detect([document, document, document.replace(id="tc/ch/00/ch_0001")])
    assert mentions.addressee.tolist() == ["b", "a", "a", "b"] * 3
    assert mentions.conversation.tolist() == [True] * 8 + [False] * 4
    assert len(set(mentions.voice.tolist())) == 9


def test_paragraphs_come_from_the_text():
    layers = {"text": "\n\nI\nwe\n\nyou", "char_starts": [2, 4, 8], "char_ends": [3, 6, 11]}
    assert detect(from_trees("(NP I/PRP)", "(NP we/PRP)", "(NP you/PRP)", **layers)).paragraph.tolist() == [0, 0, 1]


def test_attributes_need_no_tree():
    words = ["Okafor", "and", "Lind", "have", "seen", "them"]
    tokens = Tokens.of([Document("d", words, tags=["NNP", "CC", "NNP", "VBP", "VBN", "PRP"])])
    tokens = replace(tokens, relations=Column.of(["nsubj", "cc", "conj", "aux", "root", "obj"]))
    category = Column.of(["person", "person", None])
    mentions = Mentions(tokens, *np.array([[0, 0, 5], [1, 3, 6], [0, 0, 5]]), category=category)
    assert [(m.number, m.animacy, m.role, m.clause) for m in mentions] == [
        ("singular", "animate", "subject", 4),
        ("plural", "animate", "subject", 4),
        ("plural", "unknown", "object", 4),
    ]
    assert len(rows(mentions)) == 3


UNCLOSED = from_trees('(S (NP Tom/NNP Reed/NNP) (VP said/VBD) "/`` (NP it/PRP))', speakers=list("aabbb"))
DOCUMENTS = [
    TREE,
    UNIVERSAL,
    SPACY,
    QUOTED,
    UNCLOSED,
    Document("empty", []),
    from_trees("(NP That/DT)", "(NP Reed/NNP)"),
]


@given(st.lists(st.sampled_from(DOCUMENTS), max_size=4), st.booleans())
def test_attributes_do_not_depend_on_the_batch(documents, extended):
    detector = SyntaxDetector(extended=extended)
    together = detector.detect(documents)
    assert rows(together) == [row for document in documents for row in rows(detector.detect([document]))]
    assert all(len(getattr(together, name)) == len(together) for name in ("voice", "number", "pleonastic", "acronym"))


def test_gender_counts_are_used_and_travel_with_the_model(tmp_path):
    path = tmp_path / "gender.data"
    path.write_text("kettle\t9 1 1 0\nflight #\t0 0 1 7\n")
    detector = SyntaxDetector(gender_counts=path)
    state = detector.state()
    path.write_text("kettle 1 2\n")
    restored = SyntaxDetector(**detector.settings())
    restored.restore(state)
    mentions = restored.detect([from_trees("(NP a/DT kettle/NN)", "(NP Flight/NN 93/CD)")])
    assert [(m.gender, m.number) for m in mentions] == [("male", "singular"), ("neuter", "plural")]
    with pytest.raises(ValueError, match="gender counts"):
        restored.restore({"syntax": None})
    with pytest.raises(InputError, match=r"gender\.data:1: expected a phrase"):
        detect(TREE, gender_counts=path)


def test_a_span_shows_a_coordination_that_the_parse_missed():
    document = from_dependencies("Ivo/NNP/4/nsubj and/CC/3/cc Nell/NNP/4/nsubj rowed/VBD/0/root")
    (mention,) = Mentions(Tokens.of([document]), start=np.array([0]), end=np.array([3]), head=np.array([0]))
    assert (mention.coordinated, mention.number) == (True, "plural")
