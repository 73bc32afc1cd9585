#!/usr/bin/env python3
"""Measures the quality of `crosswalk-cli group`, and prints a Markdown table.

The labelled file is a CSV file with a header. Its first column has the values, and its second says
which of them mean the same. Two rows, or two distinct spellings, are a found pair where accepting
every group would make them equal.
"""

import argparse
import csv
import math
import tempfile
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from pathlib import Path

from suggest import run


def count_pairs(keys: Iterable[Hashable]) -> int:
    return sum(math.comb(n, 2) for n in Counter(keys).values())


def print_figures(title: str, rows: Sequence[tuple[str, str]], names: dict[str, str]) -> None:
    right = count_pairs((names.get(value, value), label) for value, label in rows)
    found = count_pairs(names.get(value, value) for value, _ in rows)
    wanted = count_pairs(label for _, label in rows)
    print(f"| {title} | {right / max(found, 1):.3f} | {right / max(wanted, 1):.3f} | "
          f"{2 * right / max(found + wanted, 1):.3f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="crosswalk-cli")
    parser.add_argument("labelled", type=Path, help="the labelled file")
    options = parser.parse_args()
    with options.labelled.open(newline="", encoding="utf-8") as file:
        rows = [(row[0], row[1]) for row in csv.reader(file)][1:]
    with tempfile.TemporaryDirectory() as scratch:
        members = run(options.program, "group", Path(scratch), [value for value, _ in rows], []).rows
    names = {member["value"]: member["replace"] for member in members}
    sure = {member["value"]: member["replace"] for member in members if member["sure"] == "true"}
    print("| Pairs of | Precision | Recall | F1 |\n|---|---|---|---|")
    print_figures("Rows", rows, names)
    print_figures("Distinct spellings", list(set(rows)), names)
    print_figures("Rows, sure members only", rows, sure)


if __name__ == "__main__":
    main()
