"""Options mean the same in every command, and a refusal says how to go on."""

from pathlib import Path

import pytest

RECORD = '{"text": "Ann lost her hat.", "clusters": [[[0, 3], [9, 12]]]}\n'


@pytest.fixture(autouse=True)
def files(run):
    Path("key.jsonl").write_text(RECORD)


@pytest.mark.parametrize("line", ["score d.ann d.ann", "compare d.ann d.ann d.ann", "analyze d.ann d.ann"])
def test_evaluation_takes_link_labels(run, line):
    Path("d.txt").write_text("Ann lost her hat.")
    Path("d.ann").write_text("T1\tM 0 3\tAnn\nT2\tM 9 12\ther\nR1\tpoints Arg1:T2 Arg2:T1\n")
    assert "--link" in run(line, status=2).stderr
    assert run(f"{line} --link points").stdout == run(line.replace("d.ann", "key.jsonl")).stdout


def test_bundled_names_the_bundled_model(run):
    assert run("resolve key.jsonl -m bundled").stdout == run("resolve key.jsonl").stdout
    assert "false link" in run("analyze key.jsonl -m bundled --examples false_link").stdout


def test_records_without_ids_pair_only_if_their_texts_agree(run):
    Path("copy.jsonl").write_text(RECORD)
    assert run("score key.jsonl copy.jsonl").stdout == run("score key.jsonl key.jsonl").stdout
    for other in (RECORD * 2, RECORD.replace("hat", "cat")):
        Path("other.jsonl").write_text(other)
        assert 'give each an "id"' in run("score key.jsonl other.jsonl", status=2).stderr


@pytest.mark.parametrize("kind", ["false_link", "wrong_link/pronoun"])
def test_link_errors_need_a_model(run, kind):
    assert "needs -m" in run(f"analyze key.jsonl key.jsonl --examples {kind}", status=2).stderr


@pytest.mark.parametrize(("name", "value"), [("confidence", 95), ("samples", 0), ("seed", -1)])
def test_compare_names_the_broken_rule(run, name, value):
    error = run(f"compare key.jsonl key.jsonl key.jsonl --{name} {value}", status=2).stderr
    assert f"{name} must" in error and error.endswith(f"not {value}\n")
