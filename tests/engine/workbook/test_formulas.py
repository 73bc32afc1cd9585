"""No formula in a recoded copy keeps a result that may be wrong, and the others keep theirs."""

import re
import sqlite3
import unittest
from contextlib import closing
from typing import Any

from books import SHEET, BookTest, make_book, manual, read_parts, write_parts
from openpyxl.worksheet.table import Table

# Only Data!B3 changes. Each formula, on the sheet Sums, and whether that may reach it.
FORMULAS = {
    "Data!B3": True, "Data!B2": False, "B3+Sums!$B$3": False, "SUM(Data!$A$1:$C$3)": True,
    "SUM(Data!B4:B9)": False, "SUM(data!B:B)": True, "SUM(Data!C:C)": False, "SUM(Data!3:3)": True,
    "SUM(Data!$4:$9)": False, '"Data!B3 ""(:"&LOG10(1E+5)': False, "SUM(Data:Sums!B3)": True,
    "SUM('Sums:Bob''s copy'!B3)": False, "'Bob''s copy'!A1": True, "'Bob''s copy'!A2": False,
    "[1]Data!B3": False, "SUM(Orders[qty])": True, "SUM(Orders[price])": False, "ROWS(Orders)": True,
    "SUM(Orders[[#Data],[tree]:[price]])": True, "Second*2": True, "Rate*2": False, "doubled": True,
    "Beside": True, 'INDIRECT("Data!B"&3)': True, "SUM(OFFSET(Data!A1,2,1))": True,
    "SUM(Data!A1:INDEX(Data!C:C,4))": True, 'SUMIF(Data!A2:A4,"fir",Data!B2)': True,
    'SUMIF(Data!A2:A4,IF(1,"a","b"),Data!C2)+Data!B2': False, "IFERROR(#REF!,#N/A)": False,
}
NAMES = {"Second": "Data!$B$3", "Rate": "Data!$C$2", "Doubled": "Second*2", "Beside": "Data!$B1"}
QTY = manual("qty", {"2": "20"}, new_type="integer")


