"""The seven error types of Kummerfeld and Klein (2013)."""

from collections import defaultdict
from collections.abc import Iterator

from corefkit.document import Document
from corefkit.evaluation._findings import Mistake, mistake, quoted
from corefkit.evaluation._inputs import Clustering, Mention
from corefkit.evaluation._pronouns import is_pronoun

ERROR_TYPES = {
    "span_error": "Span error",
    "conflated_entities": "Conflated entities",
    "extra_mention": "Extra mention",
    "extra_entity": "Extra entity",
    "divided_entity": "Divided entity",
    "missing_mention": "Missing mention",
    "missing_entity": "Missing entity",
}

# For each side, the kind and wording of: a stray entity, a stray mention, and a piece of another entity.
_IN_RESPONSE = (
    ("extra_entity", "{}: not an entity of the key"),
    ("extra_mention", "{} is not in the key, but was put with {}"),
    ("conflated_entities", "{} should not be with {}"),
)
_IN_KEY = (
    ("missing_entity", "{}: not found"),
    ("missing_mention", "{} was not found, and belongs with {}"),
    ("divided_entity", "{} should be with {}"),
)


def first_readings(clustering: Clustering) -> Clustering:
    """Each span in its first entity alone."""
    homes = {mention: number for number, entity in reversed(list(enumerate(clustering))) for mention in entity}
    entities = (sorted({each for each in entity if homes[each] == number}) for number, entity in enumerate(clustering))
    return [entity for entity in entities if entity]


def classify(document: Document, key: Clustering, response: Clustering) -> list[Mistake]:
    """The errors that stand between two clusterings without repeated spans."""
    repairs = _span_repairs(document, key, response)
    mistakes = [
        mistake(
            "span_error", document, f"{quoted(document, wrong)} should be {quoted(document, right)}", [right], [wrong]
        )
        for wrong, right in sorted(repairs.items())
    ]
    repaired = [sorted(repairs.get(mention, mention) for mention in entity) for entity in response]
    as_predicted = {right: wrong for wrong, right in repairs.items()}
    for wordings, entities, others in ((_IN_RESPONSE, repaired, key), (_IN_KEY, key, repaired)):
        homes = {mention: number for number, entity in enumerate(others) for mention in entity}
        for entity in entities:
            for which, mentions, anchor in _differences(document, entity, homes):
                kind, wording = wordings[which]
                description = wording.format(quoted(document, *mentions), quoted(document, anchor))
                if wordings is _IN_KEY:
                    mistakes.append(mistake(kind, document, description, key=mentions))
                else:
                    predicted = [as_predicted.get(mention, mention) for mention in mentions]
                    mistakes.append(mistake(kind, document, description, response=predicted))
    return mistakes


_STRAY_ENTITY, _STRAY_MENTION, _PIECE = range(3)


def _differences(
    document: Document, entity: list[Mention], homes: dict[Mention, int]
) -> Iterator[tuple[int, list[Mention], Mention]]:
    """What must leave an entity for it to lie within one entity of the other side, each with the entity's anchor."""
    anchor = next((mention for mention in entity if not is_pronoun(document, mention)), entity[0])
    pieces = defaultdict(list)
    for mention in entity:
        pieces[homes.get(mention)].append(mention)
    strays = pieces.pop(None, [])
    only_pronouns_match = all(is_pronoun(document, mention) for piece in pieces.values() for mention in piece)
    if not pieces or (len(strays) > 1 and only_pronouns_match):
        yield _STRAY_ENTITY, strays, anchor
    else:
        yield from ((_STRAY_MENTION, [mention], anchor) for mention in strays if mention != anchor)
    yield from ((_PIECE, piece, anchor) for piece in pieces.values() if anchor not in piece)


def _span_repairs(document: Document, key: Clustering, response: Clustering) -> dict[Mention, Mention]:
    """Response mentions that are a key mention but for their edges: by trimming, and then by their heads."""
    from corefkit.mentions._analyser_heads import analyser_heads

    in_key, in_response = ({mention for entity in side for mention in entity} for side in (key, response))
    missing, extra = sorted(in_key - in_response), sorted(in_response - in_key)
    by_core = defaultdict(list)
    for mention in missing:
        by_core[_trimmed(document, mention)].append(mention)
    repairs = {}
    for mention in extra:
        if candidates := by_core.get(_trimmed(document, mention)):
            repairs[mention] = candidates.pop(0)
    rest = sorted({*missing, *extra} - {*repairs, *repairs.values()})
    by_head = defaultdict(list)
    for mention, head in zip(rest, analyser_heads(document, [(each[0], each[1]) for each in rest]), strict=True):
        by_head[head].append(mention)
    for group in by_head.values():
        if len(group) == 2 and (group[0] in in_key) != (group[1] in in_key):
            wrong, right = sorted(group, key=in_key.__contains__)
            repairs[wrong] = right
    return repairs


def _trimmed(document: Document, mention: Mention) -> tuple[int, int]:
    def is_trivial(token: int, word: str) -> bool:
        text = document.words[token]
        return text == word or (len(text) == 1 and not text.isalpha())

    start, end = mention[:2]
    while end - start > 1 and is_trivial(start, "the"):
        start += 1
    while end - start > 1 and is_trivial(end - 1, "'s"):
        end -= 1
    return start, end
