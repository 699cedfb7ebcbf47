import gzip
import json
import os
import pty
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

import corefkit as ck
from corefkit._cli import cli

EXAMPLES = Path(__file__).parents[2] / "examples"
STORY = EXAMPLES / "story.txt"
TEXTS = ["The baker locked her shop.", "Tom bought a kite. It tore, and he cried.", ""]


@pytest.fixture(scope="module")
def model():
    return ck.load()


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def resolve(*arguments, input=None, status=0):
    outcome = CliRunner().invoke(cli, ["resolve", *map(str, arguments)], input=input, catch_exceptions=False)
    assert outcome.exit_code == status, outcome.stderr
    return outcome


def write_corpus(name, texts=TEXTS, extra=""):
    lines = "".join(json.dumps({"id": f"{name}-{n}", "text": text, "n": n}) + "\n" for n, text in enumerate(texts))
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    data = (extra + lines).encode()
    Path(name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)


def records(name):
    data = Path(name).read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if name.endswith(".gz") else data).splitlines()]


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in Path(folder).rglob("*") if path.is_file())


def test_raw_text_comes_back_as_readable_clusters(model):
    outcome = resolve(STORY)
    assert outcome.stdout == f"{model.resolve(STORY.read_text())}\n"
    assert "\n1. " in outcome.stdout
    assert outcome.stderr == ""


def test_several_texts_are_shown_under_their_names():
    Path("a.txt").write_text("Hello.")
    Path("b.txt").write_text("Goodbye.")
    assert resolve(".").stdout == "# a\nHello.\n\nNo coreference.\n\n# b\nGoodbye.\n\nNo coreference.\n"


@pytest.mark.parametrize("arguments", [["-"], []])
def test_resolved_text_from_standard_input(model, arguments):
    expected = model.resolve(TEXTS[1]).resolved_text()
    assert resolve(*arguments, "--to", "resolved", input=TEXTS[1]).stdout == f"{expected}\n"


def test_json_lines_keep_their_other_fields(model):
    write_corpus("in.jsonl.gz")
    resolve("in.jsonl.gz", "-o", "out.jsonl.gz", "--threads", 2)
    written = records("out.jsonl.gz")
    assert [(record["n"], record["text"]) for record in written] == list(enumerate(TEXTS))
    assert [record["clusters"] for record in written] == [model.resolve(t).to_dict()["clusters"] for t in TEXTS]


def test_annotated_input_comes_back_in_its_own_format(model):
    source = EXAMPLES / "sample" / "dev.conll"
    Path("out").write_text(resolve(source).stdout)
    for written, expected in zip(ck.read("out"), model.predict(ck.read(source)), strict=True):
        assert (written.format, written.words, written.parse_bits) == ("conll", expected.words, expected.parse_bits)
        assert set(map(frozenset, written.clusters)) == set(map(frozenset, expected.clusters))


@pytest.mark.parametrize("format", ["conll", "conllu", "jsonl", "e2e-jsonl", "brat"])
def test_every_format_holds_the_same_clusters(model, format):
    resolve(STORY, "--to", format, "-o", "out")
    (document,) = ck.read("out")
    expected = model.resolve(STORY.read_text())
    assert document.format == format
    assert {frozenset(map(document.words.__getitem__, (s.start for s in c))) for c in document.clusters} == {
        frozenset(expected.document.words[m.start] for m in cluster) for cluster in expected.clusters
    }


def test_the_extension_names_the_format():
    write_corpus("in.jsonl", ["Ada <b>ran</b>.", "Hello."])
    resolve("in.jsonl", "-o", "out.html")
    page = Path("out.html").read_text()
    assert (page.count("<!DOCTYPE"), page.count("<section>"), page.count("<b>")) == (1, 2, 0)


def test_a_higher_threshold_links_less():
    def mentions(threshold):
        return sum(map(len, json.loads(resolve(STORY, "--to", "jsonl", "--threshold", threshold).stdout)["clusters"]))

    assert mentions(0.1) > mentions(0.99)
    assert "--threshold" in resolve(STORY, "--threshold", 2, status=2).stderr


def test_a_bad_record_stops_the_run_and_spares_the_earlier_output():
    write_corpus("in.jsonl", extra='{"text": "Hello."}\n{"text": \n')
    Path("out.jsonl").write_text("earlier")
    assert resolve("in.jsonl", "-o", "out.jsonl", status=2).stderr.startswith("error: in.jsonl:2: ")
    assert Path("out.jsonl").read_text() == "earlier"
    assert files_in(".") == ["in.jsonl", "out.jsonl"]