class Formulas(BookTest):
    def save(self, book: Any) -> None:
        """Saves with 99 as every formula's result."""
        book.save(self.data)
        write_parts(self.data, {name: re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>99</v>", content)
                                for name, content in read_parts(self.data).items()})

    def results(self, sheet: str, column: str) -> list[object]:
        return [cell.value for cell in self.written(data_only=True)[sheet][column]]

    def test_what_a_change_reaches(self) -> None:
        book = make_book([["tree", "qty", "price"], ["oak", 1, 5], ["fir", 2, 6], ["elm", 3, 7]])
        book.active.add_table(Table(displayName="Orders", ref="A1:C4"))
        sums, copy = book.create_sheet("Sums"), book.create_sheet("Bob's copy")
        for formula in FORMULAS:
            sums.append(["=" + formula])
        copy["A1"], copy["A2"] = "=Data!B3", "=Data!B4"
        self.save(book)
        workbook = re.sub(r"<definedNames ?/>", "", read_parts(self.data)["xl/workbook.xml"].decode())
        names = "".join(f'<definedName name="{name}">{text}</definedName>' for name, text in NAMES.items())
        write_parts(self.data, {**read_parts(self.data), "xl/workbook.xml": workbook.replace(
            "</sheets>", f"</sheets><definedNames>{names}</definedNames>").encode()})

        self.assertIn(f"{sum(FORMULAS.values()) + 1} formulas (such as Sums!A1)", self.recode(QTY))
        self.assertEqual(dict(zip(FORMULAS, self.results("Sums", "A"))),
                         {formula: None if stale else 99 for formula, stale in FORMULAS.items()})
        self.assertEqual(list(self.written()["Sums"].values), list(sums.values))

    def test_chains(self) -> None:
        book = make_book([["qty"], [2]])
        chains = book.create_sheet("Chains")
        order = [row for low in range(1, 101) for row in (low, 201 - low)]
        for before, row in zip([0, *order], order):
            chains[f"A{row}"] = f"=A{before}" if before else "=Data!A2"
            chains[f"B{row}"] = f"=B{row + 1}" if row < 200 else "=Data!A2"
        self.save(book)
        self.recode(QTY)
        self.assertEqual(self.results("Chains", "A") + self.results("Chains", "B"), [None] * 400)

    def test_excel_is_asked_to_calculate(self) -> None:
        for calculation in ["", '<calcPr calcId="1"/>']:
            self.save(make_book([["qty", "twice"], [2, "=A2*2"]]))
            old = re.findall("<calcPr.*?>", read_parts(self.data)["xl/workbook.xml"].decode())[0]
            self.edit("xl/workbook.xml", old, calculation)
            self.recode(QTY)
            self.assertRegex(read_parts(self.result)["xl/workbook.xml"], b'<calcPr[^>]* fullCalcOnLoad="1"')

    def save_shared(self) -> None:
        self.save(make_book([["qty", "twice"], *([n, "=1"] for n in (1, 2, 3))]))
        for row, formula in [(2, '<f t="shared" ref="B2:B4" si="0">A2*$C$1&amp;"A2"</f>'),
                             (3, '<f t="shared" si="0"/>'), (4, '<f t="shared" si="0"/>')]:
            self.edit(SHEET, f'"B{row}"><f>1</f><v>99', f'"B{row}">{formula}<v>{row}')

    def test_shared_formulas(self) -> None:
        self.save_shared()
        self.recode(QTY)
        self.assertEqual(self.results("Data", "B"), ["twice", 2, None, 4])

    def test_a_recoded_formula_becomes_a_value(self) -> None:
        self.save_shared()
        self.edit("xl/_rels/workbook.xml.rels", "</Relationships>",
                  '<Relationship Id="c" Target="calcChain.xml" Type="http://schemas.openxmlformats.org/'
                  'officeDocument/2006/relationships/calcChain"></Relationship></Relationships>')
        self.edit("[Content_Types].xml", "</Types>",
                  '<Override PartName="/xl/calcChain.xml" ContentType="application/vnd.openxmlformats-'
                  'officedocument.spreadsheetml.calcChain+xml"/></Types>')
        write_parts(self.data, {**read_parts(self.data), "xl/calcChain.xml": b"<calcChain/>"})
        self.assertIn("is now a value: Data!B2", self.recode(QTY, manual("twice", {"2": "two"})))
        self.assertEqual([row[1] for row in self.values()[1:]], ["two", '=A3*$C$1&"A2"', '=A4*$C$1&"A2"'])
        self.assertEqual(self.results("Data", "B"), ["twice", "two", None, 4])
        for name, content in read_parts(self.result).items():
            self.assertNotIn(b"calcChain", name.encode() + content)

    def test_array_formulas(self) -> None:
        self.save(make_book([["qty", "twice"], [1, "=A2:A3*2"], [2, 4]]))
        self.edit(SHEET, "<f>", '<f t="array" ref="B2:B3">')
        self.assert_refused("Data!B2: this formula fills several cells", manual("twice", {"4": "four"}))
        self.recode(QTY)
        self.assertEqual(self.results("Data", "B"), ["twice", None, None])

    def save_results(self, *results: int) -> None:
        self.save(make_book([["qty", "twice"], *([n, "=1"] for n in range(2, len(results) + 2))]))
        for row, result in enumerate(results, 2):
            self.edit(SHEET, f'"B{row}"><f>1</f><v>99', f'"B{row}"><f>A{row}*2</f><v>{result}')

    def test_a_placeholder_is_no_result(self) -> None:
        zero = manual("twice", {"0": "none"})
        self.save_results(0, 0)
        self.assert_refused("Data!B2.*no stored result", zero)
        self.recode(QTY)
        self.result.replace(self.data)
        self.edit(SHEET, "<f>A2*2</f>", "<v>40</v>")
        self.assert_refused("Data!B3.*no stored result", zero)
        self.save_results(0, 6)
        self.recode(zero)
        self.assertEqual(self.results("Data", "B"), ["twice", "none", 6])

    def test_a_zero_that_was_worked_out_is_still_one_in_a_copy(self) -> None:
        self.save_results(4, 0)
        self.edit("xl/workbook.xml", ' fullCalcOnLoad="1"', "")
        self.recode(QTY)
        self.result.replace(self.data)
        self.edit(SHEET, "<f>A2*2</f>", "<v>40</v>")
        self.recode(manual("twice", {"0": "none"}))
        self.assertEqual(self.results("Data", "B"), ["twice", 40, "none"])

    def test_placeholders_of_an_array_formula(self) -> None:
        make_book([["a", "b"], ["=1", 0]]).save(self.data)
        self.edit(SHEET, "<f>1</f>", '<f t="array" ref="A2:B2">{1,2}</f><v>0</v>')
        self.assert_refused("Data!B2.*no stored result", manual("b", {"0": "none"}))

    def test_no_result_in_a_total(self) -> None:
        make_book([["tree", "qty"], ["oak", 2], ["Total", "=SUM(B2)"]]).save(self.data)
        self.recode(QTY, read={"footer": 1})
        self.assertEqual(self.values()[1:], [("oak", 20), ("Total", "=SUM(B2)")])

    def test_no_result_in_a_total_that_is_written_anew(self) -> None:
        make_book([["tree", "qty", "note"], ["oak", 2], ["Total", "=SUM(B2)"]]).save(self.data)
        self.result = self.folder / "result.csv"
        for columns in {}, {"note": ""}:
            self.assert_refused("Data!B3.*no stored result", QTY, read={"footer": 1},
                                replace={"columns": columns})

    def test_no_result_in_a_total_that_is_left_out(self) -> None:
        book = make_book([["tree", "qty"], ["oak", 2], ["Total", "=SUM(B2)"]])
        book.save(self.data)
        self.result = self.folder / "result.db"
        self.recode(QTY, read={"footer": 1}, write={"table": "trees"})
        with closing(sqlite3.connect(self.result)) as database:
            self.assertEqual(database.execute("SELECT * FROM trees").fetchall(), [("oak", 20)])

        self.data, self.result = self.folder / "months", self.folder / "result.xlsx"
        self.data.mkdir()
        for month in "12":
            book.save(self.data / f"{month}.xlsx")
        self.recode(QTY, read={"footer": 1, "pattern": "*.xlsx"})
        self.assertEqual(self.values()[1:], [("oak", 20)] * 2)

    def test_no_result_in_a_column_that_is_only_copied(self) -> None:
        make_book([["qty", "twice"], [2, "=A2*2"]]).save(self.data)
        self.assert_refused("Data!B2.*no stored result", manual("twice", {"4": "four"}))
        self.recode(QTY)
        self.assertEqual(self.values()[1], (20, "=A2*2"))


if __name__ == "__main__":
    unittest.main()
