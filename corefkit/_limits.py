"""Sizes past which input is refused. docs/formats.md states them for users."""

MAX_LINE_CHARACTERS = 50_000_000
MAX_TREE_DEPTH = 1_000
MAX_DOCUMENT_TOKENS = 5_000_000
MAX_DOCUMENT_CHARACTERS = 50_000_000
MAX_MODEL_BYTES = 8 * 2**30
