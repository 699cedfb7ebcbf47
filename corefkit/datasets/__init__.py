"""Open corpora, fetched into a cache when first asked for, or read from a checkout that you already have."""

from corefkit.datasets._download import licence
from corefkit.datasets._gap import gap
from corefkit.datasets._gum import gum, ontogum
from corefkit.datasets._litbank import litbank

__all__ = ["gap", "gum", "licence", "litbank", "ontogum"]
