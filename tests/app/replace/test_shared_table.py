"""Mending a shared table in the real window, while others work on it too."""

import base64
import json
import subprocess
import unittest
from pathlib import Path

from desktop import wait_for
from windowtest import WindowTest

TABLE = b'value;replace;date\r\n"K\xf6ln";NW;\r\nBonn;XX;\r\nUlm;BW;\r\nAtlantis;?;\r\n'


class SharedTable(WindowTest):
    def open_sheet(self) -> None:
        self.table = self.folder / "states.csv"
        self.table.write_bytes(TABLE)
        (self.folder / "data.csv").write_text("city\nKöln\nBonn\nJena\nKiel\n")
        port = {"input": "table", "usage": {"value": "value", "replace": "replace"}}
        field = {"name": "city", "method": "table", "table": 1}
        nodes = [
            {"id": "data", "type": "read", "path": "data.csv"},
            {"id": "table", "type": "read", "path": "states.csv", "encoding": "windows-1252"},
            {"id": "r", "type": "replace", "input": "data", "tables": [port], "fields": [field]},
            {"id": "out", "type": "write", "input": "r", "path": "out.csv"},
        ]
        project = self.folder / "cities.crosswalk"
        project.write_text(json.dumps({"format": 1, "nodes": nodes}))
        self.start(project)
        self.edit("Replace")
        self.app.click("Edit Table")
        self.says("Your file, in ~/work")
        self.app.press("Down", "Right")
        self.app.type("NW\n")
        self.says("Not saved yet")

    def test_mending_while_another_program_adds_a_row(self) -> None:
        self.open_sheet()
        self.app.press("Down", "ctrl+minus")
        self.says("states.csv · 3 rules")
        self.app.click("Add Rule")
        self.app.type("Jena\tT")
        subprocess.run(["sh", "-c", r'printf "Kiel;SH;\r\n" >> "$0"', self.table], check=True)
        self.says("states.csv · 5 rules")
        self.app.type("H\n")

        # A run uses what the sheet shows, and leaves the table alone.
        self.run_project()
        self.assertEqual((self.folder / "out.csv").read_text(), "city\nNW\nNW\nTH\nSH\n")
        self.assertEqual(self.table.read_bytes(), TABLE + b"Kiel;SH;\r\n")

        self.app.click("Save")
        self.says("It changes only when you save")
        mended = TABLE.replace(b"XX", b"NW").replace(b"Atlantis;?;", b"Kiel;SH;\r\nJena;TH;")
        self.assertEqual(self.table.read_bytes(), mended)
        self.quit()

    def test_edits_outlast_a_crash_and_a_clash(self) -> None:
        self.open_sheet()
        self.app.type("BY\n")
        self.app.click("Add Rule")
        self.app.type("J\n")
        drafts = self.desktop.home / ".local/state/crosswalk/drafts"

        # The last part of a draft holds the tables' edits.
        def has_last_edit() -> bool:
            parts = [draft.read_bytes().split(b"\0")[-1] for draft in drafts.glob("*.draft")]
            return any(b"J\0" in base64.b64decode(part) for part in parts)

        wait_for("the draft", has_last_edit)
        self.app.kill()
        theirs = TABLE.replace(b"XX", b"Rheinland")
        self.table.write_bytes(theirs)

        self.start()
        self.answer("Recover Unsaved Work?", "Recover")
        self.app.window("• cities")
        self.app.press("ctrl+w")
        self.app.window("Save Changes?")
        self.says("also changes the table states.csv")
        self.app.click("Save")
        self.app.window("Table Changed on Disk")
        self.says("Theirs: Bonn · Rheinland")
        self.assertEqual(self.table.read_bytes(), theirs)
        self.app.click("Keep Theirs")
        self.assertEqual(self.app.wait_for_exit(), 0)
        self.assertEqual(self.table.read_bytes(), theirs.replace(b"BW", b"BY") + b"J;;\r\n")


if __name__ == "__main__":
    unittest.main()
