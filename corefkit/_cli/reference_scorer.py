"""``corefkit-scorer``: the arguments and totals of the reference scorer's ``scorer.pl``."""

import click

from corefkit._cli import plain_errors
from corefkit._terminal import printable
from corefkit.document import Document
from corefkit.errors import InputError
from corefkit.evaluation._inputs import load_documents
from corefkit.evaluation._matching import Settings
from corefkit.evaluation._pairing import pair_up
from corefkit.evaluation._reference_format import REFERENCE_METRICS, reference_lines
from corefkit.evaluation._report import report_on


@click.command("corefkit-scorer", context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("metric", type=click.Choice([*REFERENCE_METRICS, "all"], case_sensitive=False))
@click.argument("key")
@click.argument("response")
@click.argument("name", required=False)
def main(metric: str, key: str, response: str, name: str | None) -> None:
    """Score RESPONSE against KEY, printing totals as scorer.pl 8.01 does.

    NAME is "none" for the totals alone, or a document as its header names it. Left out, every document is listed.
    """
    with plain_errors():
        keys = load_documents(key, "key")
        pairs = pair_up(keys, response)
        if name and name != "none":
            pairs = [pair for pair, document in zip(pairs, keys, strict=True) if _is_named(document, name)]
            if not pairs:
                raise InputError(f"has no document named {name!r}; its first is {_header(keys[0])!r}", key)
        report = report_on(pairs, Settings())
        headers = {pair.name: printable(_header(pair.key_document)) for pair in pairs if pair.key_document is not None}
        listed = {} if name == "none" else {headers[each]: scores for each, scores in report.by_document.items()}
        click.echo("\n".join(reference_lines(report, metric, listed)))


def _header(document: Document) -> str:
    return document.id if document.part is None else f"({document.id}); part {document.part:03}"


def _is_named(document: Document, name: str) -> bool:
    return name.strip().removesuffix(";") in (_header(document), document.id, f"({document.id})")