@pytest.mark.parametrize(("output", "written"), [("out.jsonl", "out.jsonl"), ("out/", "out/in.jsonl")])
def test_a_bad_record_can_be_skipped(output, written):
    write_corpus("in.jsonl", extra='{"text": "Hello."}\n{"text": \n')
    stderr = resolve("in.jsonl", "-o", output, "--on-error", "skip").stderr
    assert "in.jsonl:2: " in stderr
    assert stderr.endswith("skipped 1 bad record\n")
    assert [record["text"] for record in records(written)] == ["Hello.", *TEXTS]


def test_documents_that_a_model_cannot_take_are_errors_or_skipped():
    dev = EXAMPLES / "sample" / "dev.conll"
    ck.presets.linear().fit(ck.read(dev)).save("linear.npz")
    assert "has no trees layer" in resolve(STORY, "-m", "linear.npz", status=2).stderr
    resolve(STORY, dev, "-m", "linear.npz", "--on-error", "skip", "-o", "out.conll")
    assert [document.id for document in ck.read("out.conll")] == [document.id for document in ck.read(dev)]


def test_an_input_is_replaced_only_on_request():
    write_corpus("in.jsonl")
    os.symlink("in.jsonl", "link.jsonl")
    assert "--overwrite" in resolve("in.jsonl", "-o", "link.jsonl", status=2).stderr
    assert "clusters" not in records("in.jsonl")[0]
    resolve("in.jsonl", "-o", "in.jsonl", "--overwrite")
    assert "clusters" in records("in.jsonl")[0]


def test_a_directory_gets_a_file_for_each_input():
    write_corpus("in/2020/part.jsonl.gz")
    write_corpus("in/2021/part.jsonl.gz")
    Path("in/note.txt").write_text("Hello.")
    resolve("in", "-o", "out/")
    assert files_in("out") == ["2020/part.jsonl.gz", "2021/part.jsonl.gz", "note.txt.jsonl"]
    assert records("out/2021/part.jsonl.gz")[0]["id"] == "in/2021/part.jsonl.gz-0"


def test_a_rerun_does_only_the_missing_files():
    write_corpus("in/a/1.jsonl")
    resolve("in/*/*.jsonl", "-o", "out/")
    Path("out/a/1.jsonl").write_text("kept")
    write_corpus("in/b/1.jsonl")
    Path("out/b").mkdir()
    Path("out/b/.1.jsonl.0123abcd.part").write_text("left by a killed worker")
    assert "1 of 2 files are done" in resolve("in/*/*.jsonl", "-o", "out").stderr
    assert files_in("out") == ["a/1.jsonl", "b/1.jsonl"]
    assert Path("out/a/1.jsonl").read_text() == "kept"
    resolve("in/*/*.jsonl", "-o", "out", "--overwrite")
    assert len(records("out/a/1.jsonl")) == len(TEXTS)


def test_results_inside_the_input_are_not_taken_for_input():
    write_corpus("in/1.jsonl")
    for _ in range(2):
        resolve("in", "-o", "in/out/")
    assert files_in("in") == ["1.jsonl", "out/1.jsonl"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["in", "-o", "in"], "holds the input"),
        (["in", "-o", "in", "--to", "brat"], "would replace the input"),
        (["-", "-o", "out/"], "standard input"),
        (["in", "--scheduler", "tcp://127.0.0.1:1"], "needs -o DIR"),
        (["missing.txt"], "no such file"),
        (["in", "-m", "missing.npz"], "missing.npz"),
    ],
)
def test_refusals(arguments, message):
    write_corpus("in/1.jsonl")
    assert message in resolve(*arguments, status=2).stderr
    assert files_in(".") == ["in/1.jsonl"]


def test_a_terminal_gets_colour():
    reader, terminal = pty.openpty()
    environment = {**os.environ, "NO_COLOR": "", "TERM": "xterm"}
    subprocess.run([sys.executable, "-m", "corefkit", "resolve", STORY], stdout=terminal, env=environment, check=True)
    assert b"\x1b[34m" in os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)


def test_ctrl_c_leaves_nothing_behind():
    command = [sys.executable, "-m", "corefkit", "resolve", "-", "-o", "out.jsonl"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits it ignored.
    ) as process:
        while not files_in(".") and process.poll() is None:
            time.sleep(0.01)
        process.stdin.write(b"word " * 100_000)  # This returns only once the command is reading.
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b"interrupted\n"
    assert process.returncode == 130
    assert files_in(".") == []
