"""The scripts behind the manual's figures still run."""

import re
import subprocess
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[1] / "examples"


def output(script, *arguments):
    command = [sys.executable, EXAMPLES / "accuracy" / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_ablation_prints_a_row_for_each_part():
    table = output("ablation.py", EXAMPLES / "sample" / "train.conll", "--folds", "2")
    assert len(re.findall(r"\| \d+\.\d \| [+-]\d+\.\d \|", table)) == 15


def test_the_model_card_is_measured(data):
    assert len(re.findall(r" \d+\.\d\d   \(", output("model_card.py", data))) == 13
