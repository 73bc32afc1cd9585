"""Does the workbench's two jobs in the real window, by clicks and keys."""

import csv
import json
import re
import unittest
from pathlib import Path

import openpyxl

from windowtest import WindowTest, load, node_of

NAMES = {
    "Acme Tools Ltd": 5,
    "ACME TOOLS, LTD.": 2,
    "Acme-Tools Ltd": 1,
    "Northwind Traders": 4,
    "Northwind Trader": 2,
    "Northwnd Traders": 1,
    "Blue Harbor Shipping": 3,
    "Blue Harbour Shipping": 1,
    "Quill & Ink": 1,
}
TITLES = {
    "Sr. Software Eng": 9,
    "Regional Sales Manager": 8,
    "Staff Nurse": 7,
    "Jr Software Eng": 6,
    "Software Sales Manager": 5,
    "Tree Nursery": 4,
    "Software Eng II": 3,
    "Regional Sales Rep": 2,
    "Senior Staff Nurse": 1,
}
COUNTRIES = """name,code,region
Germany,DE,Europe
"Iran, Islamic Republic of",IR,Asia
Iraq,IQ,Asia
Myanmar,MM,Asia
Viet Nam,VN,Asia
"""


def rows_of(path: Path) -> list[list[str]]:
    with path.open(newline="") as file:
        return list(csv.reader(file))[1:]


