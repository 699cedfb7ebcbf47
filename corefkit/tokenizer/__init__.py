"""Raw text to tokens and sentences, with exact character offsets."""

from corefkit.tokenizer._tokenize import tokenize

__all__ = ["tokenize"]
