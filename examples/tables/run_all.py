"""Every table and figure of both papers. A model that several of them need is trained once."""

from importlib import import_module
from pathlib import Path

from experiment import Experiment, run

PATTERNS = ("wiseman_table*.py", "wiseman_figure*.py", "webster_table*.py", "webster_folds.py", "wiseman_grid*.py")


def report(experiment: Experiment) -> None:
    for pattern in PATTERNS:
        for script in sorted(Path(__file__).parent.glob(pattern)):
            import_module(script.stem).report(experiment)


if __name__ == "__main__":
    run(report)
