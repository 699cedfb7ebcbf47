"""How the words around a pronoun bear on replacing it, and how they change once it is gone."""

from collections.abc import Iterator

from corefkit.results import _lexicon as lexicon
from corefkit.results._morphology import is_participle, is_past, third_person
from corefkit.results._prose import Prose

_CONTRACTIONS = {"'ll": "will", "'re": "are", "'ve": "have"}
_OPENING_QUOTES = ('"', "“", "‘", "``")
_OBJECT_TAGS = ("DT", "PRP", "PRP$", "NNP", "CD")
_LOOKAHEAD = 8


def is_possessive_pronoun(prose: Prose, position: int, *, is_expected: bool) -> bool:
    """``is_expected`` says that the clusters point to a possessive, which settles most cases of "her"."""
    word = prose.lower(position)
    if word != "her":
        return word in lexicon.POSSESSIVE or word in ("my", "mine", "our", "ours", "your", "yours", "thy")
    following, tag = prose.lower(position + 1), prose.tag(position + 1)
    if following in _OPENING_QUOTES and not prose.is_attached(position + 1):
        return True
    if not (prose.is_word(position + 1) or following in "$£€") or following in ("", "the", "a", "an", "and", "or"):
        return False
    if is_expected or following == "own" or prose.is_hyphenated(position + 1) or prose.opens_sentence(position):
        return True
    if _is_recipient(prose, position) or _is_made_to_act(prose, position):
        return False
    if prose.document.tags is not None:
        # "By her door" is possessive whatever the tagger says, unlike "by her today".
        is_noun = tag in ("NN", "NNS") and following not in lexicon.ADVERBS
        return prose.tag(position) == "PRP$" or (is_noun and prose.tag(position - 1) in ("IN", "RP"))
    if following in ("every", "many", "will", "might"):
        return prose.lower(position + 2) not in lexicon.TIMES | {"day", "times", "be"}
    if following == "back":
        return True
    return tag.startswith(("NN", "JJ", "CD", "VB")) and not _follows_object(prose, position)


def _follows_object(prose: Prose, position: int) -> bool:
    """Whether the open-class word after an untagged "her" starts a phrase of its own."""
    verb, following = prose.lower(position - 1), prose.lower(position + 1)
    if following in lexicon.FUNCTION_WORD_TAGS and prose.tag(position + 1).startswith("VB"):
        return True
    if following in lexicon.WEEKDAYS or prose.lower(position + 3) in ("later", "ago", "earlier"):
        return not prose.tag(position + 2).startswith("NN") or prose.tag(position + 1) == "CD"
    if verb in lexicon.CAUSATIVES and prose.tag(position + 2) in ("DT", "PRP$") and not verb.startswith("ma"):
        return True  # "helped her lift the box", unlike "made her son a coat"
    if verb in lexicon.CAUSATIVES and (following in lexicon.BARE_INFINITIVES or verb.startswith("let")):
        return prose.tag(position + 2) != "VB" and following not in ("hair", "guard")
    if following in ("last", "next") and prose.lower(position + 2) in lexicon.TIMES:
        return prose.tag(position - 1) != "IN" and not prose.opens_sentence(position)
    if prose.tag(_after_adjectives(prose, position + 1)).startswith("NN"):
        return False
    is_noun = following.endswith("ing") and verb not in lexicon.CAUSATIVES | {"found", "left", "kept", "caught"}
    return not is_noun  # "made her happy", but "finished her drawing"


def _is_recipient(prose: Prose, position: int) -> bool:
    """Whether "her" is the object in "gave her flowers" or "drove her home", which taggers mostly get wrong."""
    verb = prose.lower(position - 1)
    if prose.lower(position + 1) in ("home", "back"):
        return verb in lexicon.ESCORTING
    # "Gave her keys to Tom" and "gave her son a book" have another recipient.
    after_noun = prose.tag(_after_adjectives(prose, position + 1) + 1)
    return verb in lexicon.GIVING and after_noun not in ("TO", "RP", "NN", "NNS", "POS", *_OBJECT_TAGS)


def _is_made_to_act(prose: Prose, position: int) -> bool:
    """Whether "her" is the object in "let her know" or "helped her move", where taggers see a noun."""
    is_causative = (
        prose.lower(position - 1).startswith(("let", "help")) and prose.lower(position - 1) in lexicon.CAUSATIVES
    )
    return is_causative and prose.lower(position + 1) in lexicon.BARE_INFINITIVES and prose.tag(position + 2) != "VB"


def _after_adjectives(prose: Prose, position: int) -> int:
    position += prose.lower(position) == "very"
    while prose.tag(position) in ("JJ", "CD") or (
        prose.lower(position) in (",", "and") and prose.tag(position + 1) == "JJ"
    ):
        position += 1
    return position


