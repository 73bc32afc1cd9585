"""Recodes with standard tables in the real window, with no file to find."""

import csv
import os
import re
import unittest

from windowtest import WindowTest, load, node_of


class StandardTables(WindowTest):
    def open_column(self, title, cells):
        with (self.folder / "sales.csv").open("w", newline="") as file:
            csv.writer(file).writerows([(title, "id"), *((cell, n) for n, cell in enumerate(cells))])
        self.start(self.folder / "sales.csv")

    def search(self, title, text):
        self.app.click(self.app.find(title, "list item"))
        self.app.find("Albania")
        self.app.type(text)
        self.app.wait_until_absent("Albania")
        # Newer GTK leaves the focus in the search.
        if not self.app.wait("the focus", self.app.focused).role.endswith("item"):
            self.app.press("Tab")
        self.app.pick(text)

    def results(self):
        self.run_project()
        with (self.folder / "sales-recoded.csv").open(newline="") as file:
            return [row[0] for row in csv.reader(file)][1:]

    def test_messy_countries_to_iso_codes(self):
        known = {"South Korea": "KR", "UK": "GB", "ivory coast": "CI", "Burma": "MM", "NAM": "NA"}
        sure = {"Germny": "DE", "Viet-Nam": "VN", "Untied States": "US"}
        self.open_column("country", [*known, *sure, "Holland", "Holland", "Western Asia"])
        self.app.click("Use a Standard Table…")
        self.answer("Use a Standard Table", "Use Table")

        self.app.click("Review 5 Unmatched Values")
        self.app.click("Accept Suggestions…")
        self.answer("Accept Suggestions?", "Accept 3 Values")
        self.app.find(re.compile(r"· 2 of \d+ values unmatched"), "label")
        self.app.find("Holland", "label")
        self.app.type("netherlands\n")
        self.app.find(re.compile(r"· 1 of \d+ values unmatched"), "label")

        self.assertEqual(self.results(), [*known.values(), *sure.values(), "NL", "NL", "Western Asia"])
        self.app.click("Canvas")
        self.assertNotEqual(self.card("countries.csv").box, self.card("sales.csv").box)
        project = load(self.save_as(self.folder / "sales.crosswalk"))
        self.assertEqual(node_of(project, "countries")["path"], "countries.csv")
        self.quit()

    def test_provinces_of_one_country_and_undo(self):
        self.open_column("province", ["Limburg", "UT"])
        self.choose("Method of province", "Use a Standard Table…")
        self.app.window("Use a Standard Table")
        self.set_parameter("Table", "States and provinces")
        self.set_parameter("New value", "Short code (CA)")
        self.search("Country", "Netherlands")
        self.app.click("Use Table")
        self.says("subdivisions-NL.csv ·")
        self.app.press("ctrl+z")
        self.says("“province” Is Not Replaced")
        self.app.press("ctrl+shift+z")

        self.assertEqual(self.results(), ["LI", "UT"])
        self.save_as(self.folder / "sales.crosswalk")
        self.quit()

    def test_asks_for_another_folder(self):
        """A table in the folder that is read would become part of the data."""
        elsewhere = self.desktop.home / "tables"
        elsewhere.mkdir()
        (self.folder / "march.csv").write_text("country,id\nRussia,1\n")
        project = self.folder / "all.crosswalk"
        project.write_text(
            '{"format": 1, "nodes": [{"id": "data", "type": "read", "path": "."},'
            ' {"id": "recode", "type": "replace", "input": "data"}]}'
        )
        self.start(project)
        self.edit("Replace")
        self.app.click("Use a Standard Table…")
        self.answer("Use a Standard Table", "Use Table")
        self.answer("Could Not Save the Table", "Choose Folder…")
        self.app.choose_file("Choose a Folder", elsewhere)
        self.says("countries.csv ·")
        self.assertEqual(os.listdir(elsewhere), ["countries.csv"])
        self.assertCountEqual(os.listdir(self.folder), ["all.crosswalk", "march.csv"])
        self.app.press("ctrl+s")
        self.app.wait("the save", lambda: "countries.csv" in project.read_text())
        self.quit()


if __name__ == "__main__":
    unittest.main()
