#!/usr/bin/env python3
"""Measure crosswalk-cli on the orders as a workbook, beside Polars with fastexcel and xlsxwriter.

Run it with a Python that has those three.
"""

import argparse
import os
import shutil
import sys
import zipfile
from pathlib import Path

import make_data
import polars as pl
from run import HERE, Bench, Command, print_header, print_row

NUMBERS = {"day": pl.Date, "amount": pl.Float64, "qty": pl.Int64}


def make_workbook(rows: int) -> Path:
    """The orders as Excel saves them: shared strings, and numbers and dates as such."""
    book = Path(f"orders-{rows}.xlsx")
    if not book.exists():
        make_data.main(Path(), rows)
        pl.read_csv("orders.csv", infer_schema=False).cast(NUMBERS).write_excel(book)  # type: ignore[arg-type]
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


def read_back(path: str) -> pl.DataFrame:
    if path.endswith(".csv"):
        return pl.read_csv(path, infer_schema=False).cast(NUMBERS)  # type: ignore[arg-type]
    return pl.read_excel(path, engine="calamine")


def ours(bench: Bench, book: Path, result: str) -> Command:
    return bench.ours("exact", "--set", f"orders={book}", "--set", f"result={result}")


def measure_strings(book: Path) -> str:
    with zipfile.ZipFile(book) as archive:
        return f"{archive.getinfo('xl/sharedStrings.xml').file_size / 2 ** 20:.0f} MiB"


def against_peer(bench: Bench) -> None:
    book = make_workbook(bench.rows)
    print_header(f"{bench.rows:,} rows", "Crosswalk", "Polars", "Times as fast")
    for title, suffix in [("Workbook to CSV", "csv"), ("Workbook to workbook", "xlsx")]:
        mine, peer = bench.measure(ours(bench, book, f"ours.{suffix}"),
                                   [sys.executable, HERE / "workbooks.py", ".", "--peer", book,
                                    f"theirs.{suffix}"])
        if not read_back(f"ours.{suffix}").equals(read_back(f"theirs.{suffix}")):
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
