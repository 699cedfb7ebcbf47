"""Trains g1 for one epoch on copies of a corpus, and prints the epoch's CPU time: ``one_epoch.py FILE COPIES``."""

import sys
from collections import Counter

from measuring import clocked

import corefkit as ck

if __name__ == "__main__":
    file, copies = sys.argv[1:]
    documents = [each.replace(id=f"{each.id}-{copy}") for copy in range(int(copies)) for each in ck.read(file)]
    model, totals = ck.presets.g1(), Counter[str]()
    model.epochs, model.held_out = 1, 0
    with clocked(ck.MentionRanker, "_learn_from", totals, "epoch"):
        model.fit(documents)
    print(totals["epoch"])
