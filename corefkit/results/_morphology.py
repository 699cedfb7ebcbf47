"""What the spelling of a lower-case English word says about it, and how it inflects."""

from corefkit.results import _lexicon as lexicon


def looks_plural(noun: str) -> bool:
    if noun in lexicon.PLURAL_NOUNS or noun.endswith(("smen", "emen", "women", "children", "people")):
        return True
    return noun.endswith("s") and not noun.endswith(("ss", "us", "is")) and noun not in lexicon.SINGULAR_IN_S


def is_participle(word: str) -> bool:
    if word in lexicon.PARTICIPLES:
        return True
    is_base_form = word in lexicon.NOUNS_IN_DISGUISE or word.endswith("ceed")
    return len(word) > 3 and word.endswith("ed") and not is_base_form


def is_past(word: str) -> bool:
    return word in lexicon.PAST or (is_participle(word) and word not in ("come", "become", "run"))


def third_person(verb: str) -> str:
    """The form of a plural verb that goes with a singular subject."""
    if verb in lexicon.SINGULAR_VERBS:
        return lexicon.SINGULAR_VERBS[verb]
    if verb.endswith("y") and not verb.endswith(("ay", "ey", "oy", "uy")):
        return verb[:-1] + "ies"
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")) and not verb.endswith("oo"):
        return verb + "es"
    return verb + "s"


def cased_like(text: str, model: str) -> str:
    """``text`` in capitals, or with a capital, if ``model`` is. Names such as "iPhone" keep their small letter."""
    if len(model) > 1 and model.isupper():
        return text.upper()
    if model.lstrip("'’")[:1].isupper() and not text[1:2].isupper():
        return text[:1].upper() + text[1:]
    return text
