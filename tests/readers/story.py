"""The two sentences that every file in samples/ holds, each in its own dialect."""

from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
CORPUS = Path(__file__).parents[2] / "examples" / "sample"
WORDS = ("Anna", "fed", "her", "old", "cat", ".", "It", "purred", ".")
CLUSTERS = (((0, 1), (2, 3)), ((2, 5), (6, 7)))


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def entities(document):
    return sorted(sorted(cluster) for cluster in document.clusters)
