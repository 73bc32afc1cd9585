"""SQLite and PostgreSQL as data, tables and outputs, through crosswalk-cli."""

import contextlib
import csv
import io
import json
import os
import signal
import socket
import sqlite3
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import quote

from postgres_server import PASSWORD, PostgresServer

CLI = os.environ["CROSSWALK_CLI"]
CASES = Path(__file__).resolve().parents[2] / "cases"
VALUE_KEYS = set("id type path types decimal thousands date_order first_year serial_dates language".split())
UPPER = {"name": "v", "method": "manual", "rules": [{"value": "a", "replace": "A"}, {"value": "gone"}]}
APPEND = {"table": "result", "mode": "append"}
GERMAN = {"decimal": ",", "thousands": ".", "date_order": "dmy"}
AWKWARD = """x"); DROP TABLE kept; --'\\ %s $1"""


def name(text):
    return '"' + text.replace('"', '""') + '"'


def literal(text):
    return "NULL" if text is None else "'" + text.replace("'", "''") + "'"


def read_clean_csv(path):
    """None unless the file is just a header over rows of its width, with nothing to interpret."""
    try:
        rows = list(csv.reader(io.StringIO(path.read_bytes().decode(), newline=""), strict=True))
    except (OSError, ValueError, csv.Error):
        return None
    clean = rows and all(len(row) == len(rows[0]) and any(row) for row in rows) and all(
        cell.isprintable() and cell == cell.strip() and cell and ";" not in cell for cell in rows[0])
    return rows if clean and len({cell.lower() for cell in rows[0]}) == len(rows[0]) else None


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


