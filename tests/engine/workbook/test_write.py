"""What is written, as openpyxl reads it."""

import unittest
import zipfile
from datetime import datetime, time
from itertools import cycle

import openpyxl
from books import SHEET, BookTest, Keys, make_book, manual, read_parts, write_parts
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.table import Table

ORDERS: list[list[object]] = [["tree", "qty"], ["oak", 1], ["fir", 2], ["oak", 3]]
OAK = manual("tree", {"oak": "broadleaf"})
AWKWARD = ["=1+1", " a ", "<r>&</r>", "a\x01b", "_x0041_", "a\r\nb", "_x0041\x01", "\uffff🌳"]


class NewWorkbook(BookTest):
    def write_csv(self, text: str) -> None:
        self.data = self.folder / "data.csv"
        self.data.write_bytes(text.encode())

    def test_types(self) -> None:
        self.write_csv("id,n,day,ok\n007,1.50,2024-04-01,true\n"
                       "1E5,1234567890123456,2024-04-01 13:30:00,false\n"
                       "=A1,n/a,1850-01-01,\n,-0.000000000000000000012,2024-04-01T13:30:00+02:00,\n")
        self.recode(read={"types": {"n": "real", "day": "date", "ok": "boolean"}})
        self.assertEqual(self.values(), [
            ("id", "n", "day", "ok"), ("007", 1.5, datetime(2024, 4, 1), True),
            ("1E5", "1234567890123456", datetime(2024, 4, 1, 13, 30), False),
            ("=A1", "n/a", "1850-01-01", None),
            (None, "-0.000000000000000000012", "2024-04-01T13:30:00+02:00", None)])
        sheet = self.written().active
        self.assertEqual((sheet["A4"].data_type, sheet.freeze_panes), ("s", "A2"))
        self.assertEqual([sheet["A1"].font.b, sheet["A2"].font.b], [True, False])

    def test_times_of_day(self) -> None:
        self.write_csv("at\n2:30 PM\n0:00\n24:00\n2024-04-01 07:20\n")
        self.recode(read={"types": {"at": "time"}})
        self.assertEqual([row[0] for row in self.values()[1:]],
                         [time(14, 30), time(0), "24:00", datetime(2024, 4, 1, 7, 20)])

    def test_text_stays_as_it_is(self) -> None:
        self.write_csv("v\n" + "".join(f'"{text}"\n' for text in AWKWARD))
        self.recode()
        self.assertEqual([unescape(str(row[0])) for row in self.values()[1:]], AWKWARD)

    def test_lines_that_are_no_records(self) -> None:
        self.write_ods("".join(f"<table-row><table-cell><p>{text}</p></table-cell></table-row>"
                               for text in ["tree", "name", "oak", "fir", "oak"]))
        self.recode(OAK, read={"under_header_starts": "name", "footer_starts": "oak", "under_header": 1, "footer": 1})
        self.assertEqual([row[0] for row in self.values()], ["tree", "name", "broadleaf", "fir", "oak"])

    def test_a_folder_of_workbooks(self) -> None:
        rows: list[list[object]] = [["tree", "id", "n", "day", "ok", "zip"],
                                    ["oak", "12", -1.5, datetime(2024, 4, 1, 13, 30), True, 731]]
        book = make_book(rows)
        book.active["F2"].number_format = "00000"
        self.data = self.folder / "months"
        self.data.mkdir()
        for month in ("1", "2"):
            book.save(self.data / f"{month}.xlsx")
        self.recode(OAK, read={"pattern": "*.xlsx"})
        self.assertEqual(self.values()[1:], [("broadleaf", *rows[1][1:5], "00731")] * 2)

    def test_a_day_number_keeps_its_time(self) -> None:
        for decimal in ".,":
            self.write_csv(f"id;day\na;45400{decimal}5\nb;45400\nc;45400{decimal}0\n")
            self.recode(read={"types": {"day": "date"}, "serial_dates": True, "decimal": decimal})
            self.assertEqual([row[1] for row in self.values()[1:]],
                             [datetime(2024, 4, 18, 12), datetime(2024, 4, 18), datetime(2024, 4, 18)])
            self.assertEqual([cell.number_format for cell in self.written().active["B"][1:]],
                             ["yyyy-mm-dd hh:mm:ss", "yyyy-mm-dd", "yyyy-mm-dd"])

    def test_two_currencies_in_a_column(self) -> None:
        self.write_csv("net,fee,price\n$1,€1,$5\n$2,2,6\n3,€3,7 €\n")
        self.assert_refused("“price” has amounts in [$], and “7 €” is in another.*“types”",
                            read={"types": {"net": "real", "fee": "real", "price": "integer"}})
        self.recode(read={"types": {"net": "real", "price": "text"}})
        self.assertEqual(self.values()[3], (3, "€3", "7 €"))

    def test_currencies_that_only_a_format_shows(self) -> None:
        formats = {'"$"#,##0.00': "$", "#,##0.00 [$€-407]": "€", '[$-409]0.0': "", '0" CHF"': "CHF", '"R$" 0': "R$"}
        book = make_book([["price"], *([n] for n in range(30_000))])
        for cell, code in zip(book.active["A"][1:], cycle(formats)):
            cell.number_format = code
        self.data = self.folder / "months"
        self.data.mkdir()
        book.save(self.data / "1.xlsx")
        make_book([["price"], [1]]).save(self.data / "2.xlsx")
        self.recode(read={"pattern": "*.xlsx"})
        shown = [f"[${sign}]#,##0.00######" if sign else "General" for sign in formats.values()]
        self.assertEqual([cell.number_format for cell in self.written().active["A"][1:]], [*shown * 6000, "General"])

        self.data = self.folder / "data.ods"
        self.write_ods("<table-row><table-cell><p>price</p></table-cell></table-row><table-row><table-cell "
                       "xmlns:o='o' o:value-type='currency' o:currency='EUR' o:value='5'/></table-row>")
        self.recode()
        self.assertEqual((self.values()[1], self.written().active["A2"].number_format[:6]), ((5,), "[$EUR]"))

    def test_zeros_and_times_are_kept(self) -> None:
        self.write_csv("zip,at\n02134,2024-04-01 1:30 PM\n5,2024-04-01 9:05\n0,2024-04-01 09:05:00.25\n")
        self.recode(manual("zip", {"5": "007"}), read={"types": {"zip": "integer", "at": "date"}})
        self.assertEqual([row[1] for row in self.values()[1:]],
                         [datetime(2024, 4, 1, 13, 30), datetime(2024, 4, 1, 9, 5), "2024-04-01 09:05:00.25"])
        self.assertEqual(self.values()[2][0], "007")
        self.recode(read={"types": {"zip": "integer"}})
        self.assertEqual([(cell.value, cell.number_format) for cell in self.written().active["A"][1:]],
                         [(2134, "00000"), (5, "General"), (0, "General")])

    def test_day_numbers_from_1904(self) -> None:
        self.data = self.folder / "months"
        self.data.mkdir()
        book = make_book([["day"], [43921]])
        book.save(self.data / "3.xlsx")
        book.epoch = CALENDAR_MAC_1904
        for month in "12":
            book.save(self.data / f"{month}.xlsx")
        read = {"pattern": "*.xlsx", "types": {"day": "date"}, "serial_dates": True}
        self.assert_refused("1.xlsx and 3.xlsx count their days from different years", read=read)
        (self.data / "3.xlsx").unlink()
        self.recode(read=read)
        self.assertEqual(self.values()[1:], [(datetime(2024, 4, 1),)] * 2)

        self.data = self.folder / "data.ods"
        self.write_ods("".join(f"<table-row><table-cell><p>{text}</p></table-cell></table-row>"
                               for text in ["day", "43921"]))
        self.edit("content.xml", "<spreadsheet>", "<spreadsheet><settings><null-date date-value='1904-01-01'/></settings>")
        self.recode(read=read)
        self.assertEqual(self.values()[1], (datetime(2024, 4, 1),))

    def test_log_of_changes(self) -> None:
        self.write_csv("tree\nfir\noak\n")
        self.recode(OAK, options=["--changes", "log.xlsx"])
        log = list(openpyxl.load_workbook(self.folder / "log.xlsx").worksheets[0].values)
        self.assertEqual(len(log), 2)
        self.assertLessEqual({"oak", "broadleaf"}, set(log[1]))

    def test_named_for_macros(self) -> None:
        self.write_csv("tree\noak\n")
        self.result = self.folder / "result.xlsm"
        self.recode(OAK)
        self.assertIn(b"macroEnabled", read_parts(self.result)["[Content_Types].xml"])
        self.assertEqual(self.values(), [("tree",), ("broadleaf",)])

    def test_more_than_a_sheet_holds(self) -> None:
        self.write_csv("v\nok\n" + "🌳" * 16_384 + "\n")
        self.assert_refused("A3.*32,767")
        self.write_csv("v\na\n" + "\n" * 1_048_574 + "z\n")
        self.assert_refused("1,048,576 rows")


