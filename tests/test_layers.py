"""Imports point only to earlier layers, and start-up stays light."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import corefkit
import corefkit_ext

ROOT = Path(corefkit.__file__).parent
BASE = {
    "errors",
    "_archive",
    "_atomic",
    "_component",
    "_extras",
    "_limits",
    "_terminal",
    "_threads",
    "_type_checks",
    "_version",
}
PACKAGES = [
    "document",
    "tokenizer",
    "readers",
    "mentions",
    "evaluation",
    "results",
    "features",
    "scorers",
    "learners",
    "resolvers",
    "text",
]
SOURCES = sorted(ROOT.rglob("*.py"))


def layer(name):
    """Whatever is not listed is top level."""
    return -1 if name in BASE else PACKAGES.index(name) if name in PACKAGES else len(PACKAGES)


def imported(path):
    """The part of corefkit behind each import, those inside functions too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            for alias in node.names:
                names = [*(node.module.split(".") if isinstance(node, ast.ImportFrom) else ()), *alias.name.split(".")]
                if names[0] == "corefkit":
                    yield names[1] if names[1:] else "__init__"


def test_imports_point_only_to_earlier_layers():
    wrong = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in SOURCES
        for name in imported(path)
        if layer(name) > layer(path.relative_to(ROOT).parts[0].removesuffix(".py"))
    ]
    assert SOURCES and not wrong


@pytest.mark.parametrize("source", sorted(Path(corefkit_ext.__file__).parent.glob("*.pyx")), ids=lambda path: path.name)
def test_a_kernel_knows_nothing_of_corefkit_and_has_a_stub(source):
    assert not re.search(r"^\s*(from|c?import) corefkit\b", source.read_text(encoding="utf-8"), re.MULTILINE)
    assert source.with_suffix(".pyi").exists()


def test_importing_corefkit_leaves_the_slow_packages_alone():
    script = "import sys, corefkit; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "corefkit" in loaded
    assert not {"click", "dask", "nltk", "scipy", "spacy", "tqdm", "urllib.request"} & set(loaded)
