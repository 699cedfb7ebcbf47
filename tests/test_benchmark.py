"""The benchmark runs. Its figures are not checked: no test is timed."""

import re
import subprocess
import sys
from pathlib import Path

BENCHMARK = Path(__file__).parents[1] / "examples" / "benchmark"


def benchmark(*arguments):
    return subprocess.run([sys.executable, BENCHMARK, *arguments], capture_output=True, text=True)


def test_every_part_prints_figures_without_the_spacy_yardstick(tmp_path):
    parts = re.findall(r"^  (\S+)", benchmark("--help").stdout.partition("parts:")[2], re.MULTILINE)
    done = benchmark("--quick", "--spacy-python", tmp_path / "absent")
    assert done.returncode == 0, done.stderr
    assert parts and re.findall(r"^\[(\S+)\] .*\n  .*\d", done.stdout, re.MULTILINE) == parts
    assert re.search("spaCy yardstick +skipped", done.stdout) and "against spaCy" not in done.stdout


def test_a_folder_without_the_corpus_is_named(tmp_path):
    done = benchmark("--only", "stages", "--data", tmp_path)
    assert done.returncode == 1 and str(tmp_path / "dev.conll") in done.stderr and "Traceback" not in done.stderr
