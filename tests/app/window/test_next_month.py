"""A project meets next month's file, in the real program."""

import html
import re
import unittest

from desktop import wait_for
from windowtest import WindowTest

JANUARY = "item,status\ndesk,o\nlamp,c\npen,lost\n"
FEBRUARY = "item,Order status\nshelf,o\nchair,c\nmat,lost\nrug,<b>held</b>\n"


class NextMonth(WindowTest):
    def use_another_file(self, name: str) -> None:
        self.choose("Main Menu", "Use Another File…")
        self.app.choose_file("Choose the File to Read", self.folder / name)

    def test_renamed_column_and_new_values(self):
        (self.folder / "jan.csv").write_text(JANUARY)
        (self.folder / "feb.csv").write_text(FEBRUARY)
        self.start(self.folder / "jan.csv")
        self.choose("Method of status", "Manual input")
        self.type_rules("o\topen", "c\tclosed")
        self.run_project()
        self.app.find("2 values changed", "button")
        january = (self.folder / "jan-recoded.csv").read_text()
        project = self.save_as(self.folder / "monthly.crosswalk")
        self.quit()

        self.start(project)
        self.use_another_file("feb.csv")
        self.app.window("Renamed Columns")
        self.says("Order status")
        self.app.click("Use File")
        self.app.window("• monthly")
        self.rerun(self.folder / "feb-recoded.csv")
        expected = FEBRUARY.replace(",o\n", ",open\n").replace(",c\n", ",closed\n")
        expected = expected.replace("Order status", "status")
        self.assertEqual((self.folder / "feb-recoded.csv").read_text(), expected)
        self.assertEqual((self.folder / "jan-recoded.csv").read_text(), january)

        self.app.click("2 values changed · 1 new unmatched value")
        self.app.find("2 Other Values", "button")
        # Not a click: GTK misplaces a popover's widgets.
        self.app.find("1 of Them New", "button").call("Action.DoAction", "i", 0)
        self.app.find(re.compile("<b>held</b>"))
        self.app.wait_until_absent(re.compile("^lost"))
        self.save_as(self.folder / "later.crosswalk")
        self.quit()

    def test_same_name_up_to_the_summary(self):
        data, result = self.folder / "orders.csv", self.folder / "orders-recoded.csv"
        data.write_text(JANUARY)
        self.start(data)
        self.choose("Method of status", "Manual input")
        self.type_rules("o\topen", "c\tclosed")
        self.says("Writes orders-recoded.csv")
        self.run_project()
        january = result.read_text()
        project = self.save_as(self.folder / "monthly.crosswalk")
        self.quit()

        data.write_text(FEBRUARY + "bin,r\nbox,\n")
        self.start(project)
        self.edit("Replace")
        self.app.click(self.app.find(re.compile("^status"), None, self.app.find("Fields", "list")))
        self.app.click("Choose Column…")
        self.app.window("Column Not Found")
        self.says("Order status")
        self.app.click("Move")
        self.app.window("• monthly")
        self.type_rules("r\treturned")
        self.app.click("Run")
        self.answer("Replace the Earlier Result?", "Keep Both")
        self.app.find("3 values changed · 1 new unmatched value", "button")
        (kept,) = self.folder.glob("orders-recoded-*.csv")
        self.assertEqual(kept.read_text(), january)
        self.assertEqual(
            result.read_text(),
            "item,status\nshelf,open\nchair,closed\nmat,lost\nrug,<b>held</b>\nbin,returned\nbox,\n",
        )

        summary = self.folder / "summary.html"
        # The rules have a button of that name too.
        self.app.click(list(self.app.find_all("Export", "button"))[-1])
        self.app.pick(re.compile("^Export Summary"))
        self.app.choose_file("Export Summary", summary)
        wait_for("the summary", summary.exists)
        text = html.unescape(re.sub("(<[^>]*>|\n)+", "|", summary.read_text()))
        self.assertRegex(
            text,
            r"Since the last run\|6 rows, up from 3\.\|The column “status” is now called “Order status”\.\|"
            r"1 new unmatched value\.\|1 new value that the rules already match\."
            r".*\|<b>held</b>\|unmatched\|1\|r\|returned\|1\|"
            r".*Empty cells\|1\|.*orders\.csv\|SHA-256",
        )
        self.save_as(self.folder / "later.crosswalk")
        self.quit()

    def test_older_project_asks(self):
        project = self.folder / "older.crosswalk"
        project.write_text(
            '{"format": 1, "nodes": [{"id": "in", "type": "read", "path": "jan.csv"},'
            '{"id": "out", "type": "write", "input": "in", "path": "result.csv"}]}'
        )
        (self.folder / "jan.csv").write_text(JANUARY)
        (self.folder / "feb.csv").write_text(FEBRUARY)
        self.start(project)
        self.run_project()
        self.use_another_file("feb.csv")
        self.card("feb.csv")
        self.app.click("Run")
        self.answer("Replace the Earlier Result?", "Keep Both")
        wait_for("the result", (self.folder / "feb-recoded.csv").exists)
        self.app.find("Show File", "button")
        self.assertEqual((self.folder / "result.csv").read_text(), JANUARY)
        self.save_as(self.folder / "later.crosswalk")
        self.quit()


if __name__ == "__main__":
    unittest.main()