class Copy(BookTest):
    def test_padded_results_are_text(self) -> None:
        make_book([["zip", "id"], [42, 1], [26035, 2], ["n/a", 3], [1.5, 4]]).save(self.data)
        expected = [("00042", 1), ("26035", 2), ("n/a", 3), (1.5, 4)]
        self.assertNotIn("Warning", self.recode({"name": "zip", "pad_zeros": 5}))
        self.assertEqual(self.values()[1:], expected)

        # And so in a new workbook.
        self.recode({"name": "zip", "pad_zeros": 5}, read={"path": ".", "pattern": "data.xlsx"},
                    write={"path": "result.xlsx"})
        self.assertEqual(self.values()[1:], expected)

    def test_only_the_recoded_cells_differ(self) -> None:
        book = make_book([["Orders"], [], *ORDERS])
        sheet = book.active
        sheet["A4"].font = Font(italic=True)
        sheet["A4"].comment = Comment("old tree", "test")
        sheet.column_dimensions["A"].width = 33
        sheet.add_table(Table(displayName="Orders", ref="A3:B6"))
        chart = BarChart()
        chart.add_data(Reference(sheet, 2, 3, 2, 6))
        sheet.add_chart(chart, "E2")
        book.create_sheet("Other")["A1"] = "oak"
        book.save(self.data)
        self.recode(OAK)

        before, after = read_parts(self.data), read_parts(self.result)
        self.assertEqual(list(before), list(after))
        self.assertEqual([name for name in before if before[name] != after[name]], [SHEET])
        self.assertEqual([row[0] for row in self.values()],
                         ["Orders", None, "tree", "broadleaf", "fir", "broadleaf"])
        sheet = self.written().active
        self.assertEqual((sheet["A4"].font.i, sheet["A4"].comment.text), (True, "old tree"))
        self.assertEqual(sheet.column_dimensions["A"].width, 33)
        with zipfile.ZipFile(self.result) as archive:
            self.assertLessEqual(max(part.extract_version for part in archive.infolist()), 20)

    def test_a_shared_string_is_left_to_its_other_cells(self) -> None:
        make_book([["tree", "was"], ["oak", "oak"]]).save(self.data)
        self.share()
        self.recode(OAK)
        self.assertEqual(self.values()[1], ("broadleaf", "oak"))

    def test_nothing_to_change(self) -> None:
        make_book(ORDERS).save(self.data)
        self.recode(manual("tree", {"elm": "broadleaf"}))
        self.assertEqual(self.result.read_bytes(), self.data.read_bytes())

    def test_many_rows(self) -> None:
        make_book([ORDERS[0], *(["oak" if n % 3 else "fir", n] for n in range(30_000))]).save(self.data)
        self.recode(OAK)
        self.assertEqual(self.values()[1:], [("broadleaf" if n % 3 else "fir", n) for n in range(30_000)])

    def test_added_columns_go_to_the_right(self) -> None:
        book = make_book(ORDERS)
        book.active["B1"].font = Font(bold=True)
        book.active.add_table(Table(displayName="Orders", ref="A1:B4"))
        book.save(self.data)
        self.recode({**OAK, "output": "add", "output_name": "kind <&>", "flag": True})
        rows = list(openpyxl.load_workbook(self.result, read_only=True).worksheets[0].values)
        self.assertEqual(rows[:3], [("tree", "qty", "kind <&>", "tree_Replaced"),
                                    ("oak", 1, "broadleaf", True), ("fir", 2, "fir", False)])
        sheet = self.written().active
        table = sheet.tables["Orders"]
        self.assertEqual((table.ref, table.autoFilter.ref), ("A1:D4", "A1:D4"))
        self.assertEqual(tuple(table.column_names), rows[0])
        self.assertTrue(sheet["D1"].font.b)

    def test_an_added_column_keeps_unmatched_values(self) -> None:
        kept = [1.5, datetime(2024, 1, 2), datetime(2024, 1, 2, 13, 30), True, "fir"]
        book = make_book([["n", "v"], *([7, value] for value in [*kept, "oak"])])
        (self.folder / "months").mkdir()
        for name in "data.xlsx", "months/1.xlsx", "months/2.xlsx":
            book.save(self.folder / name)
        for source in "data.xlsx", "months":
            for new_type, seven in ("text", "7"), ("integer", 7):
                with self.subTest(source=source, new_type=new_type):
                    self.data = self.folder / source
                    self.recode(manual("v", {"oak": "7"}, output="add", new_type=new_type),
                                read={"pattern": "*.xlsx"})
                    self.assertEqual([repr(row[2]) for row in self.values()[1:7]],
                                     [repr(value) for value in [*kept, seven]])

    def test_renamed_and_left_out(self) -> None:
        book = make_book(ORDERS)
        book.active.add_table(Table(displayName="Orders", ref="A1:B4"))
        book.save(self.data)
        self.assert_refused("“qty” cannot be left out", OAK, replace={"columns": {"qty": ""}})
        self.recode(OAK, replace={"columns": {"qty": "pieces"}})
        self.assertEqual(self.values()[0], ("tree", "pieces"))
        self.assertEqual(self.written().active.tables["Orders"].column_names, ["tree", "pieces"])

        self.result.unlink()
        book.create_sheet("Sums")["A1"] = "=SUM(Orders[qty])"
        book.save(self.data)
        self.assert_refused("table “Orders”", OAK, replace={"columns": {"qty": "pieces"}})

    def test_new_values_have_their_type(self) -> None:
        book = make_book([["a", "b", "c", "d"], ["x", "x", datetime(2020, 1, 1), 5]])
        book.epoch = CALENDAR_MAC_1904
        book.active["A2"].number_format = "@"
        book.active["B2"].font = Font(italic=True)
        book.save(self.data)
        self.recode(manual("a", {"x": "1.50"}, new_type="real"),
                    manual("b", {"x": "2024-04-01"}, new_type="date"),
                    manual("c", {"2020-01-01": "7"}, new_type="integer"), manual("d", {"5": "007"}))
        self.assertEqual(self.values()[1], (1.5, datetime(2024, 4, 1), 7, "007"))
        sheet = self.written().active
        self.assertEqual((sheet["A2"].number_format, sheet["B2"].font.i), ("General", True))

    def test_times_meet_a_sheet_of_bounds(self) -> None:
        make_book([["at"], [time(21, 59, 30)], ["3:00"], [time(5, 59, 59)],
                   [datetime(2024, 4, 1)]]).save(self.data)
        make_book([["low", "high", "starts"], [time(6), time(21, 59), time(6)],
                   [time(22), time(5, 59), time(22)]]).save(self.folder / "shifts.xlsx")
        done = self.run_nodes([
            {"id": "data", "type": "read", "path": self.data.name, "types": {"at": "time"}},
            {"id": "shifts", "type": "read", "path": "shifts.xlsx"},
            {"id": "recode", "type": "replace", "input": "data",
             "tables": [{"input": "shifts", "usage": {"low": "low", "high": "high", "starts": "replace"}}],
             "fields": [{"name": "at", "method": "table", "table": 1, "match": "range"}]},
            {"id": "result", "type": "write", "input": "recode", "path": self.result.name}])
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.values()[1:], [(time(6),), (time(22),), (time(22),), (time(22),)])

    def test_a_value_keeps_its_kind(self) -> None:
        cases: list[tuple[object, str, str, object]] = [
            (1, "1", "20", 20), (2, "2", "-0.5", -0.5), (3, "3", "02134", "02134"), (4, "4", "n/a", "n/a"),
            (5, "5", "1E5", "1E5"), (6, "6", "+49", "+49"), (7, "7", "1234567890123456", "1234567890123456"),
            ("8", "8", "9", "9"), (True, "TRUE", "false", False), (731, "00731", "12", 12),
            (datetime(2020, 1, 1), "2020-01-01", "2024-04-01", datetime(2024, 4, 1)),
            (datetime(2020, 1, 2), "2020-01-02", "2020", "2020")]
        book = make_book([["v"], *([case[0]] for case in cases)])
        book.active["A11"].number_format = "00000"
        book.save(self.data)
        rules = {old: new for _, old, new, _ in cases}
        for output in "add", "replace":
            self.recode(manual("v", rules, output=output))
            self.assertEqual([repr(row[-1]) for row in self.values()[1:]], [repr(case[3]) for case in cases])
        self.assertEqual(self.written().active["A11"].number_format, "General")
        self.recode(manual("v", rules, new_type="text"))
        self.assertEqual([row[0] for row in self.values()[1:]], list(rules.values()))
        self.recode(manual("v", {"1": "2.5", "2": "2,5", "3": "2.500"}), read={"decimal": ",", "thousands": "."})
        self.assertEqual([row[0] for row in self.values()[1:4]], [2.5, 2.5, "2.500"])

    def test_text_stays_as_it_is(self) -> None:
        make_book([["v"], *([f"n{n}"] for n in range(len(AWKWARD)))]).save(self.data)
        self.recode(manual("v", {f"n{n}": text for n, text in enumerate(AWKWARD)}))
        self.assertEqual([unescape(str(row[0])) for row in self.values()[1:]], AWKWARD)
        self.assertEqual(self.written().active["A2"].data_type, "s")

    def test_cells_and_rows_that_are_not_stored(self) -> None:
        make_book(ORDERS).save(self.data)
        write_parts(self.data, {**read_parts(self.data), SHEET: b"""
            <x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:sheetData>
            <x:row><x:c t="str"><x:v>tree</x:v></x:c><x:c t="str"><x:v>qty</x:v></x:c></x:row>
            <x:row r="3" ht="20"/><x:row><x:c r="B4"><x:v>1</x:v></x:c></x:row>
            <x:row><x:c t="str"><x:v>oak</x:v></x:c><x:c><x:v>2</x:v></x:c></x:row>
            </x:sheetData></x:worksheet>""".strip()})
        self.recode(manual("tree", {"oak": ""}, other="value", other_value="none"),
                    read={"blank_rows": "keep"})
        self.assertEqual(self.values()[1:], [("none", None), ("none", None), ("none", 1), (None, 2)])

    def test_merged_ranges(self) -> None:
        book = make_book([["tree", "day"], ["oak", "2024-01-01"], [None, "2025-01-01"]])
        book.active.merge_cells("A2:A3")
        book.save(self.data)
        self.assert_refused("Data!A3.*merged range", {
            "name": "tree", "method": "manual", "date_field": "day",
            "rules": [{"value": "oak", "valid_until": "2024-06-30", "replace": "young"}]},
            read={"types": {"day": "date"}})
        self.recode(OAK)
        self.assertEqual([row[0] for row in self.values()], ["tree", "broadleaf", None])

    def test_a_range_merged_sideways(self) -> None:
        book = make_book([["tree", "was"], ["oak", None]])
        book.active.merge_cells("A2:B2")
        book.save(self.data)
        other = {**OAK, "name": "was"}
        self.assert_refused("Data!A2.*different results", OAK)
        self.assert_refused("Data!B2.*different results", other)
        self.recode(OAK, other)
        self.assertEqual(self.values()[1], ("broadleaf", None))

    def test_a_merged_range_that_reaches_into_what_is_set_aside(self) -> None:
        cases: list[tuple[Keys, list[list[object]], str]] = [
            ({"footer": 1}, [["a", "oak"], ["b", None], ["Total", None]], "B3"),
            ({"comment": "#"}, [["a", "oak"], ["b", None], ["# c", None], ["d", "fir"]], "B3"),
            ({"comment": "#"}, [["a", "oak"], ["# b", None], ["c", None]], "B2"),
            ({"under_header": 1, "under_header_starts": "unit"}, [["unit", "oak"], ["b", None], ["c", None]], "B3")]
        for read, rows, cell in cases:
            with self.subTest(read=read, cell=cell):
                book = make_book([["id", "tree"], *rows])
                book.active.merge_cells("B2:B4")
                book.save(self.data)
                self.assert_refused(f"Data!{cell}: this merged range.*no record", OAK, read=read)
                for field in manual("tree", {"fir": "conifer"}), {**OAK, "output": "add"}:
                    self.recode(field, read=read)
                    self.assertEqual(self.values()[1][1], "oak")
                self.result.unlink()

    def test_a_merged_range_that_ends_above_the_footer(self) -> None:
        book = make_book([["tree", "qty"], ["oak", 1], [None, 2], ["Total", 3]])
        book.active.merge_cells("A2:A3")
        book.save(self.data)
        self.recode(OAK, read={"footer": 1})
        self.assertEqual([row[0] for row in self.values()], ["tree", "broadleaf", None, "Total"])

    def test_a_late_cell_outside_the_table(self) -> None:
        book = make_book([ORDERS[0], *[ORDERS[1]] * 1000, ["oak", 2, "late"]])
        book.save(self.data)
        self.assert_refused("Data!C1002: .*outside the table. Give its column a name in the header", OAK)
        book.active["C1"] = "note"
        book.save(self.data)
        self.recode(OAK)
        self.assertEqual(self.values()[-1], ("broadleaf", 2, "late"))

    def test_a_sheet_of_macros(self) -> None:
        for kind in "xlMacrosheet", "xlIntlMacrosheet":
            make_book(ORDERS).save(self.data)
            self.relate("xl/workbook.xml", kind, "xl/macrosheets/sheet1.xml", "<macrosheet/>")
            self.assertIn("values alone", self.recode(OAK))
            self.assertNotIn("macrosheet", self.part("[Content_Types].xml"))

    def test_macros(self) -> None:
        make_book(ORDERS).save(self.data)
        self.edit("xl/_rels/workbook.xml.rels", "</Relationships>",
                  '<Relationship Id="m" Target="vbaProject.bin" Type="http://schemas.microsoft.com/'
                  'office/2006/relationships/vbaProject"/></Relationships>')
        write_parts(self.data, {**read_parts(self.data), "xl/vbaProject.bin": b"macros"})
        self.assertIn("values alone", self.recode(OAK))
        self.assertNotIn("xl/vbaProject.bin", read_parts(self.result))
        self.result = self.folder / "result.xlsm"
        self.recode(OAK)
        self.assertEqual(read_parts(self.result)["xl/vbaProject.bin"], b"macros")


if __name__ == "__main__":
    unittest.main()
