"""GAP."""

from corefkit.datasets._download import Checkout, Files, check_choice
from corefkit.document import Document
from corefkit.readers import read


def gap(split: str, *, checkout: Checkout = None) -> list[Document]:
    """GAP's ``"development"``, ``"validation"`` or ``"test"`` rows, with their labels in ``metadata["gap"]``.

    ``checkout`` is a copy of the repository, to be read in place of the cache.
    """
    check_choice("split", split, ("development", "validation", "test"))
    return read(Files("gap", checkout).get(f"gap-{split}.tsv"), "gap")
