"""Files as people have them, in the real program: workbooks, folders and exports."""

import contextlib
import re
import sqlite3
import unittest

import openpyxl
from openpyxl.styles import Font

from windowtest import WindowTest, load, node_of

BANK_EXPORT = """Example Bank
Account 0042

Date,Description,Amount
03/04/2024,RENT,"-1,250.00"
05/04/2024,SALARY,"2,500.00"
08/04/2024,COFFEE,-3.40
09/04/2024,COFFEE,-3.60
Total,,"1,243.00"
"""


class Opening(WindowTest):
    def test_workbook_to_workbook(self):
        book = openpyxl.Workbook()
        orders = book.active
        orders.title = "Orders"
        for row in ("item", "country"), ("desk", "DE"), ("lamp", "FR"), ("pen", "DE"):
            orders.append(row)
        orders["A1"].font = Font(bold=True)
        book.create_sheet("Notes & <more>").append(["Checked in March"])
        codes = book.create_sheet("Codes")
        for row in ("code", "name"), ("DE", "Germany"), ("FR", "France"):
            codes.append(row)
        book.save(self.folder / "sales.xlsx")

        self.start()
        self.drop("sales.xlsx", self.app.find("Open Project…", "button"))
        self.app.window("Choose What to Use")
        self.says("Notes & <more>")
        self.check_names("sheets")
        self.set_parameter("Codes", "Replacement table")
        self.app.click("Open")
        self.app.window("sales")
        self.app.click("Use for “country”")
        self.run_project()

        result = openpyxl.load_workbook(self.folder / "sales-recoded.xlsx")
        self.assertEqual(result.sheetnames, ["Orders", "Notes & <more>", "Codes"])
        countries = [cell.value for cell in result["Orders"]["B"]]
        self.assertEqual(countries, ["country", "Germany", "France", "Germany"])
        self.assertTrue(result["Orders"]["A1"].font.bold)
        self.app.click("Canvas")
        self.expect(self.port("Replace", "Replacement table 1"), "Connected to “Codes”")
        self.save_as(self.folder / "sales.crosswalk")
        self.quit()

    def test_database_shows_its_tables(self):
        with contextlib.closing(sqlite3.connect(self.folder / "shop.db")) as database:
            database.executescript(
                "CREATE TABLE codes (code, name); INSERT INTO codes VALUES ('DE', 'Germany');"
                "CREATE TABLE orders (item, country); INSERT INTO orders VALUES ('desk', 'DE');"
            )
        self.start(self.folder / "shop.db")
        self.app.window("Choose What to Use")
        self.set_parameter("codes", "Replacement table")
        self.set_parameter("orders", "Data")
        self.app.click("Open")
        self.app.window("shop")
        self.app.click("Use for “country”")
        self.run_project()
        result = (self.folder / "shop-recoded.csv").read_text()
        self.assertEqual(result, "item,country\ndesk,Germany\n")
        self.save_as(self.folder / "shop.crosswalk")
        self.quit()

    def test_bank_export(self):
        (self.folder / "bank.csv").write_text(BANK_EXPORT)
        self.start(self.folder / "bank.csv")
        self.says("Total")
        self.says("“Amount” is read as a number.")
        self.says("How should “03/04/2024” in “Date” be read?")
        self.app.click("Day First")
        self.says("“Date” is read as a date.")

        self.choose("Method of Description", "Manual input")
        self.type_rules("COFFEE\tFood")
        self.run_project()
        result = (self.folder / "bank-recoded.csv").read_text()
        table = BANK_EXPORT.partition("\n\n")[2]
        self.assertEqual(result, table.replace("COFFEE", "Food"))
        self.app.wait_until_absent("Review", "button")
        read = node_of(load(self.save_as(self.folder / "bank.crosswalk")), "bank")
        self.assertEqual((read["footer"], read["thousands"], read["date_order"]), (1, ",", "dmy"))
        self.assertEqual(read["footer_starts"], "Total")
        self.assertEqual(read["types"], {"Amount": "real", "Date": "date"})
        self.quit()

    def test_folder(self):
        months = self.folder / "months"
        months.mkdir()
        (months / "01.csv").write_text("item,status\ndesk,o\n")
        (months / "02.csv").write_text("status,item\no,lamp\n")
        self.start()
        self.drop("months", self.app.find("Open Project…", "button"))
        self.choose("Method of status", "Manual input")
        self.type_rules("o\topen")
        self.run_project()
        joined = (self.folder / "months-recoded.csv").read_text()
        self.assertEqual(joined, "item,status\ndesk,open\nlamp,open\n")

        # A file that joins the folder outdates the run.
        (months / "03.csv").write_text("item,status\npen,o\n")
        self.app.wait_until_absent("Show File")
        self.app.click("One Result for Each")
        self.rerun(self.folder / "months-recoded/03.csv")
        self.app.find(re.compile("^3 rows written to 01.csv, 02.csv, 03.csv"), "label")
        second = (self.folder / "months-recoded/02.csv").read_text()
        self.assertEqual(second, "status,item\nopen,lamp\n")
        self.save_as(self.folder / "months.crosswalk")
        self.quit()


if __name__ == "__main__":
    unittest.main()
