import ast
import importlib
import re

import pytest

import corefkit as ck
from tests.tables.conftest import SAMPLE, TABLES

pytestmark = pytest.mark.filterwarnings("ignore:too few documents")

SCRIPTS = {
    "wiseman_table1": r"BASIC\+ +\| Network +\| \d+\.\d\d \(75\.84\)",
    "wiseman_table2": r"(?s)Ma et al\. 2014 \(published\) +\| 81\.03.*g1 over linear +\| CoNLL +\| [+-]\d",
    "wiseman_table3": r"g1 +\| BASIC\+ +\|.* \d+\.\d\d \(64\.38\)",
    "wiseman_table4": r"2 layers, fully connected +\|.* \d+\.\d\d \(63\.22\)",
    "wiseman_table5": r"Missing entity +\| \d+ \(1070\)",
    "wiseman_table6": r"g2 +\| Pronoun +\| \d+ \(896\).* 27 \(7\.3K\)",
    "wiseman_figure1": r"The pair corefers +\| \d",
    "wiseman_figure3": r"wiseman_figure3\.png",
    "wiseman_figure4": r"linear, BASIC\+ +\| \d+ +\| \d",
    "wiseman_grid_search": r"Best: η = 0\.1,",
    "webster_table1": r"pronoun +\| 40\.0 \(21\.0\)",
    "webster_table2": r"followed by a pronoun +\| 0\.74 \(0\.82\)",
    "webster_table3": r"pronoun +\| 0\.06 \(0\.21\)",
    "webster_table4": r"(?s)gold: left out.*limeric-ar +\|.* \d+\.\d\d \(61\.13\)",
    "webster_folds": r"MIRA over the perceptron +\| [+-]\d.* \d of 3",
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_script_prints_its_table(script, name):
    assert re.search(SCRIPTS[name], script(name).out)


def test_one_command_runs_every_script_and_a_second_trains_nothing(script, output):
    assert set(SCRIPTS) == {path.stem for path in TABLES.glob("w*.py")}
    alone = [script(name).out.partition("\n\n")[2] for name in SCRIPTS]
    together = script("run_all")
    assert all(text in together.out for text in alone)
    assert "trained in" not in together.err
    assert [path.read_bytes()[1:4] for path in output.glob("*.png")] == [b"PNG", b"PNG"]


def test_ontonotes_is_reported_on_the_papers_splits(script, ontonotes):
    printed = script("run_all", data=ontonotes).out
    assert "Wiseman Table 2. Ours: OntoNotes test" in printed
    assert "Wiseman Table 3, F1. Ours: OntoNotes development" in printed
    for kind in ("gold", "auto"):
        assert f"Table 4, {kind}, F1. Ours: OntoNotes test (the *_{kind}_conll files)" in printed


def test_several_seeds_give_a_mean_and_a_spread(script):
    train, dev = ck.read(SAMPLE / "train.conll"), ck.read(SAMPLE / "dev.conll")
    scores = []
    for seed in (0, 1):
        model = ck.presets.limeric(seed=seed)
        model.epochs = 2
        scores.append(ck.evaluate(dev, model.fit(train).predict(dev)).conll)
    expected = f"{sum(scores) / 2:.2f} ± {abs(scores[0] - scores[1]) / 2**0.5:.2f} (60.46)"
    assert expected in script("webster_table4", "--seeds", 2).out


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--data", TABLES], "has neither train.conll"),
        (["--data", SAMPLE / "dev.conll"], "is not a directory"),
        (["--seeds", 0], "must be a whole number from 1"),
        (["--folds", 13], "12 texts of sample train cannot make 13 folds"),
    ],
)
def test_bad_options_are_explained(script, capsys, options, message):
    with pytest.raises(SystemExit, match="2"):
        script("webster_folds", *options)
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("path", sorted(TABLES.glob("*.py")), ids=lambda path: path.stem)
def test_scripts_use_only_public_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("corefkit"):
            assert "._" not in node.module
            public = getattr(importlib.import_module(node.module), "__all__", None)
            assert public is None or {alias.name for alias in node.names} <= {*public, "datasets"}
        if isinstance(node, ast.Attribute) and re.fullmatch("_[a-z_]*[a-z]", node.attr):
            assert ast.unparse(node.value) == "self"
