"""Number, gender, animacy and person."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from corefkit.mentions import _pronouns
from corefkit.mentions._arrays import select, word_set
from corefkit.mentions._column import Column
from corefkit.mentions._lexicon import PEOPLE, listed_class, noun_class
from corefkit.mentions._tags import COMMON_NOUNS, PERSON_LABELS, PROPER_NOUNS, UNTYPED_NAME, VERBS

if TYPE_CHECKING:
    from corefkit.mentions._table import Mentions

_PLURAL_WORDS = word_set("these those both many several few others people police")
_EITHER_NUMBER = word_set("all some any most none more half rest lot")
_SINGULAR_NAMES = word_set("GPE FAC WORK_OF_ART LAW LANGUAGE")
_UNINFORMATIVE_LABELS = word_set("O NORP MISC CARDINAL ORDINAL") | {UNTYPED_NAME}
_CATEGORIES = {"person": "person", "animal": "animal", "organization": "group", "organisation": "group"}
_GENDERS = {"male": "male", "female": "female", "thing": "neuter", "group": "neuter"}
_ANIMACIES = {**dict.fromkeys([*PEOPLE, "animal"], "animate"), "thing": "inanimate", "group": "inanimate"}


def number(mentions: Mentions) -> Column:
    """``singular``, ``plural`` or ``unknown``. Coordinations are plural."""
    word, tag, label = mentions.tokens.lower.take(mentions.head), mentions.head_tag, mentions.entity_type
    counted = tag.isin({"CD"}) & word.test(lambda numeral: numeral not in ("one", "1") and not _is_year(numeral))
    by_form = select(
        [
            (word.isin(_EITHER_NUMBER) | (tag.isin({"NNPS"}) & label.isin({"ORG"})), "unknown"),
            (label.isin(_SINGULAR_NAMES), "singular"),
            (
                tag.isin({"NNS", "NNPS"}) | word.isin(_PLURAL_WORDS) | (counted & ~label.isin({"DATE", "TIME"})),
                "plural",
            ),
        ],
        "singular",
    )
    if mentions.gender_counts is not None:
        by_form = _counted(mentions, mentions.gender_counts.number).fill(by_form)
    by_pronoun = word.where(mentions.closed_class).map(_pronouns.NUMBER.get).fill(_pronoun(mentions, _pronouns.NUMBER))
    return by_pronoun.fill(by_form.where(~mentions.coordinated, "plural"))


def gender(mentions: Mentions) -> Column:
    """``male``, ``female``, ``neuter`` or ``unknown``. No occupation implies one, unless the word itself does."""
    known = mentions.semantic_class.map(_GENDERS.get).fill("unknown")
    if mentions.gender_counts is not None:
        first_names = mentions.first_name.map(mentions.gender_counts.gender)
        counted = first_names.fill(_counted(mentions, mentions.gender_counts.gender))
        known = counted.where(~counted.isin({"unknown"})).fill(known)
    mixed = mentions.coordinated & ~known.isin({"neuter"})
    return _pronoun(mentions, _pronouns.GENDER).fill(known.where(~mixed, "unknown"))


def animacy(mentions: Mentions) -> Column:
    """``animate``, ``inanimate`` or ``unknown``. Organisations are inanimate."""
    return _pronoun(mentions, _pronouns.ANIMACY).fill(mentions.semantic_class.map(_ANIMACIES.get)).fill("unknown")


def person(mentions: Mentions) -> Column:
    """``first``, ``second`` or ``third`` for a personal pronoun, and otherwise ``unknown``."""
    return _pronoun(mentions, _pronouns.PERSON).fill("unknown")


def semantic_class(mentions: Mentions) -> Column:
    """What a name or nominal denotes.

    It is ``male``, ``female``, ``person`` (of unknown gender), ``animal``, ``group``, ``thing`` or ``unknown``. The
    evidence, strongest first, is a common noun's listed class, a named entity's label, a learned detector's category,
    and a name's own words. A common noun with no sign of life is a thing.
    """
    word, tag, label = mentions.tokens.lower.take(mentions.head), mentions.head_tag, mentions.entity_type
    proper = tag.isin(PROPER_NOUNS) | label.isin(PERSON_LABELS)
    by_noun = word.where(~tag.isin({"NNP"}) & ~proper).map(noun_class)
    by_label = label.map(_class_of_label)
    by_category = mentions.category.map(lambda category: _CATEGORIES.get(category, "thing"))
    last_word = word.where(proper).map(lambda name: listed_class(name) or listed_class(name.removesuffix("s")))
    # "Victoria Station" is no woman, but "Mr. Church" is a man.
    titled = mentions.title.codes >= 0
    by_name = last_word.where(~titled & last_word.isin({"group", "thing"})).fill(mentions._name_class)
    found = by_noun.where(~by_noun.isin({"ambiguous"})).fill(by_label).fill(by_category).fill(by_name)
    found = mentions._name_class.where(found.isin({"person"}) | titled).fill(found)
    lifeless = tag.isin(COMMON_NOUNS | VERBS) & (by_noun.codes < 0) & ~word.isin(_EITHER_NUMBER | {"one", "ones"})
    found = found.fill(select([(lifeless, "thing")], "unknown"))
    return found.where(~mentions.closed_class, "unknown")


def _class_of_label(label: str) -> str | None:
    if label in _UNINFORMATIVE_LABELS:
        return None
    return "person" if label in PERSON_LABELS else "group" if label == "ORG" else "thing"


def _is_year(numeral: str) -> bool:
    return len(numeral) == 4 and numeral.isdigit()


def _pronoun(mentions: Mentions, table: dict[str, str]) -> Column:
    """The table's value, or ``unknown``, for each closed-class mention; none for the rest."""
    return mentions.type.where(mentions.closed_class).map(lambda pronoun: table.get(pronoun, "unknown"))


def _counted(mentions: Mentions, look_up: Callable[[str], str | None]) -> Column:
    return mentions.phrase.map(look_up).fill(mentions.head_word.map(look_up))
