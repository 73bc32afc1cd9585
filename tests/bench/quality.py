#!/usr/bin/env python3
"""Measures how good the candidates of `crosswalk-cli suggest` are, and prints Markdown tables.

FOLDER holds names/*/ with left.csv (the table), right.csv (the values) and gt.csv (the right pairs),
as the Auto-FuzzyJoin benchmark has them, and lookups/*/ with table.csv and values.csv. There each
value has the `name` of its row, or nothing. Values that equal a row's name are left out.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from suggest import read_csv, write_csv

Row = dict[str, str]
HIGH_SCORE = 0.8
FEW_DECISIONS, MANY_DECISIONS = 50, 1000


@dataclass
class Task:
    title: str
    table: list[Row]
    truth: dict[str, str]  # by value, the name of its row, or ""


@dataclass
class Answer:
    value: str
    wanted: str
    rows: list[Row]

    def is_sure(self) -> bool:
        return any(row["sure"] == "true" for row in self.rows)

    def is_right_among(self, count: int) -> bool:
        return self.wanted != "" and any(row["same_as"] == self.wanted for row in self.rows[:count])


def make_task(title: str, table: list[Row], pairs: list[tuple[str, str]]) -> Task:
    names = {row["name"] for row in table}
    truth: dict[str, str] = {}
    for value, wanted in pairs:
        if value not in names:
            truth.setdefault(value, wanted)
    return Task(title, table, truth)


def load_names(place: Path) -> Task:
    wanted = {row["id_r"]: row["title_l"] for row in read_csv(place / "gt.csv")}
    return make_task(place.name, [{"name": row["title"]} for row in read_csv(place / "left.csv")],
                     [(row["title"], wanted.get(row["id"], "")) for row in read_csv(place / "right.csv")])


def load_lookup(place: Path) -> Task:
    return make_task(place.name, read_csv(place / "table.csv"),
                     [(row["value"], row["name"]) for row in read_csv(place / "values.csv")])


def thin_out(task: Task, seed: int) -> Task:
    table = random.Random(seed).sample(task.table, len(task.table) // 5)
    names = {row["name"] for row in table}
    return replace(task, table=table,
                   truth={value: name if name in names else "" for value, name in task.truth.items()})


def ask(program: str, task: Task, n_decisions: int = 0, n_unjudged: int = 0) -> list[Answer]:
    """The first values that have a row are the user's decisions. Neither they nor the first
    `n_unjudged` of those are judged."""
    with_row = [value for value, name in task.truth.items() if name]
    rules = [{"value": value, "same_as": task.truth[value]} for value in with_row[:n_decisions]]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_csv(folder / "data.csv", ["id", "name"], enumerate(task.truth))
        write_csv(folder / "table.csv", ["id", *task.table[0]],
                  ([number, *row.values()] for number, row in enumerate(task.table)))
        (folder / "names.crosswalk").write_text(json.dumps({"format": 1, "nodes": [
            {"id": "data", "type": "read", "path": "data.csv", "delimiter": ",", "footer": 0},
            {"id": "table", "type": "read", "path": "table.csv", "delimiter": ",", "footer": 0},
            {"id": "recode", "type": "replace", "input": "data",
             "tables": [{"input": "table", "usage": {"name": "value", "id": "replace"}}],
             "fields": [{"name": "name", "method": "table", "table": 1, "case_sensitive": True,
                         "literal": True, "rules_first": True, "rules": rules}]}]}))
        with (folder / "out.csv").open("wb") as out:
            subprocess.run([program, "suggest", folder / "names.crosswalk", "--field", "name", "--quiet"],
                           stdout=out, check=True)
        found: dict[str, list[Row]] = {}
        for row in read_csv(folder / "out.csv"):
            found.setdefault(row["value"], []).append(row)
    unjudged = set(with_row[:max(n_decisions, n_unjudged)])
    return [Answer(value, name, found.get(value, [])) for value, name in task.truth.items()
            if value not in unjudged]


def share(answers: Sequence[Answer], among: Callable[[Answer], bool], test: Callable[[Answer], bool]) -> float:
    chosen = [answer for answer in answers if among(answer)]
    return sum(map(test, chosen)) / len(chosen) if chosen else float("nan")


def among_five(answers: Sequence[Answer]) -> float:
    return share(answers, lambda a: a.wanted != "", lambda a: a.is_right_among(5))


def measure(answers: Sequence[Answer]) -> list[float]:
    return [share(answers, Answer.is_sure, lambda a: a.is_right_among(1)),
            share(answers, lambda a: a.wanted != "", lambda a: a.is_sure() and a.is_right_among(1)),
            share(answers, lambda a: a.wanted == "", Answer.is_sure),
            share(answers, lambda a: a.wanted != "", lambda a: a.is_right_among(1)),
            among_five(answers),
            share(answers, lambda a: any(float(row["score"]) >= HIGH_SCORE for row in a.rows),
                  lambda a: a.is_right_among(1))]


def print_figures(title: str, figures: Sequence[float]) -> None:
    print(f"| {title} | " + " | ".join(f"{x:.3f}" if x == x else "" for x in figures) + " |", flush=True)


def print_sets(title: str, sets: Sequence[Sequence[Answer]]) -> None:
    print_figures(f"{title}, pooled", measure([answer for answers in sets for answer in answers]))
    columns = [[x for x in column if x == x] for column in zip(*map(measure, sets))]
    print_figures(f"{title}, mean of the sets",
                  [sum(column) / len(column) if column else float("nan") for column in columns])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="chooses the rows that are taken out")
    options = parser.parse_args()
    names = [load_names(gt.parent) for gt in sorted(options.folder.glob("names/*/gt.csv"))]
    lookups = [load_lookup(table.parent) for table in sorted(options.folder.glob("lookups/*/table.csv"))]
    if not names or not lookups:
        sys.exit(f"{options.folder} lacks names or lookups.")

    print("| Data | Precision of sure | Recall of sure | Sure though without a row | Right row first "
          f"| Among five | Right if scored {HIGH_SCORE} or more |\n" + "|---" * 7 + "|")
    print_sets("Names", [ask(options.program, task) for task in names])
    print_sets("Names, a fifth of the rows",
               [ask(options.program, thin_out(task, options.seed)) for task in names])
    for task in lookups:
        print_figures(task.title.title(), measure(ask(options.program, task)))
        if sum(name != "" for name in task.truth.values()) > MANY_DECISIONS:
            print_figures(f"{task.title.title()}, after {MANY_DECISIONS:,} decisions",
                          measure(ask(options.program, task, MANY_DECISIONS)))

    changes = {task.title: among_five(ask(options.program, task, FEW_DECISIONS))
               - among_five(ask(options.program, task, 0, FEW_DECISIONS))
               for task in names + lookups if len(task.truth) > 2 * FEW_DECISIONS}
    print(f"\nAmong five, the change after {FEW_DECISIONS} decisions, in {len(changes)} sets: "
          + (", ".join(f"{title} {change:+.3f}" for title, change in changes.items() if change) or "none"))


if __name__ == "__main__":
    main()