class Both(unittest.TestCase):
    """What holds for either database. A subclass gives these:"""

    path: str
    sql: Any
    rows: Any
    texts: Any
    is_being_written: Any

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.tables = []

    def fill(self, table, header, rows):
        values = ", ".join("(" + ", ".join(map(literal, row)) + ")" for row in rows)
        self.sql(f"DROP TABLE IF EXISTS {name(table)};"
                 f"CREATE TABLE {name(table)} ({', '.join(name(column) + ' text' for column in header)});"
                 + (f"INSERT INTO {name(table)} VALUES {values};" if rows else ""))

    def save(self, read, write, *fields):
        """`write` may be a list of several."""
        writes = write if isinstance(write, list) else [write]
        ports = [{"input": node["id"], "usage": {"value": "value", "replace": "replace", "info": "info"}} for node in self.tables]
        (self.folder / "project.crosswalk").write_text(json.dumps({"format": 1, "nodes": [
            {"id": "in", "type": "read", "path": self.path} | read, *self.tables,
            {"id": "recode", "type": "replace", "input": "in", "fields": fields, "tables": ports},
            *({"id": f"out{n or ''}", "type": "write", "input": "recode", "path": self.path} | keys
              for n, keys in enumerate(writes))]}))

    def cli(self, command="run", *options, **env):
        return subprocess.run([CLI, command, "project.crosswalk", *options], cwd=self.folder,
                              capture_output=True, text=True, env=os.environ | env)

    def runs(self, read, write, *fields):
        self.save(read, write, *fields)
        done = self.cli()
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def fails(self, words, read, write, *fields, command="run"):
        self.save(read, write, *fields)
        done = self.cli(command)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stderr, rf"\AError: .*{words}.*\n\Z")

    def data_file(self, text):
        (self.folder / "data.csv").write_text(text)
        return {"path": "data.csv"}

    def table_file(self, rows, **keys):
        """Returns a field that uses it."""
        (self.folder / "table.csv").write_text("value;replace;info\n" + rows)
        self.tables = [{"id": "table", "type": "read", "path": "table.csv", "delimiter": ";"} | keys]
        return {"name": "v", "method": "table", "table": 1}

    def append_cells(self, kind, cells, keys):
        """The read and the write that add `cells` to an empty column of that kind."""
        self.sql(f"DROP TABLE IF EXISTS result; CREATE TABLE result (v {kind});")
        text = "".join('"' + cell.replace('"', '""') + '"\n' for cell in ["v", *cells])
        return self.data_file(text) | {"delimiter": ";"} | keys, APPEND

    def check_exact(self, kind, kept, refused, words, **keys):
        """Each cell of `kept` must arrive as its value there, and each of `refused` must stop the run."""
        with self.subTest(kind):
            self.runs(*self.append_cells(kind, kept, keys))
            self.assertEqual(self.texts("result"), list(kept.values()))
        for cell in refused:
            with self.subTest(kind, cell=cell):
                self.fails(f"line 2: .*({words})", *self.append_cells(kind, [cell], keys))

    def test_cases(self):
        count = 0
        for case in sorted(CASES.iterdir()):
            with self.subTest(case.name):
                count += self.check_case(case)
        self.assertGreater(count, 30)

    def check_case(self, case):
        project = json.loads((case / "project.crosswalk").read_text())
        reads = [node for node in project["nodes"] if node["type"] == "read"]
        writes = [node for node in project["nodes"] if node["type"] == "write"]
        files = [read_clean_csv(case / node["path"]) for node in reads]
        expected = read_clean_csv(case / "expected.csv")
        about_files = case.name.startswith(("csv-", "lines-", "folder-", "formula-")) or any(set(node) - VALUE_KEYS for node in reads)
        if about_files or None in files or not expected or set(writes[0]) - {"id", "type", "input", "path"}:
            return False

        for node, (header, *rows) in zip(reads, files):
            self.fill(node["id"], header, [[cell or None for cell in row] for row in rows])
            node.update(path=self.path, table=node["id"])
        # Columns of text take each value as CSV spells it.
        self.fill("outcome", expected[0], [])
        writes[0].update(path=self.path, table="outcome", mode="append")
        (self.folder / "project.crosswalk").write_text(json.dumps(project))
        done = self.cli()
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.rows("outcome"), [tuple(cell or None for cell in row) for row in expected[1:]])
        return True

    def test_null_stays_apart_from_empty(self):
        cells = [None, "", "a", "gone", "\\N", "t\tn\nr\r\\.", " é "]
        self.fill("data", ["v", "w"], [[cell, cell] for cell in cells])
        self.runs({"table": "data"}, {"table": "result"}, UPPER)
        self.assertEqual(self.rows("result"), list(zip([None, "", "A", None, *cells[4:]], cells)))
        self.runs({"table": "data"}, {"table": "filled"}, UPPER | {"rules": [{"replace": "none"}]})
        self.assertEqual(self.rows("filled")[:2], [("none", None), ("none", "")])

    def test_columns_have_their_types(self):
        self.sql("CREATE TABLE data (n integer, x real, d date, b boolean);"
                 "INSERT INTO data VALUES (7, 1.5, '2024-03-31', true), (8, 0.1, NULL, false);")
        fields = [{"name": column, "method": "manual", "rules": [{"value": value, "replace": "hit"}]}
                  for column, value in (("n", "07"), ("x", "1.50"), ("d", "2024/03/31"), ("b", "yes"))]
        lines = self.runs({"table": "data", "decimal": ","}, {"path": "-", "delimiter": ";"}, *fields).splitlines()
        self.assertEqual(lines[:2], ["n;x;d;b", "hit;hit;hit;hit"])
        self.assertRegex(lines[2], "^8;0,1;;(0|false)$")

    def test_times_of_day(self):
        self.runs(self.data_file("t\n2 PM\n7:20\n23:59:30.5\n") | {"types": {"t": "time"}}, {"table": "data"})
        field = {"name": "t", "method": "manual", "match": "range", "rules": [{"low": "22:00-7:19", "replace": "night"}]}
        self.assertEqual(self.runs({"table": "data"}, {"path": "-"}, field).split(),
                         ["t", "14:00:00", "07:20:00", "night"])

    def test_values_of_a_file_are_respelt(self):
        read = self.data_file('n;x;d;t\n007;-1.234,50;31.03.2024;007\n') | {
            "decimal": ",", "thousands": ".", "date_order": "dmy", "types": {"n": "integer", "x": "real", "d": "date"}}
        self.runs(read, {"table": "result"})
        self.assertEqual(self.rows("result"), [(7, -1234.5, "2024-03-31", "007")])

    def test_doubles_are_not_rounded(self):
        kept = {cell: cell for cell in ("0.1", "0.30000000000000004", "5.960464477539063e-08", "1e+300")}
        self.check_exact("double precision", kept, ["9007199254740993", "1.0000000000000001", "0.1234567890123456789", "1e-400"], "more digits")

    def test_codes_keep_their_zeros(self):
        self.check_exact("integer", {"0": "0", "70": "70", " 5 ": "5"}, ["007", "-01"], "leading zeros.*“types”")
        self.check_exact("integer", {"007": "7"}, [], "", types={"v": "integer"})
        self.sql("CREATE TABLE data (v integer); INSERT INTO data VALUES (5), (6);")
        padded = UPPER | {"rules": [{"value": "5", "replace": "02134"}]}
        self.runs({"table": "data"}, {"table": "codes"}, padded)
        self.assertEqual(self.rows("codes"), [("02134",), ("6",)])
        self.fails("leading zeros.*“new_type”", {"table": "data"}, APPEND, padded)
        self.runs({"table": "data"}, APPEND, padded | {"new_type": "integer"})
        self.assertEqual(self.texts("result"), ["7", "2134", "6"])

    def test_padded_numbers_become_text(self):
        self.sql("CREATE TABLE data (v integer, w integer); INSERT INTO data VALUES (42, 7), (26035, NULL);")
        self.runs({"table": "data"}, {"table": "result"}, {"name": "v", "also": ["w"], "pad_zeros": 5})
        self.assertEqual(self.rows("result"), [("00042", "00007"), ("26035", None)])

    def test_numbers_are_read_in_the_notation_of_the_data(self):
        self.check_exact("numeric", {"1,25": "1.25"}, ["1.250"], "“thousands”|“decimal”", decimal=",")

    def test_currencies_stay_apart(self):
        for between in 0, 200_000:
            read = self.data_file("v\n$5\n" + "7\n" * between + "¥500\n") | {"types": {"v": "real"}}
            self.fails(f"line {between + 3}: .*one currency of \\$ and ¥.*“types”", read, {"table": "result"})
        self.check_exact("numeric", {"$5": "5", "7": "7", "($2.5)": "-2.5"}, [], "")

    def test_new_values_are_read_in_the_notation_of_their_table(self):
        self.sql("CREATE TABLE result (v numeric, v_info numeric);")
        read, write = self.data_file("v\nx\n2.000\n") | GERMAN, APPEND | {"mode": "replace"}
        self.runs(read, write, self.table_file("x;1.250;2.500\n"))
        self.assertEqual(self.rows("result"), [(1.25, 2.5), (2000, None)])
        self.runs(read, write, self.table_file("x;1,5;\n"))
        self.assertEqual(self.rows("result")[0], (1.5, None))
        self.fails("is in table.csv, line 2: .*“decimal”", read, write, self.table_file("x;1,250;\n"))
        self.runs(read, write, UPPER | {"rules": [{"value": "x", "replace": "1.125"}]})
        self.assertEqual(self.rows("result")[0], (1.125, None))

        own = {"rules_first": True, "rules": [{"value": "y", "replace": "3.5"}]}
        self.fails("could be 1.250 or 1250.*“new_type”", read, write, self.table_file("x;1.250;\n", **GERMAN) | own)
        self.runs(read, write, self.table_file("x;1.250;\n", **GERMAN) | own | {"new_type": "real"})
        self.assertEqual(self.rows("result")[0], (1250, None))
        field = self.table_file("x;y;03/04/2024\n", date_order="mdy", types={"info": "date"})
        self.runs(read, {"table": "dated"}, field)
        self.assertEqual(self.rows("dated")[0], ("y", "2024-03-04"))

    def test_only_the_table_that_holds_an_unreadable_value_is_named(self):
        self.sql("CREATE TABLE result (v numeric, v_info numeric);")
        read = self.data_file("v\nx\n") | GERMAN
        self.fails("“v_info” is in table.csv, line 3: ", read, APPEND, self.table_file("y;1;1\nx;2;1,250\n"))
        field = self.table_file("y;1;\n")
        self.fails("line 2: The new value “1,250” in “v” could be", read, APPEND, field | {"other": "value", "other_value": "1,250"})

        field = self.table_file("x;1;\n")
        mend = {"name": "replace", "method": "manual", "rules": [{"value": "1", "replace": "1,250"}]}
        self.tables.append({"id": "mended", "type": "replace", "input": "table", "fields": [mend]})
        self.fails("is in the table of the node “mended”: ", read, APPEND, field | {"table": 2})

    def test_a_type_does_not_lend_the_notation_of_the_data(self):
        self.sql("CREATE TABLE result (v numeric, v_info numeric);")
        read, write = self.data_file("v\n1\n") | GERMAN | {"types": {"v": "real"}}, APPEND | {"mode": "replace"}
        for keys in {}, {"new_type": "real"}, {"other": "value", "other_value": "0"}:
            self.fails("is in table.csv, line 2: .*“decimal”", read, write, self.table_file("1;1,250;\n") | keys)
            for cell, notation in ("1,250", {"decimal": ","}), ("1,25", dict[str, str]()):
                self.runs(read, write, self.table_file(f"1;{cell};\n", **notation) | keys)
                self.assertEqual(self.rows("result"), [(1.25, None)])
        self.runs(read | {"types": {"v": "integer"}}, write, self.table_file("1;1.250;\n"))
        self.assertEqual(self.rows("result"), [(1.25, None)])
        self.runs(read, write, UPPER | {"rules": [{"value": "1", "replace": "1.125"}], "new_type": "text"})
        self.assertEqual(self.rows("result"), [(1.125, None)])

    def test_typed_fields_in_a_row_put_no_notation_in_doubt(self):
        self.sql("CREATE TABLE result (v numeric, v_info numeric);")
        read = self.data_file("v\n1\n2\n") | GERMAN | {"types": {"v": "real"}}
        self.save(read, APPEND | {"input": "again"}, self.table_file("1;5;\n", thousands=","))
        project = json.loads((self.folder / "project.crosswalk").read_text())
        project["nodes"].append({"id": "again", "type": "replace", "input": "recode",
                                 "fields": [UPPER | {"rules": [{"value": "2", "replace": "1.125"}]}]})
        (self.folder / "project.crosswalk").write_text(json.dumps(project))
        self.assertEqual(self.cli().returncode, 0)
        self.assertEqual(self.rows("result"), [(5, None), (1.125, None)])

    def test_a_whole_other_value_puts_no_notation_in_doubt(self):
        self.sql("CREATE TABLE result (v numeric, v_info numeric);")
        field = self.table_file("x;1.250;\n", **GERMAN) | {"other": "value", "other_value": "-1"}
        self.runs(self.data_file("v\nx\ny\n"), APPEND, field)
        self.assertEqual(self.rows("result"), [(1250, None), (-1, None)])

    def test_added_column_copies_what_no_rule_changed(self):
        self.sql("CREATE TABLE data (v text, n integer); INSERT INTO data VALUES ('', 1), (NULL, 2), ('gone', NULL), ('a', 3);")
        number = {"name": "n", "method": "manual", "output": "add", "rules": [{"value": "1", "replace": "9"}]}
        self.runs({"table": "data"}, {"table": "result"}, UPPER | {"output": "add"}, number)
        self.assertEqual([row[1::2] for row in self.rows("result")], [("", 9), (None, 2), (None, None), ("A", 3)])

    def test_foreign_key_between_two_outputs(self):
        self.sql("CREATE TABLE parent (v text PRIMARY KEY);"
                 "CREATE TABLE child (v text REFERENCES parent DEFERRABLE INITIALLY DEFERRED);")
        self.runs(self.data_file("v\na\n"), [APPEND | {"table": "child"}, APPEND | {"table": "parent"}])
        self.assertEqual(self.rows("child") + self.rows("parent"), [("a",)] * 2)

    def test_names_stay_names(self):
        self.fill("kept", ["v"], [["a"]])
        self.fill(AWKWARD, [AWKWARD, "v"], [[AWKWARD, "a"]])
        for mode in "create", "replace", "append":
            self.runs({"table": AWKWARD}, {"table": AWKWARD + ";", "mode": mode}, UPPER)
        self.assertEqual(self.rows(AWKWARD + ";"), [(AWKWARD, "A")] * 2)
        self.assertEqual(self.rows("kept"), [("a",)])

    def test_modes(self):
        self.sql("CREATE TABLE result (extra text DEFAULT 'default', v text UNIQUE); INSERT INTO result VALUES ('x', 'old');")
        read = self.data_file("V\na\nb\n")
        for command in "run", "check":
            self.fails("already exists.*mode", read, {"table": "result"}, command=command)
        self.runs(read, {"table": "result", "mode": "replace"}, UPPER)
        after = [("default", "A"), ("default", "b")]
        self.assertEqual(self.rows("result"), after)
        self.fails("(?i:unique)", read, {"table": "result", "mode": "append"})
        self.fails("(?i:unique)", self.data_file("v\nc\nc\n"), {"table": "result", "mode": "replace"})
        self.fails("no column for “w”", self.data_file("v,w\nc,d\n"), {"table": "result", "mode": "replace"})
        self.assertEqual(self.rows("result"), after)

    def test_replacing_never_cascades(self):
        self.sql("CREATE TABLE parent (v text PRIMARY KEY); INSERT INTO parent VALUES ('old');"
                 "CREATE TABLE child (v text REFERENCES parent ON DELETE CASCADE); INSERT INTO child VALUES ('old');")
        self.fails("foreign key", self.data_file("v\nnew\n"), {"table": "parent", "mode": "replace"})
        self.assertEqual(self.rows("parent") + self.rows("child"), [("old",)] * 2)

    def test_what_is_read_is_not_written(self):
        self.fill("data", ["v"], [["a"]])
        self.sql("CREATE VIEW seen AS SELECT * FROM data;")
        for read in {"table": "data"}, {"table": "seen"}, {"query": "SELECT v FROM seen"}:
            self.fails("reads", read, {"table": "data", "mode": "replace"}, UPPER)
        self.assertEqual(self.rows("data"), [("a",)])

    def test_queries_only_read(self):
        self.fill("data", ["v"], [["a"]])
        self.assertEqual(self.runs({"query": "SELECT v, 1 AS n FROM data -- all\n;"}, {"path": "-"}, UPPER), "v,n\nA,1\n")
        for query in ("DELETE FROM data", "DELETE FROM data RETURNING v", "SELECT 1; DELETE FROM data",
                      "SELECT 1) q) TO STDOUT --", "WITH d AS (DELETE FROM data RETURNING v) SELECT * FROM d"):
            self.fails("", {"query": query}, {"path": "-"})
        self.assertEqual(self.rows("data"), [("a",)])

    def test_missing_table(self):
        self.fill("data", ["v"], [])
        self.fails("no table “date”.*“data”", {"table": "date"}, {"path": "-"})
        self.fails("“table”.*“data”", {}, {"path": "-"})
        self.fails("“table”", self.data_file("v\na\n"), {})

    def test_failed_run_writes_nothing(self):
        self.fill("data", ["v"], [["a"], ["b"]])
        self.fails("b", {"table": "data"}, {"table": "result"}, UPPER | {"other": "stop"})
        self.fails("no table", {"table": "result"}, {"path": "-"})

    def test_failed_commit_keeps_files(self):
        self.sql("CREATE TABLE result (v text CHECK (v != 'b'));")
        self.save(self.data_file("v\na\nb\n"), {"table": "result", "mode": "append"}, UPPER)
        self.assertEqual(self.cli("run", "--changes=changes.csv").returncode, 1)
        self.assertFalse((self.folder / "changes.csv").exists())

    @contextlib.contextmanager
    def endless_run(self):
        """Yields a run that has begun to replace the rows of "result", and waits for more."""
        self.fill("result", ["v"], [["old"]])
        self.save({"path": "-"}, {"table": "result", "mode": "replace"}, UPPER)
        with subprocess.Popen([CLI, "run", "project.crosswalk"], cwd=self.folder, text=True,
                              stdin=subprocess.PIPE, stderr=subprocess.PIPE) as run:
            try:
                assert run.stdin
                run.stdin.write("v\n" + ("x" * 99 + "\n") * 200_000)
                run.stdin.flush()
                yield run
            finally:
                run.kill()

    def test_killed_client(self):
        with self.endless_run() as run:
            wait_for(self.is_being_written)
            run.send_signal(signal.SIGKILL)
        self.assertEqual(self.runs({"table": "result"}, {"path": "-"}), "v\nold\n")


