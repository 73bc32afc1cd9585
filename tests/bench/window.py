#!/usr/bin/env python3
"""Measure how soon the window shows rows and edits, how long it stalls, and its memory."""

import argparse
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path

import make_data
import variations
from run import print_header, print_row

HERE = Path(__file__).resolve().parent
FILES = ["orders", "wide"]
PARTS = ["launch", "open", "work", "table"]
# These have a file of their own.
SINGLE_PARTS = ["review", "rerank", "workbook"]
N_VALUES = 100_000
N_RANKED_VALUES = 10_000
N_RANKING_RULES = 1000
WORKBOOK_ROWS = 200_000

# What is measured, its target, and its unit.
FIGURES = {
    "open data": ("First rows, opening a data file", 500, "ms"),
    "open project": ("First rows, opening a project", 500, "ms"),
    "launch data": ("First rows, starting the program on a data file", 500, "ms"),
    "launch project": ("First rows, starting the program on a project", 500, "ms"),
    "rule": ("Preview after a new rule, slowest of 20", 100, "ms"),
    "setting": ("Preview after a changed setting, slowest of 20", 100, "ms"),
    "run": ("Longest stall in a run", 50, "ms"),
    "values": ("Longest stall opening the Values page", 50, "ms"),
    "preview-scroll": ("Longest stall scrolling the preview", 50, "ms"),
    "table-scroll": ("Longest stall scrolling a million rules", 50, "ms"),
    "table-filter": ("Longest stall filtering a million rules", 50, "ms"),
    "memory": ("Peak memory", 300, "MiB"),
    "table memory": ("Peak memory with a million rules", 300, "MiB"),
    "values-open": ("100,000 values: longest stall counting and suggesting", 50, "ms"),
    "values-browse": ("100,000 values: longest stall moving, sorting and searching", 50, "ms"),
    "values-accept": ("100,000 values: longest stall accepting suggestions", 50, "ms"),
    "values-groups": ("100,000 values: longest stall finding and accepting groups", 50, "ms"),
    "values memory": ("100,000 values: peak memory", 300, "MiB"),
    "rerank": ("10,000 values, 20,000 rows, 1,000 rules: re-ranking after a decision, slowest of 20",
               100, "ms"),
    "open workbook": ("First rows, opening a workbook of up to 200,000 of the rows", 1000, "ms"),
}


def make_files(folder: Path, rows: int) -> None:
    if not (folder / "orders.csv").exists():
        make_data.main(folder, rows)
    if not (folder / "wide.csv").exists():
        variations.reshape(folder / "orders.csv", folder / "wide.csv", variations.fifty_to_a_row,
                           extra_columns=490)
    if not (folder / "million.csv").exists():
        make_data.write(folder / "million.csv", ["name", "code"],
                        variations.exact(random.Random(1), 1_000_000).rows)
    exact = (HERE / "exact.crosswalk").read_text()
    for name in FILES:
        project = exact.replace("orders.csv", f"{name}.csv")
        (folder / f"window-{name}.crosswalk").write_text(project)
        (folder / f"window-{name}-table.crosswalk").write_text(
            project.replace("exact.csv", "million.csv"))


