"""Work on a data file that never becomes a saved project."""

import unittest

import openpyxl
from windowtest import WindowTest


class UnsavedProject(WindowTest):
    def test_saving_a_table_and_typing_after_choosing_a_field(self) -> None:
        (self.folder / "data.csv").write_text("city,size\nOslo,L\nBern,L\n")
        table = self.folder / "table.csv"
        table.write_text("value,replace\nOslo,NO\nBern,XX\n")
        self.start(self.folder / "data.csv")
        self.app.click("Use a Table…")
        self.app.choose_file("Add Replacement Table", table)
        self.app.click("Edit Table")
        self.says("Your file, in ~/work")
        self.app.press("Down", "Right")
        self.app.type("CH\n")
        self.says("Not saved yet")
        self.app.click("Save", self.app.find("Discard", "button").parent)
        self.says("It changes only when you save")
        self.assertEqual(table.read_text(), "value,replace\nOslo,NO\nBern,CH\n")

        self.app.click("Values")
        self.app.click(self.app.find("size", "label", self.app.find("Fields", "list")))
        self.says("1 of 1 value")
        self.app.type("Large\n")
        self.run_project()
        result = self.folder / "data-recoded.csv"
        self.assertEqual(result.read_text(), "city,size\nNO,Large\nCH,Large\n")

        self.app.press("ctrl+q")
        self.answer("Save Changes?", "Discard")
        self.assertEqual(self.app.wait_for_exit(), 0)

    def test_a_field_takes_the_sheet_that_fits_it(self) -> None:
        self.use_two_sheets("Sizes", "Cities")

    def test_the_sheet_after_that_is_still_offered(self) -> None:
        self.use_two_sheets("Cities", "Sizes")

    def use_two_sheets(self, first: str, second: str) -> None:
        (self.folder / "data.csv").write_text("city,size\nOslo,L\nBern,S\n")
        book = openpyxl.Workbook()
        book.remove(book.worksheets[0])
        rows = {"Sizes": [("L", "Large"), ("S", "Small")], "Cities": [("Oslo", "NO"), ("Bern", "CH")]}
        for name in first, second:
            sheet = book.create_sheet(name)
            for row in ("value", "replace"), *rows[name]:
                sheet.append(row)
        book.save(self.folder / "tables.xlsx")
        self.start(self.folder / "data.csv")
        self.app.click("Use a Table…")
        self.app.choose_file("Add Replacement Table", self.folder / "tables.xlsx")
        self.app.window("Choose What to Use")
        self.set_parameter(second, "Replacement table")
        self.app.click("Add")
        self.app.click("Use for “size”")
        self.run_project()
        self.assertEqual((self.folder / "data-recoded.csv").read_text(), "city,size\nNO,Large\nCH,Small\n")
        self.app.press("ctrl+q")
        self.answer("Save Changes?", "Discard")
        self.assertEqual(self.app.wait_for_exit(), 0)


if __name__ == "__main__":
    unittest.main()
