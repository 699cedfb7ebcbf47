"""No command loses a user's data without a word."""

from pathlib import Path

import pytest

import corefkit as ck

TEXT = "The baker locked her shop."


@pytest.fixture(autouse=True)
def files(run):
    Path("t.jsonl").write_text(f'{{"id": "d0", "text": "{TEXT}", "source": "web", "clusters": [[[0, 9], [21, 25]]]}}\n')
    for line in ("-o x --to brat", "-o k.conll", "-o r.conll"):
        run(f"convert t.jsonl {line}")
    Path("a.txt").write_text(TEXT)
    Path("notes.txt").write_text("Buy milk.")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("resolve x/d0.txt -o x/d0.ann", "x/d0.ann: would replace the input"),
        ("resolve x/d0.ann -o x/d0.txt", "x/d0.txt: would replace the input"),
        ("resolve t.jsonl --to brat -o x", "d0.ann: would be replaced"),
        ("resolve a.txt -o notes.ann", "notes.txt: would be replaced"),
        ("convert k.conll --to jsonl -o k.conll", "would replace the input"),
        ("convert x -o x --to brat", "would replace the input"),
        ("convert t.jsonl -o notes.ann", "notes.txt: would be replaced"),
        ("analyze k.conll r.conll --html k.conll", "would replace the input"),
        ("analyze k.conll r.conll --html r.conll", "would replace the input"),
        ("analyze x r.conll --html x/d0.txt", "would replace the input"),
        ("train x -o x/d0.txt", "would replace the training data"),
    ],
)
def test_files_are_replaced_only_on_request(run, line, message):
    before = contents()
    error = run(line, status=2).stderr
    assert message in error and contents() == before
    assert ("--overwrite" in error) == line.startswith(("resolve", "convert"))
    if "--overwrite" in error and "-o x/d0.txt" not in line:
        run(f"{line} --overwrite")


def test_brat_output_that_loses_nothing_is_allowed(run):
    for _ in range(2):
        run("resolve a.txt -o copy.ann")
        run("resolve a.txt --to brat -o x")
    run("resolve a.txt -o a.ann")
    assert Path("a.txt").read_text() == TEXT


@pytest.mark.parametrize("line", ["resolve x", "resolve x -o out/", "convert x", "analyze x k.conll --html a.html"])
def test_files_passed_over_are_reported_once(run, line):
    Path("x/lost.txt").write_text(TEXT)
    assert run(line).stderr.count("1, first at x/lost.txt") == 1


def test_resolve_says_what_the_format_drops(run):
    assert run("resolve t.jsonl -o z.conll").stderr == run("convert t.jsonl -o z.conll").stderr != ""
    for line in ("t.jsonl -o z.jsonl", "a.txt -o z.jsonl", "k.conll", "a.txt", "t.jsonl -o z.html"):
        assert run(f"resolve {line}").stderr == ""


def test_results_are_written_as_their_documents():
    model = ck.load()
    ck.write(model.resolve_many([TEXT, "Hello."]), "many.jsonl")
    ck.write(model.resolve(TEXT), "one.jsonl")
    assert [document.text for document in ck.read(["many.jsonl", "one.jsonl"])] == [TEXT, "Hello.", TEXT]
    with pytest.raises(ck.errors.InputError, match="not str"):
        ck.write([TEXT], "bad.jsonl")
