#!/usr/bin/env python3
"""Measures `crosswalk-cli suggest` and `group`, and prints Markdown tables.

Speed is measured on invented names, beside rapidfuzz's cdist. quality.py measures how often the
candidates are right.
"""

import argparse
import csv
import itertools
import json
import os
import random
import statistics
import string
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

TRADES = ("Systems Electronics Trading Holdings Foods Logistics Medical Networks Energy Partners "
          "Industries Software Motors Services International Engineering").split()
FORMS = ["Inc", "Ltd", "GmbH", "LLC", "Co", "SA", "", ""]


@dataclass
class Outcome:
    rows: list[dict[str, str]]
    seconds: float
    cpu_seconds: float
    mebibytes: float


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(itertools.chain([header], rows))


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def run(program: str, command: str, folder: Path, values: list[str], table: list[str]) -> Outcome:
    """Only a value that is in the table letter for letter counts as matched."""
    write_csv(folder / "data.csv", ["id", "name"], enumerate(values))
    write_csv(folder / "table.csv", ["id", "name"], enumerate(table))
    (folder / "names.crosswalk").write_text(json.dumps({"format": 1, "nodes": [
        {"id": "data", "type": "read", "path": "data.csv", "delimiter": ","},
        {"id": "table", "type": "read", "path": "table.csv", "delimiter": ","},
        {"id": "recode", "type": "replace", "input": "data",
         "tables": [{"input": "table", "usage": {"name": "value", "id": "replace"}}],
         "fields": [{"name": "name", "method": "table", "table": 1, "case_sensitive": True,
                     "trim": False}]}]}))

    # GNU time, because a child of this script would count the script's memory as its own.
    with (folder / "out.csv").open("wb") as out:
        started = time.perf_counter()
        subprocess.run(["time", "-f", "%U %S %M", "-o", folder / "usage", program, command,
                        folder / "names.crosswalk", "--field", "name", "--quiet"],
                       stdout=out, check=True)
        seconds = time.perf_counter() - started
    user, system, kibibytes = map(float, (folder / "usage").read_text().split())
    return Outcome(read_csv(folder / "out.csv"), seconds, user + system, kibibytes / 1024)


def list_candidates(outcome: Outcome) -> dict[str, list[dict[str, str]]]:
    candidates: dict[str, list[dict[str, str]]] = {}
    for row in outcome.rows:
        candidates.setdefault(row["value"], []).append(row)
    return candidates


def invent_names(count: int, rng: random.Random) -> list[str]:
    syllables = [a + b + c for a in "bcdfghklmnprstvwz" for b in "aeiou" for c in ["", *"lnrst"]]
    words = ["".join(rng.choices(syllables, k=rng.randint(2, 3))).title() for _ in range(count // 2 + 50)]
    names: dict[str, None] = {}
    while len(names) < count:
        parts = [*rng.choices(words, k=rng.randint(1, 2)), rng.choice(TRADES), rng.choice(FORMS)]
        names[" ".join(parts).strip()] = None
    return list(names)


def misspell(name: str, rng: random.Random) -> str:
    words = name.split()
    at = rng.randrange(1, len(name) - 1)
    return rng.choice([name[:at] + name[at + 1:],
                       name[:at] + rng.choice(string.ascii_lowercase) + name[at:],
                       name[:at] + name[at + 1] + name[at] + name[at + 2:],
                       " ".join(words[1:] + words[:1]),
                       name.upper() + "."])


def print_line(job: str, outcome: Outcome, check: str) -> None:
    print(f"| {job} | {outcome.seconds:.2f} | {outcome.cpu_seconds:.2f} | "
          f"{outcome.mebibytes:.0f} | {check} |", flush=True)


def time_cdist(values: list[str], table: list[str], truth: list[str], ours: Outcome) -> None:
    from rapidfuzz import fuzz, process  # type: ignore[import-not-found, import, unused-ignore]

    started, cpu_started = time.perf_counter(), time.process_time()
    scores = process.cdist(values, table, scorer=fuzz.ratio, dtype="uint8",
                           workers=len(os.sched_getaffinity(0)))
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    right = statistics.mean(table[best] == name for best, name in zip(scores.argmax(axis=1), truth))
    print(f"| The same with rapidfuzz’s cdist (ratio) | {seconds:.2f} | {cpu_seconds:.2f} | | "
          f"right row first for {right:.1%}; {seconds / ours.seconds:.1f}× the time |")


def time_suggest(program: str, folder: Path, n_values: int, n_rows: int, with_peer: bool) -> None:
    rng = random.Random(1)
    table = invent_names(n_rows, rng)
    truth = rng.sample(table, n_values)
    values = [misspell(name, rng) for name in truth]
    outcome = run(program, "suggest", folder, values, table)
    firsts = {value: rows[0]["same_as"] for value, rows in list_candidates(outcome).items()}
    right = statistics.mean(firsts.get(value, value) == name for value, name in zip(values, truth))
    print_line(f"Suggest for {n_values:,} values from {n_rows:,} rows", outcome,
               f"right row first for {right:.1%}")
    if right < 0.9:
        sys.exit("Too few of the suggestions are right.")
    if with_peer:
        time_cdist(values, table, truth, outcome)


def time_group(program: str, folder: Path, n_values: int) -> None:
    rng = random.Random(2)
    names = invent_names(n_values * 3 // 4, rng)
    pairs = [(name, misspell(name, rng)) for name in rng.sample(names, n_values - len(names))]
    outcome = run(program, "group", folder, names + [variant for _, variant in pairs], [])
    groups = {row["value"]: row["replace"] for row in outcome.rows}
    joined = statistics.mean(groups.get(a, a) == groups.get(b, b) for a, b in pairs)
    print_line(f"Group {n_values:,} values", outcome, f"{joined:.1%} of the variants joined")
    if joined < 0.6:
        sys.exit("Too few of the variants are grouped.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="an optimised crosswalk-cli")
    parser.add_argument("--rows", type=int, default=1_000_000,
                        help="the size of the largest jobs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print("| Job | Seconds | Processor seconds | MiB | Check |\n|---|---|---|---|---|")
        time_suggest(options.program, folder, 10_000, 20_000, with_peer=True)
        time_suggest(options.program, folder, options.rows // 10, options.rows, with_peer=False)
        time_group(options.program, folder, options.rows // 10)
        time_group(options.program, folder, options.rows)


if __name__ == "__main__":
    main()
