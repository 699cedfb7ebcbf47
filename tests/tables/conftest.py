import runpy
import sys
from pathlib import Path

import pytest

import corefkit as ck

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLES, SAMPLE = EXAMPLES / "tables", EXAMPLES / "sample"


@pytest.fixture(scope="package", autouse=True)
def scripts_importable():
    """The scripts import their neighbours by bare names, which other tests should not see."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(TABLES)
        yield
    for script in TABLES.glob("*.py"):
        sys.modules.pop(script.stem, None)


@pytest.fixture(scope="package")
def output(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture
def script(output, monkeypatch, capsys):
    """Runs a script quickly, as from the command line, and gives what it printed."""

    def run(name, *options, data=SAMPLE):
        paths = ["--data", data, "--cache", output / "cache", "--figures", output]
        monkeypatch.setattr(sys, "argv", [name, "--quick", *map(str, [*paths, *options])])
        runpy.run_path(str(TABLES / f"{name}.py"), run_name="__main__")
        return capsys.readouterr()

    return run


@pytest.fixture(scope="package")
def ontonotes(tmp_path_factory):
    """The sample in the shared task's layout. Only the gold files have named entities, to tell the kinds apart."""
    root = tmp_path_factory.mktemp("conll-2012")
    train, dev = ck.read(SAMPLE / "train.conll"), ck.read(SAMPLE / "dev.conll")

    def write(version, split, language, kind, documents):
        for first, second in zip(documents[::2], documents[1::2], strict=True):
            path = root / version / "data" / split / "data" / language / "annotations" / f"{first.id}.{version}_{kind}"
            path.parent.mkdir(parents=True, exist_ok=True)
            changes = {"id": first.id, "original": None} | ({} if "gold" in kind else {"named_entities": ()})
            if version == "v9":
                changes["clusters"] = ()
            ck.write([first.replace(part=0, **changes), second.replace(part=1, **changes)], path, "conll")

    for kind in ("gold_conll", "auto_conll"):
        write("v4", "train", "english", kind, train)
        write("v4", "train", "chinese", kind, dev)
        write("v4", "development", "english", kind, dev[:2])
    write("v4", "test", "english", "gold_conll", dev[2:])
    write("v9", "test", "english", "auto_conll", dev[2:])
    return root
