"""Agreement with the results of the tools that corefkit replaces."""

import json

import pytest
from click.testing import CliRunner

from corefkit import readers
from corefkit._cli.reference_scorer import main
from corefkit.evaluation import analyze, evaluate

pytestmark = pytest.mark.filterwarnings("ignore::corefkit.errors.CorefkitWarning")


def test_the_reference_scorers_counts(data):
    lines = (data / "scoring/expected-reference-scorer.jsonl").read_text().splitlines()
    assert len(lines) == 49
    for case in map(json.loads, lines):
        report = evaluate(data / "scoring" / case["key"], data / "scoring" / case["response"])
        found = {metric: report[metric].counts for metric in ("mentions", "muc", "bcub", "ceafm", "ceafe")}
        found |= {"blanc_coreference": report.blanc.counts[:4], "blanc_non_coreference": report.blanc.counts[4:]}
        found["blanc"] = report.blanc.recall / 100, 1, report.blanc.precision / 100, 1
        for metric, counts in found.items():
            assert counts == pytest.approx(case[metric], abs=1e-9, rel=0), (case["response"], metric)


def test_the_reference_scorers_output(data):
    system = data / "scoring/system"
    result = CliRunner().invoke(main, ["all", str(data / "ontogum/dev.conll"), str(system / "cort-dev.conll"), "none"])
    expected = (system / "cort-dev.scorer-all.txt").read_text().splitlines()
    assert result.stdout.splitlines() == [line for line in expected if not line.startswith("Repeated mention")]


def test_the_corefud_scorers_figures(data):
    key, response = (readers.read(data / f"scoring/system/{name}-dev.conllu") for name in ("key", "cort"))
    for match, expected in json.loads((data / "scoring/expected-corefud-scorer.json").read_text()).items():
        figures = evaluate(key, response, match=match, singletons="drop").to_dict()
        for metric, value in expected.items():
            assert figures[metric] == pytest.approx(value, abs=0.01), (match, metric)


def test_the_error_analysers_counts(data):
    expected = json.loads((data / "scoring/expected-error-analysis.json").read_text())
    analysis = analyze(data / "ontogum/dev.conll", data / "scoring/system/cort-dev.conll")
    assert (analysis.counts, analysis.by_document) == (expected["total"], expected["documents"])


def test_a_conll_response_against_a_conllu_key(data):
    system = data / "scoring/system"
    mixed, plain = (evaluate(system / "key-dev.conllu", system / f"cort-dev.{kind}") for kind in ("conll", "conllu"))
    assert mixed.conll == pytest.approx(plain.conll)
