"""Penn Treebank tags for CoNLL-U words, from XPOS where it is Penn's and otherwise from UPOS and features."""

from collections.abc import Sequence

_UNIVERSAL_TO_PENN = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "VBZ MD",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "RB POS TO",
    "PRON": "PRP PRP$ WP WP$ EX",
    "PROPN": "NNP NNPS",
    "PUNCT": ": , . `` '' -LRB- -RRB- HYPH NFP",
    "SCONJ": "IN",
    "SYM": "SYM $ #",
    "VERB": "VB VBD VBG VBN VBP VBZ",
    "X": "FW LS ADD GW XX",
}
"""Each universal tag's Penn tags, the default first. A Penn tag belongs to the last entry that lists it."""
_DEFAULT = {universal: tags.split()[0] for universal, tags in _UNIVERSAL_TO_PENN.items()}
PENN_TO_UNIVERSAL = {tag: universal for universal, tags in _UNIVERSAL_TO_PENN.items() for tag in tags.split()}
PENN_TO_UNIVERSAL |= {"RB": "ADV", "IN": "ADP"}

_BY_FEATURES = (
    ("NOUN", {"Number=Plur"}, "NNS"),
    ("PROPN", {"Number=Plur"}, "NNPS"),
    ("PRON DET", {"Poss=Yes", "PronType=Rel"}, "WP$"),
    ("PRON DET", {"Poss=Yes"}, "PRP$"),
    ("PRON", {"PronType=Rel"}, "WP"),
    ("PRON", {"PronType=Int"}, "WP"),
    ("PRON", {"PronType=Dem"}, "DT"),
    ("PRON", {"PronType=Ind"}, "NN"),
    ("ADJ", {"Degree=Cmp"}, "JJR"),
    ("ADJ", {"Degree=Sup"}, "JJS"),
    ("VERB AUX", {"VerbForm=Part", "Tense=Past"}, "VBN"),
    ("VERB AUX", {"VerbForm=Part"}, "VBG"),
    ("VERB AUX", {"VerbForm=Ger"}, "VBG"),
    ("VERB AUX", {"VerbForm=Inf"}, "VB"),
    ("VERB AUX", {"Tense=Past"}, "VBD"),
    ("VERB AUX", {"Tense=Pres", "Number=Sing", "Person=3"}, "VBZ"),
    ("VERB AUX", {"Tense=Pres"}, "VBP"),
)
_BY_WORD = {
    "PUNCT": {",": ",", ".": ".", "?": ".", "!": ".", "(": "-LRB-", ")": "-RRB-", "-": "HYPH", "“": "``", "”": "''"},
    "PART": {"'s": "POS", "’s": "POS", "'": "POS", "’": "POS", "to": "TO"},
    "AUX": dict.fromkeys(("can", "could", "may", "might", "must", "shall", "should", "will", "would"), "MD"),
    "PRON": dict.fromkeys(("my", "your", "his", "its", "our", "their"), "PRP$"),
}


def penn_tags(
    words: Sequence[str], universal: Sequence[str], specific: Sequence[str], features: Sequence[str]
) -> tuple[str, ...] | None:
    if not set(specific).difference(("_", "", "-")) and not _DEFAULT.keys() & universal:
        return None
    if not _DEFAULT.keys() & universal or sum(tag in PENN_TO_UNIVERSAL for tag in specific) >= 0.9 * len(words):
        return tuple(specific)
    return tuple(map(_from_universal, words, universal, features))


def _from_universal(word: str, universal: str, features: str) -> str:
    if tag := _BY_WORD.get(universal, {}).get(word.lower()):
        return tag
    present = set(features.split("|"))
    for classes, needed, tag in _BY_FEATURES:
        if needed <= present and universal in classes.split():
            return tag
    return _DEFAULT.get(universal, "XX")
