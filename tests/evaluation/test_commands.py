import json

import pytest
from click.testing import CliRunner

from corefkit._cli import cli
from corefkit._cli.reference_scorer import main


def conll(**documents):
    return "".join(
        f"#begin document (nw/{name}); part 000\n"
        + "".join(f"nw/{name}\t0\t{at}\tw{at}\t{field}\n" for at, field in enumerate(fields.split()))
        + "\n#end document\n"
        for name, fields in documents.items()
    )


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key").write_text(conll(a="(1) (1) (1) -", b="(7) - (7) -"))
    (tmp_path / "response").write_text(conll(a="(4) (4) - -", b="(2) - (2) -"))
    (tmp_path / "short").write_text(conll(a="(1) (1)"))
    (tmp_path / "prose.txt").write_text("No annotation here.\n")


def run(line, command=cli):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False)


def test_score():
    figures = json.loads(run("score key response --json --by document").stdout)
    assert figures["muc"] == pytest.approx({"precision": 100, "recall": 200 / 3, "f1": 80})
    assert figures["documents"]["nw/b"]["conll"] == 100
    assert "F1 by genre" in run("score key response --by genre").stdout


def test_compare():
    assert json.loads(run("compare key response response --json --samples 20").stdout)["conll"]["p_value"] == 1
    assert run("compare key response key --seed 3").stdout.endswith("seed:3\n")


def test_analyze(tmp_path):
    counts = json.loads(run("analyze key response --json --examples all --html report.html").stdout)
    assert counts["total"]["missing_mention"] == counts["documents"]["nw/a"]["missing_mention"] == 1
    assert [example["key"] for example in counts["examples"]] == [[[2, 3]]]
    assert "“w2” was not found" in (tmp_path / "report.html").read_text("utf-8")
    assert "nw/a, token 2: missing_mention" in run("analyze key response --examples missing_mention").stdout
    assert run("analyze key").exit_code == 2


def test_the_drop_in_scorer_truncates_and_selects():
    totals = "Coreference: Recall: (2 / 3) 66.66%\tPrecision: (2 / 2) 100%\tF1: 80%"
    assert totals in run("muc key response none", main).stdout.splitlines()
    assert {totals, "(nw/b); part 000:"} <= set(run("all key response", main).stdout.splitlines())
    one = CliRunner().invoke(main, ["muc", "key", "response", "(nw/a); part 000"])
    assert "Coreference: Recall: (1 / 2) 50%" in one.stdout
    assert run("muc key response nw/c", main).exit_code == 2


@pytest.mark.parametrize(("line", "command"), [("score", cli), ("analyze", cli), ("compare key", cli), ("muc", main)])
@pytest.mark.parametrize(
    ("response", "where"), [("short", "short:1"), ("prose.txt", "prose.txt"), ("absent", "absent")]
)
def test_bad_input_is_an_error_that_says_where(line, command, response, where):
    result = run(f"{line} key {response}", command)
    assert (result.exit_code, result.stdout) == (2, "")
    assert where in result.stderr


def test_score_gap_from_clusters(tmp_path):
    text = "Kim met Al before she left."
    header = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref URL".replace(" ", "\t")
    (tmp_path / "gap.tsv").write_text(f"{header}\nrow-1\t{text}\tshe\t18\tKim\t0\tTRUE\tAl\t8\tFALSE\t-\n")
    (tmp_path / "out.jsonl").write_text(json.dumps({"id": "row-1", "text": text, "clusters": [[[0, 3], [18, 21]]]}))
    figures = json.loads(run("score gap.tsv out.jsonl --json").stdout)
    assert (figures["overall"]["f1"], figures["feminine"]["f1"], figures["bias"]) == (100, 100, None)
