"""Stops, and the clicks that settle them, in the real program."""

import json
import re
import unittest
from pathlib import Path

from windowtest import WindowTest, load, node_of

RECORDS = "service,cost\ndisk,150\nmail,20\nbackup,30\n"
TOTAL = "Total,200\n"
RECODED = "service,cost\nStorage,150\nOther,20\nOther,30\n"
SERVICES = {
    "name": "service",
    "rules": [{"value": "disk", "replace": "Storage"}],
    "other": "value",
    "other_value": "Other",
}
BANDS = {
    "name": "cost",
    "match": "range",
    "rules": [
        {"low": "10", "high": "99", "replace": "small"},
        {"low": "100", "high": "999", "replace": "large"},
    ],
}


class Fixes(WindowTest):
    def open_project(self, data: str, field: dict, **read: object) -> Path:
        self.data, self.result = self.folder / "bill.csv", self.folder / "result.csv"
        self.data.write_text(data)
        fields = [field | {"method": "manual"}]
        nodes: list[dict[str, object]] = [
            {"id": "data", "type": "read", "path": self.data.name, **read},
            {"id": "recode", "type": "replace", "input": "data", "fields": fields},
            {"id": "result", "type": "write", "input": "recode", "path": self.result.name},
        ]
        project = self.folder / "bill.crosswalk"
        project.write_text(json.dumps({"format": 1, "nodes": nodes}))
        self.start(project)
        return project

    def save_and_quit(self) -> None:
        self.app.window("• bill")
        self.app.press("ctrl+s")
        self.app.window("bill")
        self.quit()

    def expect_once(self, name: str, role: str) -> None:
        self.app.wait(
            f"one {role} {name!r}", lambda: len([*self.app.find_all(re.compile(name), role)]) == 1
        )

    def test_clock_times_get_their_type(self):
        rules = [{"low": "06:00-21:59", "replace": "day"}, {"low": "22:00-05:59", "replace": "night"}]
        project = self.open_project("at\n2:30 PM\n3:00\n", {"name": "at", "match": "range", "rules": rules})
        self.edit("Replace")
        self.app.click("Read as Times")
        self.app.wait_until_absent("Read as Times")
        self.run_project()
        self.assertEqual(self.result.read_text(), "at\nday\nnight\n")
        self.save_and_quit()
        self.assertEqual(node_of(load(project), "data")["types"], {"at": "time"})

    def test_stop_with_added_advice_is_shown_once(self):
        self.open_project(RECORDS + "post,n/a\n", BANDS, types={"cost": "real"})
        self.app.click("Run")
        self.says("Footer Lines")
        self.app.click("Show Problem")
        self.app.click("Canvas")
        self.app.settle()
        self.expect_once("Pass Over Such Cells", "button")
        self.quit()

    def test_replace_editor_fix_undoes_and_is_saved(self):
        project = self.open_project(RECORDS, BANDS)
        self.edit("Replace")
        self.app.click("Keep as Text")
        self.app.wait_until_absent("Keep as Text", "button")
        self.app.click("Undo")
        # An undo leads to the node that it changed.
        self.app.window("bill")
        self.says("Footer Lines")
        self.app.click("Canvas")
        self.edit("Replace")
        self.app.click("Read as Numbers")
        self.app.wait_until_absent("Read as Numbers", "button")
        self.save_and_quit()
        self.assertEqual(node_of(load(project), "data")["types"], {"cost": "real"})

        self.start(project)
        self.run_project()
        self.assertEqual(
            self.result.read_text(), "service,cost\ndisk,large\nmail,small\nbackup,small\n"
        )
        self.quit()

    def test_run_bar_fix_runs_again_and_serves_next_month(self):
        project = self.open_project(RECORDS + TOTAL, SERVICES)
        self.app.click("Run")
        self.app.click("Show Problem")
        self.app.find("Fields", "list")
        self.app.find("Review 3 Unmatched Values", "button")
        self.expect_once("looks like a total", "label")
        self.assertFalse(self.result.exists())
        self.app.click("Set Aside")
        self.app.find("Show File", "button")
        self.assertEqual(self.result.read_text(), RECODED + TOTAL)

        # The fix sets two keys, and is one step.
        self.app.click("Undo")
        self.app.window("bill")
        self.app.click("Redo")
        self.save_and_quit()

        self.data.write_text(RECORDS)
        self.start(project)
        self.app.click("Run")
        self.answer("Replace the Earlier Result?", "Replace")
        self.app.window("bill")
        self.app.find("Show File", "button")
        self.assertEqual(self.result.read_text(), RECODED)
        self.quit()

    def test_canvas_fix_at_the_default_is_saved(self):
        project = self.open_project(RECORDS + TOTAL, SERVICES)
        self.app.click("Keep as Data")
        self.app.wait_until_absent("Keep as Data", "button")
        self.save_and_quit()
        self.assertEqual(node_of(load(project), "data")["footer"], 0)

    def test_stop_in_a_cell_marks_the_card(self):
        self.open_project(RECORDS.replace("20", "n/a"), BANDS, types={"cost": "real"})
        self.app.find("Pass Over Such Cells", "button")
        self.expect(self.card("Replace"), ".*n/a")
        self.quit()

    def test_stop_without_a_fix_is_said_once_and_leads_on(self):
        self.open_project(RECORDS, SERVICES | {"name": "product"})
        self.app.click("Run")
        self.app.click("Show Problem")
        self.says("The run stopped here.")
        self.expect_once("Field “product”", "label")
        self.app.find("Choose Column…", "button")
        self.quit()

    def test_read_editor_says_a_stop_once(self):
        self.open_project(RECORDS, SERVICES, footer=1)
        self.edit("bill.csv")
        self.says("Footer Lines")
        self.expect_once("looks like an ordinary record", "label")
        self.app.click("Run")
        self.app.find("Show Problem", "button")
        self.expect_once("looks like an ordinary record", "label")
        self.app.click("Dismiss")
        self.app.click("Keep as Data")
        self.run_project()
        self.assertEqual(self.result.read_text(), RECODED)
        self.save_and_quit()


if __name__ == "__main__":
    unittest.main()
