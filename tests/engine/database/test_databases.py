"""SQLite and PostgreSQL as data, tables and outputs, through crosswalk-cli."""

import contextlib
import csv
import io
import json
import os
import signal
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
VALUE_KEYS = set("id type path types decimal thousands date_order amounts first_year serial_dates language".split())
UPPER = {"name": "v", "method": "manual", "rules": [{"value": "a", "replace": "A"}, {"value": "gone"}]}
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
    is_being_written: Any

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def fill(self, table, header, rows):
        values = ", ".join("(" + ", ".join(map(literal, row)) + ")" for row in rows)
        self.sql(f"DROP TABLE IF EXISTS {name(table)};"
                 f"CREATE TABLE {name(table)} ({', '.join(name(column) + ' text' for column in header)});"
                 + (f"INSERT INTO {name(table)} VALUES {values};" if rows else ""))

    def save(self, read, write, *fields):
        (self.folder / "project.crosswalk").write_text(json.dumps({"format": 1, "nodes": [
            {"id": "in", "type": "read", "path": self.path} | read,
            {"id": "recode", "type": "replace", "input": "in", "fields": fields},
            {"id": "out", "type": "write", "input": "recode", "path": self.path} | write]}))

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
        about_files = case.name.startswith(("csv-", "lines-", "folder-")) or any(set(node) - VALUE_KEYS for node in reads)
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

    def test_values_of_a_file_are_respelt(self):
        read = self.data_file('n;x;d;t\n007;-1.234,50;31.03.2024;007\n') | {
            "decimal": ",", "thousands": ".", "date_order": "dmy", "types": {"n": "integer", "x": "real", "d": "date"}}
        self.runs(read, {"table": "result"})
        self.assertEqual(self.rows("result"), [(7, -1234.5, "2024-03-31", "007")])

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

    def test_other_files(self):
        self.fails("not an SQLite database", self.data_file("v\na\n" * 100) | {"table": "data"}, {"path": "-"})
        self.fails("is a folder", {"path": ".", "table": "data"}, {"path": "-"})
        self.fails("no file", {"table": "data"}, {"path": "-"})

    def test_two_tables_are_one_transaction(self):
        self.fill("data", ["v"], [["a"], ["a"]])
        self.sql("CREATE TABLE second (v text UNIQUE ON CONFLICT IGNORE);")
        self.save({"table": "data"}, {"table": "first"}, UPPER)
        project = json.loads((self.folder / "project.crosswalk").read_text())
        project["nodes"].append(project["nodes"][-1] | {"id": "more", "table": "second", "mode": "append"})
        (self.folder / "project.crosswalk").write_text(json.dumps(project))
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