def make_names(folder: Path) -> None:
    """Each name in five spellings, of which the table has the first; and fewer, some with rules."""
    choose = random.Random(2)

    def word() -> str:
        return "".join(choose.choice("bdfgklmnprstvz") + choose.choice("aeiou") for _ in range(4))

    names = sorted({f"{word().title()} {word().title()}" for _ in range(N_VALUES // 5)})
    spellings = [[spelling] for name in names for spelling in (
        name, f"{name}.", " ".join(reversed(name.split())), f"{name} Ltd", name[:-1])]
    make_data.write(folder / "names.csv", ["name"], spellings)
    make_data.write(folder / "right-names.csv", ["name", "code"],
                    [[name, str(code)] for code, name in enumerate(names)])
    write_names_project(folder, "names", [])

    meant = choose.sample(names, N_RANKED_VALUES)
    values = [choose.choice((f"{name} {word().title()}", name[:-1], name[1:-2])) for name in meant]
    make_data.write(folder / "some-names.csv", ["name"], [[value] for value in values])
    # Choices that repeat, and go with the spelling, are those that take the most learning.
    write_names_project(folder, "some-names", [
        {"value": value, "same_as": names[ord(value[0])]} for value in values[:N_RANKING_RULES]])


def write_names_project(folder: Path, data: str, rules: list[dict[str, str]]) -> None:
    field = {"name": "name", "method": "table", "table": 1, "rules_first": bool(rules), "rules": rules}
    nodes = [
        {"id": "data", "type": "read", "path": f"{data}.csv"},
        {"id": "table", "type": "read", "path": "right-names.csv"},
        {"id": "recode", "type": "replace", "input": "data",
         "tables": [{"input": "table", "usage": {"name": "value", "code": "replace"}}],
         "fields": [field]},
    ]
    (folder / f"{data}.crosswalk").write_text(json.dumps({"format": 1, "nodes": nodes}))


def make_workbook(build: Path, folder: Path) -> None:
    if (folder / "window.xlsx").exists():
        return
    with (folder / "orders.csv").open(newline="") as file:
        header, *rows = islice(csv.reader(file), WORKBOOK_ROWS + 1)
    make_data.write(folder / "some-orders.csv", header, rows)
    nodes = [{"id": "data", "type": "read", "path": "some-orders.csv"},
             {"id": "book", "type": "write", "input": "data", "path": "window.xlsx"}]
    (folder / "book.crosswalk").write_text(json.dumps({"format": 1, "nodes": nodes}))
    subprocess.run([build / "src/cli/crosswalk-cli", "run", "--quiet", folder / "book.crosswalk"],
                   check=True)


def play(build: Path, scene: str, file: Path) -> dict[str, tuple[int, int]]:
    """One process, as a new user: each figure, and the main thread's processor time in it."""
    with tempfile.TemporaryDirectory() as home:
        environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": os.environ["DISPLAY"],
            "XAUTHORITY": os.environ["XAUTHORITY"],
            "HOME": home,
            "XDG_RUNTIME_DIR": home,
            "LC_ALL": "C.UTF-8",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GSK_RENDERER": "cairo",
            "GTK_A11Y": "none",
            "GSETTINGS_BACKEND": "memory",
            "GSETTINGS_SCHEMA_DIR": str(build / "data"),
            "CROSSWALK_DATADIR": str(HERE / "../../data"),
        }
        output = subprocess.run(
            [build / "tests/bench/window", scene, file, str(time.monotonic() * 1000)],
            env=environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    (file.parent / "result.csv").unlink(missing_ok=True)
    return {name: (int(value), int(processor))
            for name, value, processor in map(str.split, output.splitlines())}


def measure(build: Path, folder: Path, name: str, part: str) -> dict[str, tuple[int, int]]:
    project = folder / f"window-{name}.crosswalk"
    if part == "workbook":
        return {"open workbook": play(build, "open", folder / "window.xlsx")["open"]}
    if part == "rerank":
        return {part: play(build, part, folder / "some-names.crosswalk")[part]}
    if part == "review":
        figures = play(build, part, folder / "names.crosswalk")
        figures["values memory"] = figures.pop("memory")
        return figures
    if part in ("launch", "open"):
        return {f"{part} data": play(build, part, folder / f"{name}.csv")[part],
                f"{part} project": play(build, part, project)[part]}
    if part == "work":
        return play(build, part, project)
    figures = play(build, part, folder / f"window-{name}-table.crosswalk")
    figures["table memory"] = figures.pop("memory")
    return figures


def describe(samples: list[tuple[int, int]], target: int, unit: str) -> str:
    values, processor = zip(*samples)
    middle = statistics.median_high(values)
    busy = f", {statistics.median_high(processor)} busy" if unit == "ms" else ""
    missed = " **missed**" if middle > target else ""
    return f"{middle} {unit} ({min(values)}-{max(values)}{busy}){missed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the data is made, and kept")
    parser.add_argument("--build", type=Path, default=HERE / "../../build")
    parser.add_argument("--only", nargs="+", choices=PARTS + SINGLE_PARTS,
                        default=PARTS + SINGLE_PARTS)
    parser.add_argument("--rows", type=int, default=2_000_000, help="of the orders, when made")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--in-xvfb", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    build, folder = arguments.build.resolve(), arguments.folder.resolve()

    if not arguments.in_xvfb:
        folder.mkdir(parents=True, exist_ok=True)
        make_names(folder)
        if set(arguments.only) - {"review", "rerank"}:
            make_files(folder, arguments.rows)
            make_workbook(build, folder)
        os.execvp("xvfb-run", ["xvfb-run", "-a", "-s", "-screen 0 1024x600x24 -noreset",
                               sys.executable, *sys.argv, "--in-xvfb"])

    samples = defaultdict(list)
    (folder / "result.csv").unlink(missing_ok=True)
    for _ in range(arguments.repeats):
        for part in arguments.only:
            for name in FILES if part in PARTS else [""]:
                for figure, sample in measure(build, folder, name, part).items():
                    samples[figure, name].append(sample)

    print(f"Median of {arguments.repeats} (range, and the main thread's processor time).")
    print_header("Figure", "Target", f"{arguments.rows:,} rows", "500 columns")
    for figure, (title, target, unit) in FIGURES.items():
        if (figure, FILES[0]) in samples:
            print_row(title, f"{target} {unit}",
                      *(describe(samples[figure, name], target, unit) for name in FILES))
    print()
    print_header("Figure", "Target", "Measured")
    for figure, (title, target, unit) in FIGURES.items():
        if (figure, "") in samples:
            print_row(title, f"{target} {unit}", describe(samples[figure, ""], target, unit))


if __name__ == "__main__":
    main()