class Sqlite(Both):
    def setUp(self):
        super().setUp()
        self.path = str(self.folder / "test.db")

    def sql(self, statements):
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            connection.executescript("PRAGMA synchronous = OFF;" + statements)

    def select(self, query):
        with contextlib.closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query).fetchall()

    def rows(self, table):
        return self.select(f"SELECT * FROM {name(table)} ORDER BY rowid")

    def texts(self, table):
        return [str(row[0]) for row in self.rows(table)]

    def is_being_written(self):
        return Path(self.path).stat().st_size > 1_000_000

    def test_values_and_types_pass_through(self):
        self.sql("""CREATE TABLE data (v, n "INT); DROP TABLE data; --", x DECIMAL(9, 2), raw BLOB, bad TEXT);
            INSERT INTO data VALUES ('a', 9223372036854775807, 0.1 + 0.2, x'00ff', CAST(x'ff' AS TEXT)),
              ('007', 'text', 1e300, x'', ''), (7.0, NULL, -0.5, 5, NULL);""")
        self.runs({"table": "data"}, {"table": "result"}, UPPER)
        whole = "SELECT quote(v), quote(n), quote(x), quote(raw), hex(bad), typeof(bad) FROM "
        before = self.select(whole + "data")
        self.assertEqual(self.select(whole + "result"), [("'A'", *before[0][1:]), *before[1:]])
        self.assertEqual(self.select("PRAGMA table_info(result)"), self.select("PRAGMA table_info(data)"))
        self.fails("row 1.*“bad” is not UTF-8", {"table": "data"}, {"path": "out.csv"})

    def test_real_in_a_column_that_turns_text(self):
        self.sql("CREATE TABLE data (v REAL); INSERT INTO data VALUES (0.1 + 0.2), (1);")
        self.runs({"table": "data"}, {"table": "result"}, UPPER | {"rules": [{"value": "1", "replace": "one"}]})
        self.assertEqual(self.rows("result"), [("0.30000000000000004",), ("one",)])

    def test_day_number_keeps_its_time(self):
        self.runs(self.data_file("d\n45400.5\n45400\n") | {"serial_dates": True, "types": {"d": "date"}}, {"table": "result"})
        self.assertEqual(self.rows("result"), [("2024-04-18 12:00:00",), ("2024-04-18",)])

    def test_no_digit_is_lost(self):
        read = self.data_file("n\n12345678901234567891\n") | {"types": {"n": "integer"}}
        self.fails("line 2.*more digits", read, {"table": "result"})
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["data.csv", "project.crosswalk"])

    def test_affinity_changes_no_value(self):
        long = "1234567890123456789"
        self.check_exact("REAL", {"2.5": "2.5", "n/a": "n/a"}, [long], "more digits")
        self.check_exact("NUMERIC", {long: long, str(-2**63): str(-2**63), "+.5": "0.5"}, [str(2**63 + 1), long + "12", long + ".5"], "more digits")
        for kind in "STRING", "DATE", "BOOLEAN":
            self.check_exact(kind, {"7": "7", "1.5": "1.5", "07a": "07a"}, ["007", "1.10", "1e5", "+49", " 5"], "spelling")
        self.sql(f"CREATE TABLE data (v); INSERT INTO data VALUES ('007'), ({long});"
                 "CREATE TABLE strict (v ANY) STRICT; CREATE TABLE reals (v REAL);")
        self.fails("row 1.*leading zeros", {"table": "data"}, APPEND | {"table": "reals"})
        self.fails("row 2.*more digits", {"table": "data", "types": {"v": "integer"}}, APPEND | {"table": "reals"})
        self.runs({"table": "data"}, APPEND | {"table": "strict"})
        self.assertEqual(self.rows("strict"), self.rows("data"))

    def test_times_are_spelt_for_the_date_functions(self):
        self.check_exact("DATETIME", {
            "3/1/2024 9:05": "2024-03-01 09:05:00", "3/1/2024 1:30 PM": "2024-03-01 13:30:00",
            "2024-03-01 9:05:07.25 +0530": "2024-03-01 09:05:07.25+05:30", "20240301T0905Z": "2024-03-01 09:05:00+00:00",
            "2024-03-01T09:05:00Z": "2024-03-01T09:05:00Z"}, [], "", date_order="mdy")
        self.assertEqual(self.select("SELECT v FROM result WHERE datetime(v) IS NULL"), [])

    def test_functions_in_the_schema(self):
        self.sql("""CREATE TABLE data (j text CHECK (json_valid(j))); INSERT INTO data VALUES ('[7]');
            CREATE VIEW first AS SELECT json_extract(j, '$[0]') v FROM data;
            CREATE VIEW items AS SELECT value v FROM data, json_each(j);
            CREATE VIRTUAL TABLE words USING fts5 (v); INSERT INTO words VALUES ('7');""")
        for table in "first", "items", "words":
            with self.subTest(table):
                self.assertEqual(self.runs({"table": table}, {"path": "-"}), "v\n7\n")
        for query in "SELECT v FROM words WHERE words MATCH '7'", "SELECT value v FROM json_each('[7]')":
            with self.subTest(query):
                self.assertEqual(self.runs({"query": query}, {"path": "-"}), "v\n7\n")
        for query in "PRAGMA table_info(data)", "UPDATE sqlite_master SET name = 'x' RETURNING name":
            self.fails("", {"query": query}, {"path": "-"})

    def test_conflict_clauses(self):
        for clause in "", "ON CONFLICT IGNORE", "ON CONFLICT REPLACE":
            self.sql(f"""DROP TABLE IF EXISTS result; DROP TABLE IF EXISTS seen;
                CREATE TABLE result (k UNIQUE {clause}, v); CREATE TABLE seen (v PRIMARY KEY);
                CREATE TRIGGER note AFTER INSERT ON result BEGIN INSERT OR IGNORE INTO seen VALUES (new.v); END;""")
            self.runs(self.data_file("k,v\na,x\nb,x\n"), APPEND)
            self.fails("constraint", self.data_file("k,v\nc,y\na,y\n"), APPEND)
            self.assertEqual(self.rows("result"), [("a", "x"), ("b", "x")])

    def test_locks_come_before_the_first_commit(self):
        self.fill("result", ["v"], [])
        with contextlib.closing(sqlite3.connect(self.path)) as reader:
            reader.executescript("BEGIN; SELECT * FROM result;")
            self.fails("Another program is using test.db", self.data_file("v\na\n"), [APPEND | {"path": "first.db"}, APPEND])
        self.assertFalse((self.folder / "first.db").exists())

    def test_other_files(self):
        self.fails("not an SQLite database", self.data_file("v\na\n" * 100) | {"table": "data"}, {"path": "-"})
        self.fails("is a folder", {"path": ".", "table": "data"}, {"path": "-"})
        self.fails("is a folder", {"path": ".", "table": "data"}, {"path": "out.csv"})
        self.fails("no file", {"table": "data"}, {"path": "-"})

    def test_two_tables_are_one_transaction(self):
        self.fill("data", ["v"], [["a"], ["a"]])
        self.sql("CREATE TABLE second (v text UNIQUE ON CONFLICT IGNORE);")
        self.save({"table": "data"}, [{"table": "first"}, APPEND | {"table": "second"}], UPPER)
        self.assertIn("UNIQUE", self.cli().stderr)
        self.sql("DROP TABLE second;")
        self.assertEqual(self.cli().returncode, 0)
        self.assertEqual(self.rows("first") + self.rows("second"), [("A",)] * 4)


