"""What the tests of workbooks share: a folder, a project in it, and ways into a package."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
import zipfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import openpyxl

CLI = Path(sys.argv.pop(1)).resolve()
SHEET = "xl/worksheets/sheet1.xml"
STRINGS = "xl/sharedStrings.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
Keys = dict[str, Any]


def manual(name: str, rules: dict[str, str], **keys: object) -> Keys:
    return {"name": name, "method": "manual", **keys,
            "rules": [{"value": old, "replace": new} for old, new in rules.items()]}


def make_book(rows: Iterable[Sequence[object]]) -> Any:
    book = openpyxl.Workbook()
    book.worksheets[0].title = "Data"
    for row in rows:
        book.worksheets[0].append(row)
    return book


def read_parts(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_parts(path: Path, parts: dict[str, bytes]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)


class BookTest(unittest.TestCase):
    before_start: Callable[[], None] | None = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.data = self.folder / "data.xlsx"
        self.result = self.folder / "result.xlsx"

    def edit(self, part: str, old: str, new: str) -> None:
        parts = read_parts(self.data)
        self.assertIn(old.encode(), parts[part])
        write_parts(self.data, {**parts, part: parts[part].replace(old.encode(), new.encode())})

    def relate(self, owner: str, kind: str, target: str, content: str | None = None) -> None:
        """Gives the part `owner` a relation whose id is `kind`, and adds `target` if it has content."""
        folder, _, name = owner.rpartition("/")
        relations = f"{folder}/_rels/{name}.rels".lstrip("/")
        parts = read_parts(self.data)
        parts.setdefault(relations, b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/'
                                    b'relationships"></Relationships>')
        write_parts(self.data, parts if content is None else {**parts, target: content.encode()})
        self.edit(relations, "</Relationships>",
                  f'<Relationship Id="{kind}" Target="/{target}" Type="{RELATIONS}/{kind}"/></Relationships>')
        if content is not None:
            self.edit("[Content_Types].xml", "</Types>",
                      f'<Override PartName="/{target}" ContentType="application/vnd.openxmlformats-'
                      f'officedocument.spreadsheetml.{kind}+xml"/></Types>')

    def share(self) -> None:
        """Moves the cells' texts to shared strings, as Excel saves them."""
        strings: dict[bytes, int] = {}
        write_parts(self.data, {name: re.sub(
            rb'"inlineStr"><is>(.*?)</is>',
            lambda found: b'"s"><v>%d</v>' % strings.setdefault(found[1], len(strings)), content)
            for name, content in read_parts(self.data).items()})
        self.relate("xl/workbook.xml", "sharedStrings", STRINGS,
                    f'<sst xmlns="{MAIN}">{"".join(f"<si>{text.decode()}</si>" for text in strings)}</sst>')

    def part(self, name: str) -> str:
        return read_parts(self.result)[name].decode()

    def write_ods(self, rows: str, manifest: str = "<manifest/>") -> None:
        write_parts(self.data, {"META-INF/manifest.xml": manifest.encode(), "content.xml": (
            f"<document-content><body><spreadsheet><table name='Data'>{rows}</table>"
            "</spreadsheet></body></document-content>").encode()})

    def start(self, fields: Sequence[Keys], read: Keys | None = None, replace: Keys | None = None,
              write: Keys | None = None, options: Sequence[str] = ()) -> subprocess.CompletedProcess[str]:
        return self.run_nodes([
            {"id": "data", "type": "read", "path": self.data.name, **(read or {})},
            {"id": "recode", "type": "replace", "input": "data", "fields": fields, **(replace or {})},
            {"id": "result", "type": "write", "input": "recode", "path": self.result.name, **(write or {})}],
            options)

    def run_nodes(self, nodes: Sequence[Keys], options: Sequence[str] = ()) -> subprocess.CompletedProcess[str]:
        project = self.folder / "project.crosswalk"
        project.write_text(json.dumps({"format": 1, "nodes": nodes}))
        return subprocess.run([str(CLI), "run", str(project), *options], cwd=self.folder, text=True,
                              capture_output=True, check=False, preexec_fn=self.before_start)

    def recode(self, *fields: Keys, **keys: Any) -> str:
        """Runs the data to the result, and returns what the command said."""
        done = self.start(fields, **keys)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout + done.stderr

    def assert_refused(self, words: str, *fields: Keys, **keys: Any) -> None:
        done = self.start(fields, **keys)
        self.assertGreater(done.returncode, 0, done.stderr)
        self.assertRegex(done.stderr, words)
        self.assertEqual({path.name for path in self.folder.iterdir()},
                         {self.data.name, "project.crosswalk"})

    def written(self, data_only: bool = False) -> Any:
        return openpyxl.load_workbook(self.result, data_only=data_only)

    def values(self) -> list[tuple[object, ...]]:
        return list(self.written().worksheets[0].values)