class Workbench(WindowTest):
    def write_column(self, name: str, title: str, cells: list[str]) -> None:
        with (self.folder / name).open("w", newline="") as file:
            csv.writer(file).writerows([(title, "id"), *((cell, n) for n, cell in enumerate(cells))])

    def write_project(self, name: str, data: str) -> Path:
        usage = {"name": "value", "code": "replace", "region": "info"}
        nodes = [
            {"id": "data", "type": "read", "path": data},
            {"id": "countries", "type": "read", "path": "countries.csv"},
            {
                "id": "recode",
                "type": "replace",
                "input": "data",
                "tables": [{"input": "countries", "usage": usage}],
                "fields": [{"name": "country", "method": "table", "table": 1}],
            },
            {"id": "result", "type": "write", "input": "recode", "path": f"{name}.csv"},
        ]
        path = self.folder / f"{name}.crosswalk"
        path.write_text(json.dumps({"format": 1, "nodes": nodes}))
        return path

    def expect_left(self, unmatched: int) -> None:
        self.app.find(re.compile(rf"· {unmatched} of \d+ values unmatched"), "label")

    def expect_selected(self, title: str) -> None:
        self.app.find(title, "label")

    def press_when_offered(self, key: str) -> None:
        """A suggestion that has just changed is given a moment to be read."""
        button = self.app.find("Accept", "button")
        self.app.wait("a choice to accept", lambda: "sensitive" in button.states)
        self.app.press(key)

    def accept_all_sure(self, n: int) -> None:
        self.app.click("Accept All Sure…")
        self.answer(f"Accept {n} Values?", "Accept All")

    def export(self, item: str, name: str) -> Path:
        path = self.folder / name
        self.choose("Export Unmatched Values", item)
        self.app.choose_file("Export Unmatched Values", path)
        self.app.wait("the export", path.exists)
        return path

    def share(self, answer: str, chooser: str) -> None:
        self.app.click("Move to a Shared Table…")
        self.answer("Move to a Shared Table?", answer)
        self.app.choose_file(chooser, self.folder / "corrections.csv")
        self.app.find(re.compile("moved to “corrections.csv”"))

    def test_messy_names_to_groups_to_a_result(self) -> None:
        self.write_column("firms.csv", "firm", [name for name, n in NAMES.items() for _ in range(n)])
        self.start()
        self.open_data("firms.csv")
        self.app.click("Values")
        self.expect_left(9)

        self.app.click("Group Similar Values")
        self.accept_all_sure(3)
        self.expect_left(6)
        self.app.press("ctrl+z")
        self.expect_left(9)
        self.app.press("Return")
        self.expect_left(6)

        self.expect_selected("Northwind Traders")
        self.app.press("Down", "Down", "space")
        self.app.type("Northwind\n")
        self.expect_left(4)
        self.app.press("Right", "Return")
        self.expect_left(2)

        self.run_project()
        written = {row[0] for row in rows_of(self.folder / "firms-recoded.csv")}
        self.assertEqual(
            written,
            {"Acme Tools Ltd", "Northwind", "Northwind Trader", "Blue Harbour Shipping", "Quill & Ink"},
        )

        self.export("As CSV…", "left.csv")
        self.assertEqual(
            rows_of(self.folder / "left.csv"), [["Northwind Trader", "2"], ["Quill & Ink", "1"]]
        )
        sheet = openpyxl.load_workbook(self.export("As a Workbook…", "left.xlsx")).worksheets[0]
        self.assertEqual(
            list(sheet.values), [("value", "count"), ("Northwind Trader", 2), ("Quill & Ink", 1)]
        )
        self.save_as(self.folder / "firms.crosswalk")
        self.quit()

    def test_countries_until_none_is_unmatched(self) -> None:
        (self.folder / "countries.csv").write_text(COUNTRIES)
        cells = ["Burma"] * 3 + ["+Atlantis"] * 2 + ["Vietnam", "Germny", "Iraq"]
        self.write_column("sales.csv", "country", cells)
        self.write_column("visits.csv", "country", ["Germny", "Burma", "Viet-Nam", "Iran"])
        first = self.write_project("first", "sales.csv")
        second = self.write_project("second", "visits.csv")

        self.start(first)
        self.edit("Replace")
        self.app.click("Review 4 Unmatched Values")
        self.app.click("Accept Suggestions…")
        self.answer("Accept Suggestions?", "Accept 2 Values")
        self.expect_left(2)
        self.expect_selected("Burma")
        self.app.type("myan\n")
        self.expect_left(1)
        self.app.press("equal")
        self.app.find("Every Value Is Matched", "label")

        self.share("New File…", "New Shared Table")
        self.run_project()
        self.assertEqual(
            [row[:2] for row in rows_of(self.folder / "first.csv")][2:],
            [["MM", "Asia"], ["+Atlantis", ""], ["+Atlantis", ""], ["VN", "Asia"], ["DE", "Europe"],
             ["IQ", "Asia"]],
        )
        self.app.press("ctrl+s")
        self.app.wait("the save", lambda: "corrections" in first.read_text())
        self.assertFalse(node_of(load(first), "recode")["fields"][0].get("rules"))
        self.quit()

        self.start(second)
        self.edit("Replace")
        self.app.click("Review 4 Unmatched Values")
        self.app.find(re.compile("^Iran; 1; Suggested; Iran, Islamic"))
        self.app.press("End", "Return")
        self.expect_left(3)
        self.share("Existing File…", "Choose a Shared Table")
        self.expect_left(1)
        self.expect_selected("Viet-Nam")
        self.app.click("Accept")
        self.app.find("Every Value Is Matched", "label")
        self.app.click("Add 1 Rule to corrections.csv")
        self.answer("Move to a Shared Table?", "Move")
        self.app.wait("the new row", lambda: "Viet-Nam" in (self.folder / "corrections.csv").read_text())
        self.run_project()
        self.assertEqual(
            [row[:2] for row in rows_of(self.folder / "second.csv")],
            [["DE", "Europe"], ["MM", "Asia"], ["VN", "Asia"], ["IR", "Asia"]],
        )
        self.app.press("ctrl+s")
        self.app.wait("the save", lambda: "corrections" in second.read_text())
        self.quit()

    def test_free_text_into_categories(self) -> None:
        self.write_column("staff.csv", "title", [title for title, n in TITLES.items() for _ in range(n)])
        self.start()
        self.open_data("staff.csv")
        self.app.click("Values")
        self.expect_left(9)
        self.assertEqual(list(self.app.find_all("Accept Suggestions…", "button")), [])

        self.app.click(self.app.find(re.compile("^Sr. Software Eng; ")))
        for left, category in (8, "Engineering"), (7, "Sales"), (6, "Care"):
            self.app.type(f"{category}\n")
            self.expect_left(left)

        self.app.find(re.compile("^Engineering; .*Sr. Software Eng"))
        self.press_when_offered("Return")
        self.expect_left(5)

        self.expect_selected("Software Sales Manager")
        self.app.find(re.compile(r"^Software Sales Manager; \d; Suggested; Sales"))
        self.press_when_offered("Return")
        self.expect_left(4)

        self.app.find(re.compile(r"^Tree Nursery; \d; Suggested; Care"))
        self.press_when_offered("shift+Delete")
        self.app.wait_until_absent(re.compile(r"^Tree Nursery; \d; Suggested; Care"))
        self.app.press("ctrl+z")
        self.app.find(re.compile(r"^Tree Nursery; \d; Suggested; Care"))
        self.press_when_offered("shift+Delete")
        self.app.wait_until_absent(re.compile(r"^Tree Nursery; \d; Suggested; Care"))
        self.app.type("Garden\n")
        self.expect_left(3)

        self.app.click("Accept Suggestions…")
        self.app.window("Accept Suggestions?")
        self.app.press("ctrl+a", "space", "Return")
        self.expect_left(0)

        self.run_project()
        written = dict.fromkeys(row[0] for row in rows_of(self.folder / "staff-recoded.csv"))
        self.assertEqual(list(written), ["Engineering", "Sales", "Care", "Garden"])
        field = node_of(load(self.save_as(self.folder / "staff.crosswalk")), "replace")["fields"][0]
        given = {rule["value"]: rule["replace"] for rule in field["rules"]}
        self.assertEqual(
            [given[title] for title in TITLES][3:],
            ["Engineering", "Sales", "Garden", "Engineering", "Sales", "Care"],
        )
        self.assertEqual(field["not_same"], [{"value": "Tree Nursery", "same_as": "Care"}])
        self.quit()


if __name__ == "__main__":
    unittest.main()
