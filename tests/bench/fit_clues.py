#!/usr/bin/env python3
"""Fits the weights of the clues in cw-likeness.c, and prints them as C. Needs NumPy.

It uses the first, third, … of the sets in a folder (see quality.py), so that the others can judge
the result. The sets hold few typos, initials or values without a row, so it adds some.
"""

import argparse
import random
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np  # type: ignore[import-not-found, import, unused-ignore]

from suggest import misspell, read_csv

SOURCE = Path(__file__).parents[2] / "src/engine/suggest/similar/cw-likeness.c"
CLUES = re.findall(r"^  ([A-Z_]+),$", SOURCE.read_text(), re.M)[:-1]
MISSPELT_SHARE = 0.3
ROWLESS_SHARE = 0.1
INITIALS_SHARE = 0.15
RIDGE = 1e-4


def list_clues(program: str, table: list[str], values: list[str]) -> tuple[Any, Any]:
    """By value and place in its shortlist: the row, or -1, and that row's clues."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, "table"), Path(scratch, "values")]
        for path, lines in zip(paths, (table, values)):
            path.write_text("\n".join(lines), encoding="utf-8")
        output = subprocess.check_output([program, *paths])
    numbers = np.frombuffer(output, np.float32).reshape(len(values), -1, len(CLUES) + 1)
    return numbers[:, :, 0].astype(int), numbers[:, :, 1:].astype(float)


def vary(name: str, rng: random.Random) -> str:
    initials = "".join(word[0] for word in name.split() if word[0].isupper())
    return initials if len(initials) > 2 and rng.random() < INITIALS_SHARE else misspell(name, rng)


def make_examples(program: str, place: Path, rng: random.Random) -> list[tuple[Any, ...]]:
    """Batches of clues, which rows are there, which is right, and how much each value counts."""
    rows, values = read_csv(place / "left.csv"), read_csv(place / "right.csv")
    table = [row["title"] for row in rows]
    numbers = {row["id"]: number for number, row in enumerate(rows)}
    truth = {pair["id_r"]: numbers[pair["id_l"]] for pair in read_csv(place / "gt.csv")}
    chosen = rng.sample([number for number, name in enumerate(table) if len(name) > 3], 150)
    examples: list[tuple[Any, ...]] = []
    for texts, wanted, share in (
            ([value["title"] for value in values], [truth.get(value["id"], -2) for value in values], 1.0),
            ([vary(table[number], rng) for number in chosen], chosen, MISSPELT_SHARE)):
        listed, clues = list_clues(program, table, texts)
        right = listed == np.array(wanted)[:, None]
        counts = np.full(len(texts), share / max(len(texts), 100))
        examples += [(clues, listed >= 0, right, counts),
                     (clues, (listed >= 0) & ~right, right & False, ROWLESS_SHARE * counts)]
    return examples


def fit(clues: Any, there: Any, right: Any, counts: Any) -> Any:
    """Newton's method on the likelihood of the right row, against the others and against none."""
    counts = (counts / counts.sum())[:, None]
    flat = clues.reshape(-1, len(CLUES))
    weights = np.zeros(len(CLUES))
    for step in range(14):
        odds = np.exp(clues @ weights) * there
        chances = odds / (1 + odds.sum(1, keepdims=True))
        means = np.einsum("nk,nkf->nf", chances, clues)
        slope = np.einsum("nk,nkf->f", (chances - right) * counts, clues) + RIDGE * weights
        curve = (flat * (chances * counts).reshape(-1, 1)).T @ flat - (means * counts).T @ means
        weights -= np.linalg.solve(curve + RIDGE * np.eye(len(CLUES)), slope) * (0.3 if step < 6 else 1)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="tests/bench/list-clues in the build folder")
    parser.add_argument("sets", type=Path)
    options = parser.parse_args()
    rng = random.Random(1)
    examples = [example for gt in sorted(options.sets.glob("*/gt.csv"))[::2]
                for example in make_examples(options.program, gt.parent, rng)]
    for clue, weight in zip(CLUES, fit(*map(np.concatenate, zip(*examples)))):
        print(f"  [{clue}] = {weight:.1f}F,")


if __name__ == "__main__":
    main()
