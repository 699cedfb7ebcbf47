"""The two papers' features."""

from corefkit.features import _attributes as of
from corefkit.features._entity import agrees, any_member, entity_depth, entity_size
from corefkit.features._feature import Features
from corefkit.features._pair import PairFeature, contains, cross, distance, of_anaphor, of_antecedent, same
from corefkit.features._prefix import pair_prefix, prefix
from corefkit.features._terms import Nested

_pronominal = of.kind.among("pronominal")
_several_words = of.length.among(1).among(False).when(of.open_class)

_head = of.head.backoff(of.head_tag, counted=of.open_class)
_first_word = of.first_word.backoff(of.first_tag, counted=_several_words)
_last_word = of.last_word.backoff(of.last_tag, counted=_several_words)
nested = PairFeature("i_within_i", (Nested(),))


def _open(feature: PairFeature, name: str) -> PairFeature:
    return feature.when(anaphor=of.open_class).named(name)


BASIC = Features(
    [
        _head,
        _first_word,
        _last_word,
        of.previous_word.backoff(of.previous_tag),
        of.next_word.backoff(of.next_tag),
        of.length,
        of.parent_ancestry,
        of.grandparent_ancestry,
        of.mention_type,
        distance(of.position).named("mention_distance"),
        distance(of.sentence).named("sentence_distance"),
        nested,
        same(of.speaker).named("same_speaker"),
        of_anaphor(of.conversation).named("conversation"),
        same(of.lower_phrase).named("string_match"),
        _open(contains(of.phrase, reverse=True), "antecedent_contains"),
        _open(contains(of.phrase), "anaphor_contains"),
        _open(contains(of.phrase, of.head_word, reverse=True), "antecedent_contains_head"),
        _open(contains(of.phrase, of.head_word), "anaphor_contains_head"),
        _open(same(of.head), "head_match"),
        cross(of.parent_ancestry).named("parent_ancestries"),
        cross(of.grandparent_ancestry).named("grandparent_ancestries"),
        of_antecedent(of.gender).when(anaphor=of.closed_class).named("antecedent_gender"),
        of_antecedent(of.number).when(anaphor=of.closed_class).named("antecedent_number"),
    ]
)

BASIC_PLUS = BASIC + Features(
    [
        of.governor.backoff(of.governor_tag),
        of.sentence_index,
        of.entity_type,
        of.number,
        of.animacy,
        of.gender,
        of.person,
        cross(of.number).named("numbers"),
        cross(of.gender).named("genders"),
        cross(of.person).named("persons"),
        cross(of.entity_type).named("entity_types"),
        cross(of.head_word).backoff(10).named("heads"),
        cross(of.mention_type).named("types"),
    ]
)

CONJUNCTIONS = prefix(of.mention_type) + pair_prefix(of.mention_type)

# The Berkeley system's own use of BASIC, for the linear preset.
BERKELEY = (BASIC - _head - _first_word - _last_word - "same_speaker" - "conversation") + Features(
    [
        *(word.when(of.open_class) for word in (_head, _first_word, _last_word)),
        (same(of.speaker) * of_anaphor(of.conversation))
        .when(anaphor=of.closed_class, antecedent=_pronominal)
        .named("speakers"),
        CONJUNCTIONS,
    ]
)

LIMERIC = (BASIC_PLUS - "heads" - "parent_ancestries" - "grandparent_ancestries") + Features(
    [
        of.role,
        cross(of.role).named("roles"),
        (same(of.speaker) * cross(of.person)).when(anaphor=of.closed_class).named("speakers"),
        _open(any_member(of.lower_phrase), "entity_string_match"),
        _open(any_member(of.relaxed_phrase), "relaxed_string_match"),
        _open(any_member(of.head), "entity_head_match"),
        any_member(of.acronym).named("acronym_match"),
        any_member(of.mention_type).when(anaphor=of.closed_class).named("pronoun_match"),
        *map(agrees, (of.number, of.gender, of.animacy, of.person, of.entity_type)),
        entity_size,
        entity_depth,
        prefix(of.coarse_type),
        pair_prefix(of.coarse_type),
    ]
)
