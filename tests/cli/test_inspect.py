import json
from pathlib import Path

import pytest

import corefkit as ck
from corefkit._archive import read_archive, write_archive
from tests.cli.test_train import DEV_FILE, TRAIN_FILE, run
from tests.mentions.builders import from_trees
from tests.models import DEV, TRAIN, Descent, Sums, has_pronoun, longer, suffix, trained


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def facts(*arguments):
    return json.loads(run("inspect", *arguments, "--json").stdout)


def test_a_corpus():
    # Berkeley's rules propose no verbs.
    document = from_trees(
        "(S (NP Prices/NNS) (VP rose/VBD))",
        "(S (NP That/DT) (VP hurt/VBD (NP us/PRP)))",
        clusters=[[(1, 2), (2, 3)], [(0, 1)], [(4, 5)]],
    )
    ck.write([document], "data.conll")
    found = facts("data.conll")
    counts = {"files": 1, "documents": 1, "sentences": 2, "tokens": 5, "entities": 3, "mentions": 4, "singletons": 2}
    assert found.items() >= (counts | {"kind": "corpus", "formats": ["conll"], "problems": []}).items()
    assert found["documents_with_layer"] == {"coreference": 1, "tags": 1, "trees": 1}
    assert found["detection"]["syntax"] == {"proposed": 3, "gold_mentions": 4, "reached": 3, "percent_reached": 75}
    assert "\n    percent reached: 75\n" in run("inspect", "data.conll").stdout


def test_problems_are_listed_and_the_rest_is_counted():
    Path("broken.conll").write_text(DEV_FILE.read_text().replace("0)\n", "-\n", 1))
    Path("notes.txt").write_text("No annotation here.")
    found = facts("broken.conll", TRAIN_FILE, TRAIN_FILE, "notes.txt")
    assert found["documents"] == len(DEV) - 1 + 2 * len(TRAIN) + 1
    expected = ("broken.conll:", "ids that several", "documents without coreference", "the documents do not all")
    assert all(problem.startswith(start) for problem, start in zip(found["problems"], expected, strict=True))


def test_a_corpus_without_syntax_is_measured_with_the_bundled_front_end():
    ck.write([document.replace(tags=None, parse_bits=None) for document in DEV], "data.jsonl")
    assert facts("data.jsonl")["detection"]["bundled_front_end"]["percent_reached"] > 80


def test_control_characters_stay_text():
    Path("data.jsonl").write_text(2 * (json.dumps({"id": "\x1b[2J", "text": "Hello."}) + "\n"))
    output = run("inspect", "data.jsonl").stdout
    assert "\x1b" not in output and "[2J" in output


def test_a_model():
    model = trained("g1")
    model.save("model")
    found = facts("model")
    assert (found["kind"], found["file_bytes"]) == ("model", Path("model").stat().st_size)
    assert found["settings"]["scorer"].items() >= {"class": "G1", "mention_units": 9, "pair_units": 21}.items()
    assert found["settings"]["features"] == [feature.name for feature in model.features]
    assert (found["training"], found["needs_syntax"], found["custom_parts"]) == (model.training, "trees", [])
    assert found["weights"]["scorer"] > 9 * len(model.feature_names()[0])
    assert "\n    pair units: 21\n" in run("inspect", "model").stdout


def test_the_bundled_model():
    found = facts("bundled")
    assert found["needs_syntax"] is None and found["weights"]["detector"] > 0


def test_a_model_with_a_users_parts():
    features = ck.features.same(suffix) + longer + has_pronoun
    ck.IncrementalResolver(features, Sums(0.5), Descent(), epochs=1).fit(DEV).save("model.npz")
    found = facts("model.npz")
    assert found["custom_parts"] == ["Sums", "Descent", "suffix", "longer", "has_pronoun"]
    assert found["settings"]["features"] == ["same(suffix)", "longer", "has_pronoun"]
    assert found["settings"]["scorer"] == {"class": "Sums", "scale": 0.5}


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["short.npz"], "damaged or cut short"),
        (["hollow.npz"], "not a sound model"),
        (["absent.npz"], "cannot be opened"),
        (["absent.conll"], "no such file"),
        (["broken.jsonl"], "broken.jsonl:1"),
        (["model.npz", DEV_FILE], "one model at a time"),
    ],
)
def test_what_cannot_be_described_is_an_error(names, message):
    trained("linear").save("model.npz")
    Path("short.npz").write_bytes(Path("model.npz").read_bytes()[:999])
    write_archive("hollow.npz", read_archive("model.npz") | {"model": []})
    Path("broken.jsonl").write_text('{"text": \n')
    result = run("inspect", *names, status=2)
    assert message in result.stderr and not result.stdout
