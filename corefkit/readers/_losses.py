"""Names what a document holds beyond words and coreference, so that a writer can say what it leaves out."""

from corefkit.document import Document

_FIELDS = {
    "original text": "text",
    "tags": "tags",
    "trees": "parse_bits",
    "dependencies": "parents",
    "named entities": "named_entities",
    "speakers": "speakers",
    "supplied mentions": "mentions",
    "mention heads": "mention_heads",
    "mention types": "entity_types",
}
# These follow from the id, which every format keeps.
_DERIVED_METADATA = {"header", "genre"}


def contents(document: Document) -> set[str]:
    found = {name for name, field in _FIELDS.items() if getattr(document, field)}
    if not _DERIVED_METADATA.issuperset(document.metadata):
        found.add("metadata")
    if getattr(document.original, "has_other_columns", False):
        found.add("other columns")
    return found
