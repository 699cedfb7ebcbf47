import json
import signal
from pathlib import Path

import pytest
from click.testing import CliRunner

import corefkit as ck
from corefkit._cli import cli, train
from corefkit.learners import AdaGrad
from tests.models import DEV, SAMPLE, TRAIN, outcome, ranker, suffix

TRAIN_FILE, DEV_FILE = SAMPLE / "train.conll", SAMPLE / "dev.conll"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def files():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("preset", ["linear", "g1", "g2", "limeric", "limeric-ar"])
def test_train_resolve_score(preset):
    result = run("train", TRAIN_FILE, "--preset", preset, "--epochs", 5, "--dev", DEV_FILE, "-o", "model.npz")
    assert result.stdout == "" and "epoch 5/5" in result.stderr and "held-out CoNLL F1" in result.stderr
    assert files() == ["model.npz"] and ck.load("model.npz").training["preset"] == preset
    run("resolve", DEV_FILE, "-m", "model.npz", "-o", "out.conll")
    assert json.loads(run("score", DEV_FILE, "out.conll", "--json").stdout)["conll"] > 70


def test_the_command_trains_what_the_preset_does_in_python():
    run("train", TRAIN_FILE, DEV_FILE, "--preset", "limeric", "--seed", 4, "--threads", 2, "-o", "model")
    assert outcome(ck.load("model").predict(DEV)) == outcome(ck.presets.limeric(seed=4).fit(TRAIN + DEV).predict(DEV))


@pytest.mark.parametrize(("name", "preset"), [("data.conll", "best"), ("data.jsonl", "text")])
def test_the_default_preset_suits_the_data(name, preset, monkeypatch):
    def small(seed):
        return ranker(ck.Linear(), epochs=1, detector=ck.FrontEnd(width=16, epochs=4) if preset == "text" else None)

    monkeypatch.setitem(train._PRESETS, preset, small)
    ck.write([d if preset == "best" else d.replace(tags=None, parse_bits=None) for d in TRAIN], name)
    assert f"using the preset {preset}" in run("train", name, "-o", "model.npz").stderr
    assert ck.load("model.npz").training["preset"] == preset


def test_link_names_the_brat_relation_that_means_identity():
    Path("story.txt").write_text("Anna said she won.")
    Path("story.ann").write_text("T1\tPerson 0 4\tAnna\nT2\tPerson 10 13\tshe\nR1\tTwin Arg1:T2 Arg2:T1\n")
    command = ("train", "story.ann", "--init", "bundled", "--epochs", 1, "-o", "model.npz")
    assert "--link" in run(*command, status=2).stderr
    run(*command, "--link", "Twin")
    assert ck.load("model.npz").training["data"]["files"] == ["story.ann"]


def test_init_continues_from_a_model():
    run("train", TRAIN_FILE, "--preset", "linear", "--epochs", 2, "-o", "first.npz")
    first = ck.load("first.npz")
    for preset in ((), ("--preset", "linear")):
        run("train", DEV_FILE, "--init", "first.npz", *preset, "-o", "second.npz")
        second = ck.load("second.npz")
        assert (second.training["preset"], second.training["continued_from"]) == ("linear", first.training)
        assert set(second.feature_names()[1]) >= set(first.feature_names()[1])
    result = run("train", DEV_FILE, "--init", "first.npz", "--preset", "g1", "-o", "third.npz", status=2)
    assert "is a linear model, so it cannot continue as g1" in result.stderr


def test_init_takes_a_model_from_python():
    ranker(ck.Linear(), epochs=1).fit(TRAIN).save("own.npz")
    run("train", DEV_FILE, "--init", "own.npz", "--preset", "linear", "-o", "model.npz")
    assert "continued_from" in ck.load("model.npz").training
    result = run("train", DEV_FILE, "--init", "own.npz", "--preset", "limeric", "-o", "model.npz", status=2)
    assert "another kind of model" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("data.conll", "-o", "absent/model.npz"), "absent/model.npz: cannot be written: No such file"),
        (("data.conll", "-o", "."), "name a file"),
        (("data.conll", "-o", "data.conll"), "would replace the training data"),
        (("data.conll", "-o", "m.npz", "--dev", "absent.conll"), "absent.conll: no such file"),
        (("data.conll", "-o", "m.npz", "--init", "data.conll"), "is not a corefkit model file"),
        (("data.conll", "-o", "m.npz", "--from", "text"), "has no coreference layer"),
        ((SAMPLE.parent / "story.txt", "-o", "m.npz"), "has no coreference layer"),
    ],
)
def test_mistakes_are_reported_before_training(arguments, message):
    Path("data.conll").write_bytes(TRAIN_FILE.read_bytes())
    result = run("train", *arguments, "--preset", "linear", status=2)
    assert message in result.stderr and "epoch" not in result.stderr
    assert files() == ["data.conll"] and Path("data.conll").read_bytes() == TRAIN_FILE.read_bytes()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_an_interrupted_run_resumes_to_the_same_model(number, monkeypatch, request):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, previous))
    command = ("train", TRAIN_FILE, "--preset", "linear", "--epochs", 3, "-o")
    run(*command, "whole.npz")
    steps, step = iter(range(100)), AdaGrad.step

    def signalling_step(*arguments):
        if next(steps) == 17:
            signal.raise_signal(number)
        step(*arguments)

    monkeypatch.setattr(AdaGrad, "step", signalling_step)
    assert "run the same command again to resume" in run(*command, "model.npz", status=130).stderr
    assert files() == ["model.checkpoint.npz", "whole.npz"]
    assert any(document.clusters for document in ck.load("model.checkpoint.npz").predict(DEV))
    assert "resuming from model.checkpoint.npz in epoch 2" in run(*command, "model.npz").stderr
    assert files() == ["model.npz", "whole.npz"]
    assert Path("model.npz").read_bytes() == Path("whole.npz").read_bytes()


def test_analyze_judges_a_models_links():
    ranker(ck.Linear(), [suffix], epochs=1).fit(TRAIN).save("custom.npz")
    assert "custom=[suffix]" in run("analyze", DEV_FILE, "-m", "custom.npz", status=2).stderr
    model = ranker(ck.Linear(), [ck.features.same(ck.features.head)]).fit(TRAIN)
    model.save("model.npz")
    expected = ck.evaluation.analyze(DEV, model.predict(DEV)).to_dict()
    assert json.loads(run("analyze", DEV_FILE, "-m", "model.npz", "--json").stdout) == expected
    assert ": false_link" in run("analyze", DEV_FILE, "-m", "model.npz", "--examples", "false_link").stdout
