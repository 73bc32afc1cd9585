"""In a copy, added columns show, and tables and filters agree with their cells."""

import re
import unittest
from typing import Any

from books import MAIN, SHEET, BookTest, make_book, manual
from openpyxl.worksheet.table import Table, TableColumn, TableFormula

ORDERS: list[list[object]] = [["tree", "qty"], ["oak", 1], ["fir", 2]]
OAK = manual("tree", {"oak": "broadleaf"})
ADD = {**OAK, "output": "add"}
TABLE = "xl/tables/table1.xml"


def add_table(book: Any, ref: str, *columns: Any, **keys: Any) -> None:
    book.active.add_table(Table(displayName="Orders", ref=ref, tableColumns=list(columns), **keys))


class AddedColumns(BookTest):
    def test_hidden_columns_are_shown(self) -> None:
        shown = 'width="12" customWidth="1"'
        for before, after in [
            ('<cols><col min="2" max="16384" width="9" hidden="1"/></cols>',
             f'<cols><col min="2" max="2" width="9" hidden="1"/><col min="3" max="4" {shown}/>'
             '<col min="5" max="16384" width="9" hidden="1"/></cols>'),
            ('<cols><col min="3" max="3" width="0" style="0"></col><col min="4" max="4" width="30"/></cols>',
             f'<cols><col min="3" max="3" {shown} style="0"/><col min="4" max="4" width="30"/></cols>'),
            ('<sheetFormatPr defaultColWidth="0"/><cols><col min="1" max="2" width="9"/></cols>',
             f'<cols><col min="1" max="2" width="9"/><col min="3" max="4" {shown}/></cols>')]:
            make_book(ORDERS).save(self.data)
            self.edit(SHEET, "<sheetData>", before + "<sheetData>")
            self.recode({**ADD, "flag": True})
            self.assertIn(after, self.part(SHEET))

    def test_under_a_merged_range(self) -> None:
        book = make_book([["Orders"], *ORDERS])
        for merged in "C3:D4", "B2:C2", "A4:F4":
            book.active.merge_cells(merged)
            book.save(self.data)
            self.assert_refused(f"Data!{merged[:2]}: this merged range would hide", ADD)
            book = make_book([["Orders"], *ORDERS])
        book.active.merge_cells("A1:F1")
        book.save(self.data)
        self.recode(ADD)
        self.assertEqual(self.values()[2][:3], ("oak", 1, "broadleaf"))

    def test_inside_the_filter(self) -> None:
        for before, after in ("A1:B3", "A1:D3"), ("A1:A3", "A1:D3"), ("A1:C3", "A1:D3"), ("A1:F3", "A1:F3"):
            book = make_book(ORDERS)
            book.active.title = "Bob's <data>"
            book.active.auto_filter.ref = before
            book.create_sheet("Other").auto_filter.ref = "A1:B3"
            book.save(self.data)
            self.recode({**ADD, "flag": True})
            self.assertEqual(self.written().active.auto_filter.ref, after)
            names = re.findall("_FilterDatabase[^>]*>([^<]*)", self.part("xl/workbook.xml").replace("$", ""))
            self.assertEqual(names, [f"'Bob''s &lt;data&gt;'!{after}", "'Other'!A1:B3"])

    def test_a_table_that_a_query_fills(self) -> None:
        book = make_book(ORDERS)
        add_table(book, "A1:B3", tableType="queryTable")
        book.save(self.data)
        self.relate(TABLE, "queryTable", "xl/queryTables/q.xml",
                    f'<queryTable xmlns="{MAIN}"><queryTableRefresh nextId="7"><queryTableFields count="2">'
                    '<queryTableField id="1"/><queryTableField id="6"/></queryTableFields>'
                    "</queryTableRefresh></queryTable>")
        self.recode(ADD)
        table = self.written().active.tables["Orders"]
        self.assertEqual((table.ref, table.tableColumns[2].queryTableFieldId), ("A1:C3", 7))
        self.assertRegex(self.part("xl/queryTables/q.xml"), 'nextId="8" unboundColumnsRight="1".*count="3".*'
                         '<queryTableField id="7" dataBound="0" tableColumnId="3"/>')


class Tables(BookTest):
    def test_names_that_a_table_cannot_have(self) -> None:
        book = make_book(ORDERS)
        add_table(book, "A1:B3")
        book.save(self.data)
        self.assert_refused("at most 255", {**ADD, "output_name": "q" * 256})
        self.assert_refused("“QTY”", {**ADD, "output_name": "QTY"})
        self.assert_refused("at most 255", OAK, replace={"columns": {"qty": "🌳" * 128}})
        self.recode({**ADD, "output_name": "é" * 255})
        self.assertEqual(self.written().active.tables["Orders"].column_names[2], "é" * 255)

    def test_a_calculated_column(self) -> None:
        book = make_book([["tree", "up"], ["oak", "OAK"]])
        add_table(book, "A1:B2", TableColumn(1, name="tree"), TableColumn(
            2, name="up", calculatedColumnFormula=TableFormula(attr_text="UPPER(Orders[[#This Row],[tree]])")))
        book.save(self.data)
        self.assert_refused("table “Orders”", replace={"columns": {"tree": "kind"}})
        self.recode(OAK)
        self.assertIn("UPPER", self.part(TABLE))
        self.recode({**OAK, "name": "up"})
        self.assertNotIn("calculatedColumnFormula", self.part(TABLE))

    def save_totals(self) -> None:
        book = make_book([*ORDERS, ["Wood", "=SUM(B2:B3)"]])
        add_table(book, "A1:B4", TableColumn(1, name="tree", totalsRowLabel="Wood"),
                  TableColumn(2, name="qty", totalsRowFunction="custom",
                              totalsRowFormula=TableFormula(attr_text="SUM(B2:B3)")), totalsRowCount=1)
        book.save(self.data)
        self.edit(SHEET, "</f>", "</f><v>3</v>")

    def test_a_totals_row_whatever_its_words(self) -> None:
        self.save_totals()
        self.assert_refused("footer", {**OAK, "other": "value", "other_value": "other"})
        self.recode({**ADD, "flag": True})
        self.assertEqual(self.values()[3], ("Wood", "=SUM(B2:B3)", None, None))

    def test_a_totals_row_that_is_said_to_be_a_record(self) -> None:
        self.save_totals()
        self.recode(manual("tree", {"Wood": "<all>"}, flag=True), manual("qty", {"3": "30"}), read={"footer": 0})
        self.assertEqual(self.values()[3], ("<all>", "30", "true"))
        self.assertEqual([(column.totalsRowLabel, column.totalsRowFunction, column.totalsRowFormula)
                          for column in self.written().active.tables["Orders"].tableColumns],
                         [(label, None, None) for label in self.values()[3]])

    def test_a_totals_row_is_no_rule(self) -> None:
        self.save_totals()
        (self.folder / "trees.csv").write_text("tree\noak\nWood\n")
        done = self.run_nodes([
            {"id": "data", "type": "read", "path": "trees.csv"},
            {"id": "table", "type": "read", "path": self.data.name},
            {"id": "recode", "type": "replace", "input": "data",
             "tables": [{"input": "table", "usage": {"tree": "value", "qty": "replace"}}],
             "fields": [{"name": "tree", "method": "table", "table": 1}]},
            {"id": "result", "type": "write", "input": "recode", "path": "result.csv"}])
        self.assertEqual(done.returncode, 1)
        self.assertIn("footer", done.stderr)


if __name__ == "__main__":
    unittest.main()
