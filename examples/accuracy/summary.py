"""Prints figures that were measured several times."""

from collections.abc import Mapping, Sequence
from statistics import mean


def print_means(runs: Sequence[Mapping[str, float]]) -> None:
    """For each name, the mean over the runs, and then each run's figure."""
    for name in runs[0]:
        figures = [run[name] for run in runs]
        print(f"{name:<52} {mean(figures):6.2f}   ({', '.join(f'{figure:.2f}' for figure in figures)})", flush=True)
