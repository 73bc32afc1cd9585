"""A replaced value that no cell still holds stays nowhere in a copy."""

import re
import unittest
from collections.abc import Callable
from typing import Any

from books import MAIN, RELATIONS, SHEET, STRINGS, BookTest, make_book, manual, read_parts
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.table import Table

PEOPLE: list[list[object]] = [["name", "pay"], ["Alice Quill", 52000], ["Bob Rook", 41000], ["Eve", 7]]
NAMES = manual("name", {"Alice Quill": "P1", "Bob Rook": "P2"})
CACHE, RECORDS = "xl/pivotCache/definition.xml", "xl/pivotCache/records.xml"
CHART = "xl/charts/chart1.xml"


class Traces(BookTest):
    def assert_gone(self, pattern: str = "quill|rook") -> None:
        for name, content in read_parts(self.result).items():
            self.assertNotRegex(content.decode().lower(), pattern, name)

    def test_shared_strings(self) -> None:
        book = make_book(PEOPLE)
        book.create_sheet("Other")["A1"] = "elsewhere"
        book.save(self.data)
        self.share()
        self.edit(STRINGS, "<t>Alice Quill</t>", "<r><t>Alice </t></r><r><t>Quill</t></r><rPh><t>quill</t></rPh>")
        self.edit(STRINGS, "</sst>", "<si><t>Bob Rook</t></si><si><t>in a dialog</t></si></sst>")
        self.relate("xl/workbook.xml", "dialogsheet", "xl/dialog.xml",
                    '<dialogsheet><sheetData><row><c t="s"><v>7</v></c></row></sheetData></dialogsheet>')
        self.relate("", "thumbnail", "docProps/thumbnail.jpeg", "a picture of Bob Rook")
        self.recode(NAMES)
        self.assert_gone("quill|rook|thumbnail")
        self.assertEqual([row[0] for row in self.values()], ["name", "P1", "P2", "Eve"])
        self.assertEqual(self.written()["Other"]["A1"].value, "elsewhere")
        self.assertIn("in a dialog", self.part(STRINGS))

    def test_many_shared_strings(self) -> None:
        names = [f"{'rook' if n % 3 else 'wren'} {n} & {n * 7919:0>150}" for n in range(30_000)]
        make_book([["name"], *([name] for name in names)]).save(self.data)
        self.share()
        self.recode(manual("name", {"rook": "x"}, match="contains"))
        self.assert_gone()
        self.assertEqual([row[0] for row in self.values()[1:]], [name if "w" in name else "x" for name in names])

    def test_a_value_under_a_merged_range(self) -> None:
        make_book([*PEOPLE[:3], ["Bob Rook", 1]]).save(self.data)
        self.edit(SHEET, "</sheetData>", '</sheetData><mergeCells><mergeCell ref="A3:A4"/></mergeCells>')
        self.recode(NAMES)
        self.assert_gone()

    def test_charts(self) -> None:
        book = make_book(PEOPLE)
        book.create_sheet("Other")["A1"] = "=Data!A3"
        chart = BarChart()
        chart.add_data(Reference(book.active, 2, 2, 2, 4))
        book.active.add_chart(chart, "E2")
        book.save(self.data)
        self.edit(CHART, "</f>", '</f><numCache><pt idx="0"><v>52000</v></pt></numCache>')
        self.edit(CHART, "<val>", '<tx><strRef><f>Other!$A$1</f><strCache><pt idx="0"><v>Bob Rook</v></pt>'
                  '</strCache></strRef></tx><cat><strRef><f>Data!$A$2:$A$4</f><strCache><ptCount val="3"/>'
                  '<pt idx="0"><v>Alice Quill</v></pt></strCache></strRef></cat><val>')
        self.recode(NAMES)
        self.assert_gone()
        self.assertRegex(self.part(CHART), r"Data!\$A\$2:\$A\$4.*<v>52000</v>")

    def test_filters(self) -> None:
        for in_table in False, True:
            for shown, left in ("Alice Quill", [1]), ("Eve", [0, 1]):
                book = make_book(PEOPLE)
                table = Table(displayName="People", ref="A1:B4")
                table._initialise_columns()
                for column, name in zip(table.tableColumns, PEOPLE[0]):
                    column.name = name
                conditions = table.autoFilter if in_table else book.active.auto_filter
                conditions.ref = "A1:B4"
                conditions.add_filter_column(0, [shown])
                conditions.add_filter_column(1, ["7"])
                if in_table:
                    book.active.add_table(table)
                book.save(self.data)
                self.assertEqual("1 filter" in self.recode(NAMES), left == [1])
                self.assert_gone()
                sheet = self.written().active
                conditions = sheet.tables["People"].autoFilter if in_table else sheet.auto_filter
                self.assertEqual([column.colId for column in conditions.filterColumn], left)

    def test_links(self) -> None:
        book = make_book(PEOPLE)
        book.active["A2"].hyperlink = "mailto:quill@example.org"
        book.active["A3"].hyperlink = "https://example.org/?who=Bob%20Rook"
        book.save(self.data)
        self.assertIn("2 links", self.recode(NAMES))
        self.assert_gone("quill|rook|<hyperlink")

        book.active["A3"].hyperlink = Hyperlink("A3", display="Bob Rook", tooltip="Ask BOB ROOK",
                                                target="https://example.org/staff")
        book.active["A4"].hyperlink = "mailto:eve@example.org"
        book.save(self.data)
        self.recode(NAMES)
        self.assert_gone()
        self.assertEqual([cell.hyperlink and cell.hyperlink.target for cell in self.written().active["A"]],
                         [None, None, "https://example.org/staff", "mailto:eve@example.org"])

    def test_a_link_stays_on_a_value_that_is_only_tidied(self) -> None:
        book = make_book([["v"], ["ACME"], ["bob rook"], ["x" * 70 + " quill"]])
        targets = ["https://acme.example/", "mailto:rook@example.org", f"https://example.org/{'x' * 70}/quill"]
        for cell, target in zip(book.active["A"][1:], targets):
            cell.hyperlink = target
        book.save(self.data)
        self.recode(manual("v", {"ACME": "Acme Ltd", "bob rook": "Bob Rook", "x" * 70 + " quill": "x" * 70}))
        self.assertEqual([cell.hyperlink and cell.hyperlink.target for cell in self.written().active["A"][1:]],
                         [*targets[:2], None])

    def save_pivot(self, source: str) -> None:
        book = make_book(PEOPLE)
        book.active.add_table(Table(displayName="People", ref="A1:B4"))
        pivot = book.create_sheet("Pivot")
        for row in ["name", "Bob Rook"], [], *PEOPLE, ["note"]:
            pivot.append(row)
        book.save(self.data)
        self.share()
        self.relate("xl/workbook.xml", "pivotCacheDefinition", CACHE,
                    f'<pivotCacheDefinition xmlns="{MAIN}" xmlns:r="{RELATIONS}" r:id="pivotCacheRecords">'
                    f'<cacheSource type="worksheet"><worksheetSource {source}/></cacheSource><cacheFields>'
                    '<cacheField name="name"><sharedItems><s v="Alice Quill"/><s v="Bob Rook"/><s v="Eve"/>'
                    '</sharedItems></cacheField><cacheField name="pay"><sharedItems maxValue="52000">'
                    '<n v="52000"/><n v="41000"/><n v="7"/></sharedItems></cacheField></cacheFields>'
                    "</pivotCacheDefinition>")
        self.relate(CACHE, "pivotCacheRecords", RECORDS, '<records><r><s v="Bob Rook"/><n v="52000"/></r></records>')
        self.relate("xl/worksheets/sheet2.xml", "pivotTable", "xl/pivotTables/table.xml",
                    '<pivotTableDefinition><location ref="A3:B6" rowPageCount="1"/></pivotTableDefinition>')
        self.relate("xl/pivotTables/table.xml", "pivotCacheDefinition", CACHE)

    def test_pivot_tables(self) -> None:
        for source in 'ref="A1:B4" sheet="Data"', 'name="People"':
            self.save_pivot(source)
            said = self.recode(NAMES, manual("pay", {"52000": "50000"}), replace={"columns": {"pay": "wage"}})
            self.assertIn("pivot tables", said)
            self.assert_gone("quill|rook|52000|records")
            self.assertRegex(self.part(CACHE), 'refreshOnLoad="1".*"Eve".*name="wage".*"41000"')
            self.assertEqual(len(set(re.findall(' v="(.*?)"', self.part(CACHE)))), 6)
            self.assertEqual(re.findall('r="([AB].)"[^>]*><v>', self.part("xl/worksheets/sheet2.xml")), ["A1", "A7"])

    def test_a_pivot_table_that_is_filtered_by_old_values(self) -> None:
        for only_some in '<pivotField><item x="2" h="1"/></pivotField>', '<pageField fld="0" item="1"/>':
            self.save_pivot('name="People"')
            self.edit("xl/pivotTables/table.xml", "</pivotTableDefinition>", only_some + "</pivotTableDefinition>")
            self.assert_refused("Pivot!A3: this pivot table.*Clear that filter", NAMES)
            self.recode(manual("pay", {"7": "8"}))
            self.result.unlink()

    def test_a_pivot_table_that_no_change_reaches(self) -> None:
        self.save_pivot('name="People"')
        self.assertNotIn("pivot", self.recode({**NAMES, "output": "add"}))
        for name in CACHE, RECORDS, "xl/worksheets/sheet2.xml":
            self.assertEqual(read_parts(self.result)[name], read_parts(self.data)[name])

    def test_what_people_wrote_stops_the_run(self) -> None:
        cases: dict[str, Callable[[Any], object]] = {
            r"a comment.*Data!A2, xl/comm": lambda book: setattr(book.active["A2"], "comment", Comment("ask bob rook.", "x")),
            r"a formula \(Sheet!A1": lambda book: book.create_sheet().append(['=COUNTIF(Data!A:A,"Bob Rook")']),
            r"a formula \(Data!B4": lambda book: book.active.cell(4, 2, '=IF(A3="Bob Rook",1)'),
            r"a validation rule \(Data!A2:A4": lambda book: book.active.add_data_validation(
                DataValidation(type="list", formula1='"Eve,Bob Rook"', sqref="A2:A4")),
            "a conditional format": lambda book: book.active.conditional_formatting.add(
                "A2:A4", FormulaRule(formula=['A2="Bob Rook"'])),
            r"a link \(Data, xl/": lambda book: setattr(book.active["B3"], "hyperlink", "https://example.org/BobRook"),
            "a page header": lambda book: setattr(book.active.oddHeader.center, "text", "Bob Rook"),
            "the name of a sheet": lambda book: book.create_sheet("Pay of Bob Rook"),
            "the document’s properties": lambda book: setattr(book.properties, "creator", "Bob Rook"),
        }
        for place, write in cases.items():
            with self.subTest(place=place):
                book = make_book(PEOPLE)
                write(book)
                book.save(self.data)
                self.assert_refused(f"(?i)“bob ?rook” is replaced.* stay in {place}.*“allow_old_values”", NAMES)
                self.recode(NAMES, write={"allow_old_values": True})
                book.create_sheet("Codes").append(["Bob Rook"])
                book.save(self.data)
                self.recode(NAMES)
                self.result.unlink()

    def test_data_kept_from_elsewhere_stops_the_run(self) -> None:
        for kind, content in ("externalLink", "<link><cell><v>Bob Rook</v></cell></link>"), ("powerPivotData", "?"):
            make_book(PEOPLE).save(self.data)
            self.relate("xl/workbook.xml", kind, "xl/kept.xml", content)
            self.assert_refused("xl/kept.xml.*“allow_old_values”", NAMES)

    def test_codes_and_answers_do_not(self) -> None:
        for old, new in ("DE", "Germany"), ("yes", "1"):
            for formula, items, place in (f'=COUNTIF(Data!A:A,"{old}")', "", "formula"), ("", old, "validation rule"):
                book = make_book([["v"], [old]])
                book.active["A1"].comment = Comment(f"{old} or not", "x")
                book.active.add_data_validation(DataValidation(type="list", formula1=f'"other,{items}"', sqref="A2"))
                book.create_sheet().append([formula])
                book.save(self.data)
                self.assertRegex(self.recode(manual("v", {old: new})), f"“{old}” is replaced.* a {place} .*names it")
                self.assertEqual(self.values()[1:], [(new,)])
                book.create_sheet("Codes").append([old, new])
                book.save(self.data)
                self.assertNotIn("names it", self.recode(manual("v", {old: new})))

    def test_a_likeness_by_chance_does_not(self) -> None:
        book = make_book([["v"], ["de"], ["rook"], [2024], ["openpyxl user"], ["Excel"], ["Standard"]])
        book.create_sheet("Standard rates")
        book.active["A2"].comment = Comment("de Brook, rookie of 2024", "x")
        book.save(self.data)
        self.relate("", "custom-properties", "docProps/label.xml", '<Properties><property name="MSIP_Label_1_Method">'
                    "<lpwstr>Standard</lpwstr></property></Properties>")
        self.recode(manual("v", {"x": "y"}, other="value", other_value="gone"))
        self.assertEqual(self.values()[1:], [("gone",)] * 6)


if __name__ == "__main__":
    unittest.main()
