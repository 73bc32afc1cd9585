"""Keeps the help true: runs its worked examples and commands, and looks up its labels.

An <example> holds two tables, and what the reader does not see is in attributes:
  t:field, t:types   on the example: the field's keys and the data's types, as in a project file
  t:keys             on the first table: the rule key, or usage type, of each column
  t:input, t:output  on the second: the columns that go in, then those expected to come out
The last input column is the field. A third table ahead of the two holds manual rules that go first.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

TOP = Path(__file__).resolve().parents[2]
CLI = Path(sys.argv.pop(1)).resolve()
PAGES = {path.stem: ElementTree.parse(path) for path in sorted(TOP.glob("help/C/*.page"))}
T = "{urn:crosswalk:example}"


def elements(name):
    found = [(page, item) for page, tree in PAGES.items() for item in tree.iterfind(".//{*}" + name)]
    assert found, f"the help has no <{name}>"
    return found


def text_of(element):
    return " ".join("".join(element.itertext()).split())


def rows_of(table):
    return [[text_of(cell) for cell in row] for row in table.iterfind("{*}tbody/{*}tr")]


def rules_of(table):
    return [dict(zip(table.get(T + "keys").split(), row)) for row in rows_of(table)]


def write_csv(path, header, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def run_example(example, folder):
    """Returns the rows that the example promises, and those that come out."""
    *ahead, rules, data = example.findall("{*}table")
    keys = rules.get(T + "keys").split()
    inputs, outputs = data.get(T + "input").split(), data.get(T + "output").split()
    field = {"name": inputs[-1], "method": "manual", **json.loads(example.get(T + "field"))}
    types = json.loads(example.get(T + "types", "{}"))

    recode = {"id": "recode", "type": "replace", "input": "data", "fields": [field]}
    nodes = [
        {"id": "data", "type": "read", "path": "data.csv", "types": types},
        recode,
        {"id": "result", "type": "write", "input": "recode", "path": "result.csv"},
    ]
    if field["method"] == "table":
        usage = {str(number): key for number, key in enumerate(keys, 1)}
        write_csv(folder / "table.csv", usage, rows_of(rules))
        nodes.append({"id": "table", "type": "read", "path": "table.csv"})
        recode["tables"] = [{"input": "table", "usage": usage}]
        field["table"] = 1
        field["rules"] = [rule for table in ahead for rule in rules_of(table)]
    else:
        field["rules"] = rules_of(rules)

    rows = rows_of(data)
    write_csv(folder / "data.csv", ["row", *inputs], [["x", *row[: len(inputs)]] for row in rows])
    (folder / "example.crosswalk").write_text(json.dumps({"format": 1, "nodes": nodes}))
    subprocess.run([CLI, "run", "example.crosswalk"], cwd=folder, check=True)

    with open(folder / "result.csv", newline="", encoding="utf-8") as file:
        result = [[row[name] for name in outputs] for row in csv.DictReader(file)]
    return [row[len(inputs) :] for row in rows], result


def window_labels():
    labels: set[str] = set()
    for path in TOP.glob("src/app/**/*.ui"):
        marked = ElementTree.parse(path).iterfind(".//*[@translatable]")
        labels.update(element.text or "" for element in marked)
    for path in [*TOP.glob("src/app/**/*.c"), *TOP.glob("src/engine/**/*.c")]:
        labels.update(re.findall(r'_ ?\((?:"[^"]*",\s*)?"([^"]*)"\)', path.read_text("utf-8")))
    return {label.replace("_", "") for label in labels}


class HelpTest(unittest.TestCase):
    def test_worked_examples_give_what_they_show(self):
        for page, example in elements("example"):
            with self.subTest(page=page), tempfile.TemporaryDirectory() as folder:
                self.assertEqual(*run_example(example, Path(folder)))

    def test_commands_succeed(self):
        environment = {**os.environ, "PATH": f"{CLI.parent}:{os.environ['PATH']}"}
        scripts: dict[str, list[str]] = {}
        for page, screen in elements("screen"):
            scripts.setdefault(page, []).append(screen.text)
        # In order and in one folder, as a reader would run them.
        for page, commands in scripts.items():
            with self.subTest(page=page), tempfile.TemporaryDirectory() as folder:
                shutil.copytree(TOP / "data/examples/codes", folder, dirs_exist_ok=True)
                script = "\n".join(commands)
                subprocess.run(["sh", "-ec", script], cwd=folder, env=environment, check=True)

    def test_labels_are_in_the_window(self):
        labels = window_labels()
        unknown = [(page, text_of(gui)) for page, gui in elements("gui") if text_of(gui) not in labels]
        self.assertEqual(unknown, [])

    def test_every_page_is_installed(self):
        listed = re.findall(r"'(.*)\.page'", (TOP / "help/meson.build").read_text())
        self.assertCountEqual(listed, PAGES)


if __name__ == "__main__":
    unittest.main()