class Postgres(Both):
    server: PostgresServer

    @classmethod
    def setUpClass(cls):
        cls.server = PostgresServer()
        cls.addClassCleanup(cls.server.close)

    def setUp(self):
        super().setUp()
        self.path = self.server.address()
        self.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public;")

    def sql(self, statements):
        return self.server.sql(statements)

    def rows(self, table):
        found = self.sql(f"SELECT coalesce(json_agg(whole ORDER BY ctid), '[]') FROM {name(table)} whole;")
        return [tuple(row.values()) for row in json.loads(found)]

    def texts(self, table):
        return self.sql(f"SELECT v FROM {table};").split("\n")

    def is_being_written(self):
        return self.sql("SELECT count(*) FROM pg_stat_progress_copy WHERE tuples_processed > 0;") == "1"

    def test_values_and_types_pass_through(self):
        self.sql("""CREATE TYPE mood AS ENUM ('a'); CREATE SCHEMA "odd.one";
            CREATE TABLE "odd.one".data (v varchar(1), x numeric(9, 2), y numeric(9, 2), f float8, c char(3),
              t timestamptz, d date, j jsonb, l int[], raw bytea, m mood, b boolean);
            INSERT INTO "odd.one".data VALUES ('a', 1.5, 1.5, 0.1::float8 + 0.2, 'x', now(), 'infinity',
              '{"a": "\\t"}', '{1,NULL}', '\\x00ff', 'a', true), ('b', 'NaN', 2, 'Infinity', '', NULL, '0044-03-15 BC', 'null', '{}', '', NULL, NULL);""")
        finer = {"name": "y", "method": "manual", "rules": [{"value": "1.5", "replace": "0.125"}]}
        longer = UPPER | {"rules": [{"value": "a", "replace": "long"}]}
        self.runs({"schema": "odd.one", "table": "data", "decimal": ","}, {"table": "result"}, longer, finer)
        self.assertEqual(self.sql("SELECT v, y FROM result;"), "long|0.125\nb|2.00")
        rest = "SELECT (x, f, c, t, d, j, l, raw, m, b) FROM "
        self.assertEqual(self.sql(rest + "result;"), self.sql(rest + '"odd.one".data;'))
        self.assertEqual(
            self.sql("SELECT string_agg(format_type(atttypid, atttypmod), '|' ORDER BY attnum)"
                     " FROM pg_attribute WHERE attrelid = 'result'::regclass AND attnum > 0;"),
            "text|numeric(9,2)|numeric|double precision|character(3)|timestamp with time zone|date|jsonb|integer[]|bytea|mood|boolean")

    def test_dates_are_not_guessed_or_cut(self):
        self.sql("CREATE TABLE result (d date);")
        write = {"table": "result", "mode": "append"}
        self.fails("line 2.*01/02/03", self.data_file("d\n01/02/03\n"), write)
        self.fails("line 3.*has a time", self.data_file("d\n2024-03-31 00:00\n2024-03-31 10:30\n"), write)
        self.fails("63 bytes", self.data_file("v\na\n"), {"table": "n" * 64})

    def test_numbers_are_not_rounded(self):
        self.sql("CREATE DOMAIN price AS numeric(9, 2); CREATE TYPE item AS (what text, cost price);")
        for kind, kept, refused in (
                ("numeric(9, 2)", {"1.500": "1.50", "1e-2": "0.01", "NaN": "NaN", "8%": "0.08"}, ["0.004", "1e-3", "0.5%"]),
                ("numeric(3, -2)", {"1200": "1200", "0": "0"}, ["1250"]),
                ("price", {"1.5": "1.50"}, ["1.505"]),
                ("real", {"0.1": "0.1", "16777216": "1.6777216e+07"}, ["16777217", "1234567.89"]),
                ("integer", {"5.0": "5", "1e3": "1000"}, ["1.5"]),
                ("money", {"1.5": "$1.50", "$2e1": "$20.00"}, ["1.505"]),
                ("numeric(9, 2)[]", {"{1.5, NULL}": "{1.50,NULL}"}, ['{1,"1.505"}']),
                ("price[]", {"[2:2]={1}": "[2:2]={1.00}"}, ["{1.505}"]),
                ("item", {'("a,1.505",2)': '("a,1.505",2.00)'}, ["(a,1.505)"])):
            self.check_exact(kind, kept, refused, "more digits")
        self.check_exact("money", {"1,5": "$1.50"}, ["5 €"], "one currency", decimal=",")
        self.check_exact("money", {"-$1,234.50": "-$1,234.50"}, ["€1,234.50", "1,234"], "one currency|“thousands”|“decimal”")

    def test_times_are_not_cut(self):
        self.sql("ALTER ROLE test SET TimeZone = 'UTC';")
        day = "2024-03-31"
        for kind, kept, refused, words in (
                ("timestamp", {"31 Mar 2024 1:30 PM": f"{day} 13:30:00", "-infinity": "-infinity"},
                 [f"{day}T23:30:00-08:00", f"{day} 10:00Z", f"{day} 10:00 EST"], "time zone"),
                ("timestamp(0)", {f"{day} 10:00:01.000": f"{day} 10:00:01"}, [f"{day} 10:00:01.5"], "more digits"),
                ("timestamptz", {f"{day} 10:00 UTC+1": f"{day} 09:00:00+00", f"{day} 10:00 EST": f"{day} 15:00:00+00"},
                 [f"{day} 10:00:00.1234567Z"], "more digits"),
                ("date", {f"{day}T00:00:00Z": day, "0044-03-15 BC": "0044-03-15 BC"},
                 [f"{day} 12:30 AM", f"{day} 00:00-08:00", "today"], "has a time|no date"),
                ("time(0)", {"1:30 PM": "13:30:00"}, ["10:00:00.5", "10:00+02", f"{day} 10:00"], "more digits|zone|not just a time"),
                ("timetz", {"10:00+02": "10:00:00+02"}, [], ""),
                ("daterange", {f"[{day},)": f"[{day},)", "empty": "empty"}, [f'["{day} 10:00",)'], "has a time"),
                ("interval(0)", {"1 day 0:00:01": "1 day 00:00:01"}, ["1.5 seconds"], "more digits"),
                ("interval day", {"3": "3 days"}, ["3 days 4 hours"], "smaller units")):
            self.check_exact(kind, kept, refused, words)

    def test_texts_are_not_cut(self):
        self.check_exact("varchar(3)", {"éé ": "éé "}, ["abc "], "longer")
        self.check_exact("char(3)", {"éé   ": "éé "}, ["abcd"], "longer")
        self.check_exact("name", {"n" * 63: "n" * 63}, ["n" * 64], "longer")
        self.check_exact('"char"', {"a": "a"}, ["ab"], "longer")
        self.check_exact("bytea", {"\\x00ff": "\\x00ff", "\\101": "\\x5c313031"}, [], "")

    def test_narrower_column_of_the_same_type(self):
        self.sql("CREATE TABLE data (v numeric(9, 3)); INSERT INTO data VALUES (1.5), (1.505); CREATE TABLE result (v numeric(9, 2));")
        self.fails("row 2.*more digits", {"table": "data"}, APPEND)

    def test_recoded_columns_are_wide(self):
        self.sql("CREATE TABLE data (r real, s smallint, d date); INSERT INTO data VALUES (1, 1, '2024-03-31'), (0.1, 2, 'infinity');")
        self.runs({"table": "data"}, {"table": "result"}, *(
            {"name": column, "method": "manual", "unreadable": "other", "rules": [{"value": old, "replace": new}]}
            for column, old, new in (("r", "1", "1234567.89"), ("s", "1", "100000"), ("d", "2024-03-31", "2024-04-01 10:00"))))
        self.assertEqual(self.rows("result"), [(1234567.89, 100000, "2024-04-01T10:00:00"), (0.1, 2, "infinity")])

    def test_new_column_of_dates_takes_times(self):
        types = {"types": dict.fromkeys("dtz", "date")}
        read = self.data_file("d,t,z\n" + "2024-03-31,2024-03-31,\n" * 50_000 + "2024-03-31 0:00,2024-03-31 9:05,2024-03-31 9:05+02\n")
        self.runs(read | types, [{"table": "first"}, {"table": "second"}])
        for table in "first", "second":
            self.assertEqual(
                self.sql(f"SET TimeZone = 'UTC'; SELECT count(*), max(d), min(t), max(t), max(z) FROM {table};"),
                "50001|2024-03-31|2024-03-31 00:00:00|2024-03-31 09:05:00|2024-03-31 07:05:00+00")
        mixed = self.data_file("d,t,z\n,,2024-03-31 9:05\n,,2024-03-31 9:05Z\n")
        self.fails("line 3.*with a time zone and without.*“types”", mixed | types, {"table": "third"})

    def test_bytes_go_to_sqlite_and_back(self):
        self.sql("CREATE TABLE data (v bytea); INSERT INTO data VALUES ('\\x00ff'), (''), (NULL);")
        copy = {"path": "copy.db", "table": "copy"}
        self.runs({"table": "data"}, copy)
        with contextlib.closing(sqlite3.connect(self.folder / "copy.db")) as connection:
            self.assertEqual(connection.execute("SELECT v FROM copy").fetchall(), [(b"\0\xff",), (b"",), (None,)])
        self.runs(copy, {"table": "result"})
        self.assertEqual(self.sql("SELECT count(*) FROM (TABLE data INTERSECT TABLE result) same;"), "3")

    def test_one_database_is_one_transaction(self):
        other = {"path": self.path + "?application_name=other"}
        # The first row refers to the last, which is in another batch.
        self.sql("CREATE TABLE third (v text PRIMARY KEY, boss text REFERENCES third);")
        read = self.data_file("v,boss\n" + "".join(f"n{n},n49999\n" for n in range(50_000)))
        self.runs(read, [{"table": "first"}, other | {"table": "second"}, APPEND | {"table": "third"}])
        self.assertEqual(self.sql("SELECT count(*), count(DISTINCT x::text), count(DISTINCT v) FROM (SELECT xmin x, v FROM first"
                                  " UNION ALL SELECT xmin, v FROM second UNION ALL SELECT xmin, v FROM third) rows;"), "150000|1|50000")
        self.fails("Two outputs go to result", self.data_file("v\na\n"), [APPEND, APPEND | other])

    def test_deferred_constraints_come_before_the_first_commit(self):
        self.sql("CREATE TABLE result (v text UNIQUE DEFERRABLE INITIALLY DEFERRED);")
        self.fails("unique", self.data_file("v\na\na\n"), [APPEND | {"path": "first.db"}, APPEND])
        self.assertFalse((self.folder / "first.db").exists())

    def test_failed_commit_names_all_that_was_written(self):
        # A cursor that outlives its transaction runs at the commit.
        self.sql("CREATE TABLE result (v text); CREATE FUNCTION fail_late() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN"
                 " EXECUTE 'DECLARE late CURSOR WITH HOLD FOR SELECT 1 / floor(random())'; RETURN NULL; END $$;"
                 "CREATE TRIGGER late AFTER INSERT ON result EXECUTE FUNCTION fail_late();")
        sqlite3.connect(self.folder / "first.db").close()
        (self.folder / "link.db").symlink_to("first.db")
        writes = [{"path": "first.db", "table": "one"}, APPEND, {"path": "link.db", "table": "two"}]
        self.fails("by zero.*2 outputs were already written.*first.db, .*link.db", self.data_file("v\na\n"), writes)

    def test_pooled_session_stays_as_it_was(self):
        self.fill("data", ["v"], [["a"]])
        with self.server.pooled() as self.path:
            look = [str(self.server.programs / "psql"), "-XAt", self.path, "-c", "SELECT pg_backend_pid(), name, setting FROM pg_settings"]
            before = subprocess.check_output(look)
            self.assertEqual(self.runs({"table": "data"}, {"path": "-"}), "v\na\n")
            self.runs({"query": "SELECT set_config('work_mem', '7MB', false)"}, {"path": "-"})
            self.runs(self.data_file("v\na\n"), [{"table": "first"}, {"table": "second"}])
            self.fails("already exists", self.data_file("v\na\n"), {"table": "first"})
            self.assertEqual(subprocess.check_output(look), before)

    def test_silent_host_is_passed_over(self):
        with socket.socket(socket.AF_UNIX) as silent:
            silent.bind(str(self.folder / ".s.PGSQL.5432"))
            silent.listen()
            address = f"postgresql:///postgres?user=test&connect_timeout=2&host={self.folder}"
            self.assertEqual(self.runs({"path": f"{address},{self.server.folder}", "query": "SELECT 1 AS v"}, {"path": "-"}), "v\n1\n")
            self.fails("timed out", {"path": f"{address},{self.folder}/absent", "query": "SELECT 1"}, {"path": "-"})

    def test_another_address_of_the_same_table(self):
        self.fill("data", ["v"], [["a"]])
        write = {"path": self.path + "?application_name=other", "schema": "public", "table": "data", "mode": "append"}
        self.fails("reads", {"table": "data"}, write)

    def test_passwords(self):
        self.fill("data", ["v"], [["a"]])
        self.fails("asks for a password", {"path": self.server.address("guarded"), "table": "data"}, {"path": "-"})
        self.assertEqual(self.cli(PGPASSWORD=PASSWORD).stdout, "v\na\n")
        for address, words in (
                (self.server.address("guarded:hush"), "did not accept the password"),
                (self.server.address("guarded") + "?password=hush", "did not accept the password"),
                (self.server.address("guarded:hush%"), "not of the form"),
                (self.server.address("guarded:a@hush"), "not of the form"),
                (self.server.address("guarded:hush/hush"), "not of the form"),
                (self.server.address("test:hush") + "x", "does not exist")):
            done = self.cli("run", f"--set=in={address}")
            self.assertIn(words, done.stderr)
            self.assertNotIn("hush", done.stderr)

        self.save({"table": "data"}, {"table": "result"})
        done = self.cli("run", "--report=-", "--set=out=" + self.server.address("guarded:" + quote(PASSWORD)))
        self.assertEqual(json.loads(done.stdout)["outputs"][0]["path"], self.server.address("guarded"))

    def test_killed_server(self):
        with self.endless_run() as run:
            wait_for(self.is_being_written)
            self.server.crash()
            _, said = run.communicate()
        self.server.start()
        self.assertEqual(run.returncode, 1)
        self.assertRegex(said, r"\AError: .*connection to .* was lost, and nothing was written.*\n\Z")
        self.assertEqual(self.rows("result"), [("old",)])

    def test_server_that_goes_while_it_is_read(self):
        query = "SELECT n, n = 50000 AND pg_terminate_backend(pg_backend_pid()) AS gone FROM generate_series(1, 100000) n"
        self.fails("was lost", {"query": query}, {"path": "out.csv"})
        self.assertFalse((self.folder / "out.csv").exists())


if __name__ == "__main__":
    unittest.main(defaultTest=["Sqlite", "Postgres"])
