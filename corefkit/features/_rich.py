"""The features of the ``best`` and ``text`` presets, in the groups that the manual's ablation table drops."""

from types import MappingProxyType

from corefkit.features import _attributes as of
from corefkit.features import _rich_attributes as more
from corefkit.features._feature import Features
from corefkit.features._pair import PairFeature, contains, cross, distance, match_rank, of_anaphor, of_antecedent, same
from corefkit.features._papers import nested

_open, _closed = of.open_class, of.closed_class
_definite, _proper = more.determiner.among("definite", "demonstrative"), of.kind.among("proper")
_sentences_apart = distance(of.sentence, (0, 1, 2))

FORM = Features(
    [
        of.head.backoff(of.head_tag, 4),
        of.first_word.backoff(of.first_tag, 8),
        of.last_word.backoff(of.last_tag, 8),
        of.head_tag,
        of.mention_type,
        of.accessibility,
        of.entity_type,
        more.length_range,
        more.determiner,
        more.coordinated,
        more.origin,
        more.detector_probability,
        more.rivals,
        cross(of.mention_type).named("types"),
        cross(of.accessibility).named("ranks"),
        same(more.head_token).named("same_head_token"),
    ]
)

CONTEXT = Features(
    [
        of.previous_word.backoff(of.previous_tag, 8),
        of.next_word.backoff(of.next_tag, 8),
        more.second_next_word.backoff(more.second_next_tag, 15),
        of.previous_tag,
        of.next_tag,
        more.second_previous_tag,
        of.governor.backoff(of.governor_tag, 8),
        of.grandparent_ancestry.backoff(of.parent_ancestry, 20),
        more.pleonastic,
    ]
)

DISTANCE = Features(
    [
        more.place_in_sentence,
        more.place_in_document,
        distance(of.position, (0, 2, 3, 4, 5, 6, 8, 11, 16, 24, 36, 64, 128)).named("mention_distance"),
        distance(of.sentence, (0, 1, 2, 3, 4, 6, 10, 20)).named("sentence_distance"),
        distance(more.word_position, (0, 2, 4, 7, 11, 17, 26, 40)).when(anaphor=_closed).named("word_distance"),
        nested,
        match_rank(more.agreement_class, 4).when(anaphor=_closed).named("closest_agreeing"),
        match_rank(more.subject_class, 3).when(anaphor=_closed).named("closest_agreeing_subject"),
        match_rank(of.mention_type, 3).when(anaphor=_closed).named("closest_same_pronoun"),
    ]
)

MATCHING = Features(
    [
        more.head_recurrence,
        more.phrase_recurrence,
        same(of.lower_phrase).named("string_match"),
        match_rank(of.bare_phrase, 2).when(anaphor=_open).named("bare_match"),
        same(of.relaxed_phrase).when(anaphor=_open).named("relaxed_match"),
        match_rank(of.head, 3).when(anaphor=_open).named("head_match"),
        same(more.head_stem).when(anaphor=_open).named("stem_match"),
        contains(of.phrase, of.head_word, reverse=True).when(anaphor=_open).named("antecedent_contains_head"),
        contains(of.phrase, of.head_word).when(anaphor=_open).named("anaphor_contains_head"),
        PairFeature("content_words", (more.content_words,)),
        PairFeature("name_words", (more.name_words,)),
        same(of.acronym).named("acronym_match"),
        same(of.head, more.first_name).when(anaphor=_open).named("is_first_name"),
        same(more.first_name).named("first_name_match"),
        same(more.numbers).named("numbers_match"),
        same(more.possessor).named("possessor_match"),
    ]
)

AGREEMENT = Features(
    [
        of.number,
        of.animacy,
        more.name_gender,
        more.semantic_class,
        more.category,
        more.pooled_category,
        cross(of.number).named("numbers"),
        cross(more.name_gender).named("genders"),
        cross(of.animacy).named("animacies"),
        cross(more.semantic_class).named("classes"),
        same(more.category).named("category_match"),
        cross(of.mention_type, more.pooled_category).when(anaphor=_closed).named("pronoun_category"),
        cross(of.mention_type, more.name_gender * of.coarse_type).when(anaphor=_closed).named("pronoun_gender"),
        cross(of.head, of.entity_type * more.semantic_class)
        .when(anaphor=_definite, antecedent=_proper)
        .backoff(8)
        .named("describes_name"),
    ]
)

GRAMMAR = Features(
    [
        of.role,
        more.relation,
        more.clause_relation,
        more.embedding,
        (_sentences_apart * cross(of.role)).when(anaphor=_closed).named("roles"),
        (same(more.clause) * of_anaphor(more.pronoun_case) * of_antecedent(of.role)).named("binding"),
        (same(more.governing_clause, more.clause) * of_antecedent(of.role)).named("in_subordinate_clause"),
        same(more.governor_word).named("governor_match"),
    ]
)

SPEECH = Features(
    [
        of.conversation,
        more.in_quote,
        (same(more.voice) * cross(of.person)).when(anaphor=_closed).named("voices"),
        cross(more.in_quote).named("quoted"),
        match_rank(more.participant, 2).named("same_participant"),
        (same(more.quoted_speaker_token, more.head_token) * of_anaphor(of.person)).named("quotes_antecedent"),
        (same(more.head_token, more.quoted_speaker_token) * of_antecedent(of.person)).named("quoted_by_anaphor"),
        (same(more.addressee, of.speaker) * cross(of.person)).when(anaphor=of.conversation).named("addressees"),
    ]
)

RICH = FORM + CONTEXT + DISTANCE + MATCHING + AGREEMENT + GRAMMAR + SPEECH
RICH_GROUPS = MappingProxyType(
    {
        "form": FORM,
        "context": CONTEXT,
        "distance": DISTANCE,
        "matching": MATCHING,
        "agreement": AGREEMENT,
        "grammar": GRAMMAR,
        "speech": SPEECH,
    }
)
