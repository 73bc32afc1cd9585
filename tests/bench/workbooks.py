#!/usr/bin/env python3
"""Measure crosswalk-cli on the orders as a workbook, beside Polars with fastexcel and xlsxwriter.

Run it with a Python that has those three.
"""

import argparse
import io
import os
import shutil
import sys
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from string import ascii_uppercase
from xml.sax.saxutils import escape

import make_data
import polars as pl
import xlsxwriter
from run import HERE, Bench, Command, print_header, print_row

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


def read_table(path: str) -> pl.DataFrame:
    if path.endswith(".xlsx"):
        return pl.read_excel(path, engine="calamine")
    return pl.read_csv(path, infer_schema=False,
                       schema_overrides={"day": pl.Date, "amount": pl.Float64, "qty": pl.Int64})


def spell_rows(orders: pl.DataFrame, strings: dict[str, int]) -> Iterator[str]:
    cells = orders.with_columns(pl.col("day").cast(pl.Int32) + 25569).iter_rows()
    for number, row in enumerate(chain([tuple(orders.columns)], cells), 1):
        yield f'<row r="{number}" spans="1:10">'
        for letter, name, value in zip(ascii_uppercase, orders.columns, row):
            if isinstance(value, str):
                yield f'<c r="{letter}{number}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
            elif value is not None:
                style = ' s="1"' if name == "day" else ""
                yield f'<c r="{letter}{number}"{style}><v>{value:.17g}</v></c>'
        yield "</row>"


def write_part(archive: zipfile.ZipFile, name: str, pieces: Iterable[str]) -> None:
    with io.TextIOWrapper(archive.open(name, "w"), encoding="utf-8") as part:
        part.writelines(pieces)


def make_workbook(rows: int) -> Path:
    """The orders as Excel saves them: shared strings, dates as days and amounts to 17 digits.

    xlsxwriter makes only the small parts, since it needs gigabytes for a million rows.
    """
    book = Path(f"orders-{rows}.xlsx")
    if book.exists():
        return book
    make_data.main(Path(), rows)
    frame = io.BytesIO()
    with xlsxwriter.Workbook(frame) as small:
        small.add_worksheet().write("A1", "text", small.add_format({"num_format": 14}))
    strings: dict[str, int] = {}
    with zipfile.ZipFile(frame) as parts, zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in parts.namelist():
            if name not in (SHEET, STRINGS):
                archive.writestr(name, parts.read(name))
        write_part(archive, SHEET, chain(
            [f'<worksheet xmlns="{MAIN}"><dimension ref="A1:J{rows + 1}"/><sheetData>'],
            spell_rows(read_table("orders.csv"), strings), ["</sheetData></worksheet>"]))
        write_part(archive, STRINGS, chain(
            [f'<sst xmlns="{MAIN}" uniqueCount="{len(strings)}">'],
            (f"<si><t>{escape(text)}</t></si>" for text in strings), ["</sst>"]))
    return book


def run_peer(book: str, result: str) -> None:
    rules = pl.read_csv("exact.csv", infer_schema=False)
    orders = pl.read_excel(book, engine="calamine").with_columns(
        pl.col("customer").str.to_lowercase().replace_strict(
            rules["name"], rules["code"], default=pl.col("customer")))
    if result.endswith(".csv"):
        orders.write_csv(result)
    else:
        orders.write_excel(result)


def ours(bench: Bench, book: Path, result: str) -> Command:
    return bench.ours("exact", "--set", f"orders={book}", "--set", f"result={result}")


def measure_strings(book: Path) -> str:
    with zipfile.ZipFile(book) as archive:
        return f"{archive.getinfo(STRINGS).file_size / 2 ** 20:.0f} MiB"


def against_peer(bench: Bench) -> None:
    book = make_workbook(bench.rows)
    print_header(f"{bench.rows:,} rows", "Crosswalk", "Polars", "Times as fast")
    for title, suffix in [("Workbook to CSV", "csv"), ("Workbook to workbook", "xlsx")]:
        mine, peer = bench.measure(ours(bench, book, f"ours.{suffix}"),
                                   [sys.executable, HERE / "workbooks.py", ".", "--peer", book,
                                    f"theirs.{suffix}"])
        if not read_table(f"ours.{suffix}").equals(read_table(f"theirs.{suffix}")):
            sys.exit(f"{title}: the result differs from that of Polars")
        print_row(title, mine, peer, f"{peer.seconds / mine.seconds:.1f}")
    print("\nBoth results have the cells of Polars' own.")


def more_rows(bench: Bench, times: int) -> None:
    print_header("Rows", "Shared strings, unpacked", "To CSV", "To a workbook")
    for rows in (bench.rows, times * bench.rows):
        book = make_workbook(rows)
        figures = bench.measure(ours(bench, book, "ours.csv"), ours(bench, book, "ours.xlsx"))
        print_row(f"{rows:,}", measure_strings(book), *figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the data is made, and kept")
    parser.add_argument("--program", type=Path, default=HERE / "../../build/src/cli/crosswalk-cli")
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--times", type=int, default=5, help="how many times as many rows to try too")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        run_peer(*arguments.peer)
        return

    bench = Bench(arguments.program.resolve(), arguments.repeats, arguments.rows)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(arguments.folder)
    shutil.copy(HERE / "exact.crosswalk", ".")
    against_peer(bench)
    if arguments.times > 1:
        more_rows(bench, arguments.times)


if __name__ == "__main__":
    main()
