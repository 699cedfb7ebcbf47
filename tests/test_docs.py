"""Runs the examples of the README and of each page of the manual, in order, beside a copy of ``examples``.

A ``text`` block straight after a ``python`` block is all that it prints. In a ``console`` block, each line under a
command is among the lines that it prints.
"""

import re
import shlex
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.MULTILINE | re.DOTALL)
COMMANDS = f"""set -o pipefail
python() {{ command {shlex.quote(sys.executable)} "$@"; }}
corefkit() {{ python -m corefkit "$@"; }}
corefkit-scorer() {{ python -c 'from corefkit._cli.reference_scorer import main; main()' "$@"; }}
"""


def text_of(page):
    return page.read_text(encoding="utf-8")


def run_console(block):
    for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = entry.splitlines()
        done = subprocess.run(["bash", "-c", COMMANDS + command], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{command}\n{done.stderr}"
        assert set(shown) <= set((done.stdout + done.stderr).splitlines()), f"{command}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(text_of(page))], ids=lambda page: page.name)
def test_examples_run_and_print_what_is_shown(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    # A real module, so that what a page defines can be pickled.
    module, text = types.ModuleType("page"), text_of(page)
    monkeypatch.setitem(sys.modules, module.__name__, module)
    for block in BLOCK.finditer(text):
        language, code, shown = block.groups()
        if language == "console":
            run_console(code)
            continue
        lines_before = "\n" * text.count("\n", 0, block.start(2))  # tracebacks then give the page's own lines
        exec(compile(lines_before + code, page, "exec"), vars(module))
        printed = capsys.readouterr().out
        assert shown is None or printed == shown


def test_the_readme_links_to_every_page_and_to_nothing_that_is_missing():
    linked = {ROOT / target for target in re.findall(r"\]\((?!https?:)([^)#]+)", text_of(PAGES[0]))}
    assert not [path for path in linked if not path.exists()]
    assert set(PAGES) - linked == {ROOT / "README.md", ROOT / "docs" / "index.md"}
