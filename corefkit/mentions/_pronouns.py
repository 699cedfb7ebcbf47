"""English pronouns, and what their form alone says."""

from corefkit.mentions._arrays import word_set

_FORMS = {
    "i": "i me my mine myself",
    "you": "you your yours yourself yourselves y'all ya ye thou thee thy thine thyself",
    "he": "he him his himself",
    "she": "she her hers herself",
    "it": "it its itself",
    "we": "we us our ours ourselves ourself",
    "they": "they them their theirs themselves themself 'em",
    "one": "one oneself",
    "who": "who whom",
}
CANONICAL = {form: canonical for canonical, forms in _FORMS.items() for form in forms.split()}
PRONOUN_FORMS = frozenset(CANONICAL) | word_set("whose where when which")
POSSESSIVES = word_set("my your his her its our their thy whose")
DISTAL = word_set("that those")
PROXIMATE = word_set("this these")
DEMONSTRATIVES = DISTAL | PROXIMATE


def _table(**members: str) -> dict[str, str]:
    return {pronoun: value for value, pronouns in members.items() for pronoun in pronouns.split()}


GENDER = _table(male="he", female="she", neuter="it where which this that")
NUMBER = _table(singular="i he she it one this that yourself", plural="we they these those yourselves y'all")
ANIMACY = _table(animate="i you he she we who whose", inanimate="it which where when this that")
PERSON = _table(first="i we", second="you", third="he she it they one")
