"""Clusters as mentions of a text: their offsets and confidence, their display, and resolved text."""

from corefkit.results._clusters import Cluster, Link, TextMention
from corefkit.results._result import Result

__all__ = ["Cluster", "Link", "Result", "TextMention"]
