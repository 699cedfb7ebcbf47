"""Derive corefkit/mentions/first_names.txt from a table of first names.

    python examples/derive_first_names.py first-names.tsv > corefkit/mentions/first_names.txt

The table has the columns name, male_weight and female_weight. A weight is the sum of 1/rank over the United States
Social Security Administration's yearly lists of the top 1,000 names, 1880-2024.
"""

import argparse
import csv
import textwrap
from pathlib import Path

HEADER = """\
# First names by the gender of most of their bearers, made by examples/derive_first_names.py.
# Data: US Social Security Administration, through github.com/aruljohn/popular-baby-names (MIT)."""

# Rarer entries are more often surnames, places or ordinary words than first names.
MINIMUM_WEIGHT = 0.004
CLEAR_MAJORITY = 0.8


def gender(male: float, female: float) -> str:
    if max(male, female) < CLEAR_MAJORITY * (male + female):
        return "unknown"
    return "male" if male > female else "female"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("table", type=Path)
    names: dict[str, list[str]] = {"female": [], "male": [], "unknown": []}
    with parser.parse_args().table.open(encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            male, female = float(row["male_weight"]), float(row["female_weight"])
            if male + female >= MINIMUM_WEIGHT:
                names[gender(male, female)].append(row["name"].lower())
    print(HEADER)
    for heading, members in names.items():
        print(f"[{heading}]\n{textwrap.fill(' '.join(sorted(members)), 120)}")


if __name__ == "__main__":
    main()