def resists_replacement(prose: Prose, position: int) -> bool:
    """Whether a pronoun is part of a construction in which no noun phrase can stand."""
    word, before, after = prose.lower(position), prose.lower(position - 1), prose.lower(position + 1)
    if prose.is_hyphenated(position) or after in ("who", "whom") or (word in ("that", "those") and after == "of"):
        return True
    if word == "them" and after in ("all", "both") and prose.tag(position + 2) not in ("DT", "NN", "NNS"):
        return True
    if word == "them" and before == "of" and prose.lower(position - 3) == "the":
        return prose.tag(position - 2) == "CD"  # "the two of them"
    for step, neighbour in ((-2, before), (2, after)):
        if neighbour in ("or", "/") and {word, prose.lower(position + step)} <= lexicon.PERSONAL:
            return True  # "he or she"
    auxiliary = position - 1 - (before == "n't")
    is_auxiliary = prose.lower(auxiliary) in lexicon.FUNCTION_WORD_TAGS and prose.tag(auxiliary)[:2] in ("VB", "MD")
    return is_auxiliary and prose.lower(auxiliary - 1) == "," and after in ("?", ".", "!")  # "..., isn't it?"


def contraction_after(prose: Prose, position: int) -> str | None:
    """The full form of the verb that is contracted onto a pronoun."""
    clitic = prose.lower(position + 1)
    if clitic == "'s":
        return "has" if _is_perfect(prose, position) else "is"
    if clitic != "'d":
        return _CONTRACTIONS.get(clitic)
    verb = prose.after_adverbs(position + 2)
    word = prose.lower(verb)
    if "better" in (word, prose.lower(position + 2)):
        return "had"
    if word in lexicon.UNCHANGING or word in ("come", "become", "run"):
        return "had" if prose.tag(verb) == "VBN" or prose.lower(verb - 1) in ("already", "just") else "would"
    return "had" if is_participle(word) or prose.tag(verb) == "VBN" else "would"


def _is_perfect(prose: Prose, pronoun: int) -> bool:
    verb = prose.after_adverbs(pronoun + 2)
    word, has_object = prose.lower(verb), prose.tag(verb + 1) in (*_OBJECT_TAGS, "NNS")
    if not (is_participle(word) or word in lexicon.UNCHANGING or prose.tag(verb) == "VBN"):
        return False
    if prose.lower(verb + 1) == "by" or word in ("called", "named", "considered"):
        return False
    if word in lexicon.ALWAYS_PERFECT or has_object:
        return True
    if word in lexicon.STATES or (prose.document.tags is not None and prose.tag(verb) == "JJ"):
        return False
    # People mostly do things, and things mostly have them done: "she's eaten", but "it's made of oak".
    return prose.lower(pronoun) in lexicon.PERSONAL


def singular_verbs(prose: Prose, position: int) -> Iterator[tuple[int, str]]:
    """The verbs whose subject is the "they" at ``position``, each with its singular form."""
    inverted = position - 1 - (prose.lower(position - 1) == "n't")
    opens_question = prose.opens_sentence(inverted) or not prose.tag(inverted - 1).startswith(("NN", "PRP"))
    if prose.lower(inverted) in lexicon.SINGULAR_VERBS and opens_question:
        yield inverted, third_person(prose.lower(inverted))
        return
    if prose.tag(inverted) == "MD" or prose.lower(inverted) == "did":
        return
    verb = prose.after_adverbs(position + 1)
    if not _is_plural_verb(prose, verb):
        return
    yield verb, third_person(prose.lower(verb))
    has_auxiliary = prose.lower(verb) in lexicon.SINGULAR_VERBS
    for later in range(verb + 1, verb + _LOOKAHEAD):
        if prose.lower(later) in ("and", "but", "or"):
            second = prose.after_adverbs(later + 1)
            is_verb = prose.tag(second) == "VBP" or (
                not has_auxiliary and (second == verb + 2 or prose.lower(second) in lexicon.VERBS)
            )
            if is_verb and _is_plural_verb(prose, second):
                yield second, third_person(prose.lower(second))
        elif not prose.is_word(later) or prose.lower(later) in lexicon.SUBJECTS or prose.tag(later) in ("TO", "MD"):
            return


def _is_plural_verb(prose: Prose, position: int) -> bool:
    word = prose.lower(position)
    if word in lexicon.SINGULAR_VERBS:
        return True
    if not word.isalpha() or word == "be" or is_past(word) or word in lexicon.MODALS:
        return False
    if prose.document.tags is not None:
        return prose.tag(position) in ("VBP", "VB")
    is_function_word = word in lexicon.FUNCTION_WORD_TAGS and word != "like"
    return not (is_function_word or word in lexicon.UNCHANGING or prose.tag(position) in ("VBG", "VBZ", "NNP", "NNS"))
