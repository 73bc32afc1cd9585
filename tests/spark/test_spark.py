"""Runs projects on a cluster of two executors on the loopback address, beside the command line.
Usage: python test_spark.py, in an environment with PySpark, with crosswalk-cli on the PATH."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession

TOP = Path(__file__).resolve().parents[2]
# For this process alone: the executors must do without the module.
sys.path.insert(0, str(TOP / "src/spark"))
from crosswalk_spark import CrosswalkError, recode, report  # noqa: E402

spark: SparkSession


def setUpModule():
    global spark
    os.environ.update(SPARK_HOME=str(Path(pyspark.__file__).parent), PYSPARK_PYTHON=sys.executable,
                      SPARK_SCALA_VERSION="2.13", SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1")
    spark = SparkSession.builder.master("local-cluster[2,1,1024]").config(map={
        "spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false", "spark.master.rest.enabled": "false",
        "spark.ui.showConsoleProgress": "false", "spark.task.maxFailures": "2"}).getOrCreate()
    spark.sparkContext.setLogLevel("OFF")
    unittest.addModuleCleanup(spark.stop)


def read_csv(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.reader(file))


def as_text(cell):
    # A share is a double in Spark, where a file has 1.
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return "" if cell is None else str(cell).lower() if isinstance(cell, bool) else str(cell)


def apart(schema, *rows):
    """A frame with each row in a partition of its own."""
    return spark.createDataFrame(spark.sparkContext.parallelize(rows, len(rows)), schema)


def counts(full):
    return [full["rows_read"], full["cells_changed"]] + [
        field | {"unmatched": sorted(map(repr, field["unmatched"]))} for field in full["fields"]]


class Spark(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, nodes):
        path = self.folder / "test.crosswalk"
        path.write_text(json.dumps({"format": 1, "nodes": nodes}))
        return path

    def flow(self, *fields, types={}, **replace):
        return self.save([
            {"id": "in", "type": "read", "path": "absent.csv", "types": types},
            {"id": "recode", "type": "replace", "input": "in", "fields": [{"method": "manual"} | f for f in fields], **replace},
            {"id": "out", "type": "write", "input": "recode", "path": "absent-too.csv"}])

    def run_cli(self, project, sink):
        result, full = self.folder / "result.csv", self.folder / "report.json"
        subprocess.run(["crosswalk-cli", "run", "--quiet", project, f"--set={sink}={result}", f"--report={full}"], check=True)
        return read_csv(result), json.loads(full.read_text())

    def test_examples(self):
        projects = sorted((TOP / "data/examples").glob("*/*.crosswalk"))
        self.assertGreaterEqual(len(projects), 3)
        for project in projects:
            with self.subTest(project.stem):
                shutil.copytree(project.parent, self.folder, dirs_exist_ok=True)
                self.check_example(self.folder / project.name)

    def check_example(self, project):
        nodes = {node["id"]: node for node in json.loads(project.read_text())["nodes"]}
        sink = source = next(node for node in nodes.values() if node["type"] == "write")
        while "input" in source:
            source = nodes[source["input"]]
        plain = {"id": "plain", "type": "write", "input": source["id"], "path": "plain.csv"}
        (header, *rows), _ = self.run_cli(self.save([source, plain]), "plain")
        frame = spark.createDataFrame([[cell or None for cell in row] for row in rows], ", ".join(f"c{n} string" for n in range(len(header))))
        before, after = str(self.folder / f"{project.stem}-in"), str(self.folder / f"{project.stem}-out")
        frame.toDF(*header).repartition(3).write.parquet(before)

        result = recode(spark.read.parquet(before), project)
        result.write.parquet(after)
        (header, *rows), full = self.run_cli(project, sink["id"])
        written = spark.read.parquet(after)
        self.assertEqual(written.columns, header)
        self.assertCountEqual([list(map(as_text, row)) for row in written.collect()], rows)
        self.assertEqual(counts(report(result)), counts(full))

    def test_types_and_nulls(self):
        day = date(2024, 3, 31)
        frame = spark.createDataFrame(
            [("a", 1, Decimal("1.50"), [1, 2], b"\xff", day), ("", 2, None, None, None, None),
             (None, None, Decimal("2"), [], b"", day), ('x,"\ny', 3, Decimal("3"), [3], b"b", day),
             ("gone", 4, None, None, None, None)],
            "`a.b` string, n int, price decimal(5, 2), list array<int>, raw binary, day date")
        result = recode(frame, self.flow(
            {"name": "a.b", "rules": [{"value": "a", "replace": "A"}, {"value": "gone"}], "flag": True},
            {"name": "n", "rules": [{"value": "01", "replace": "5000000000"}]},
            {"name": "price", "rules": [{"value": "1.5", "replace": "0.125"}]}, columns={"day": "when"}))
        self.assertEqual(result.dtypes, [
            ("a.b", "string"), ("a.b_Replaced", "boolean"), ("n", "bigint"), ("price", "decimal(38,18)"),
            ("list", "array<int>"), ("raw", "binary"), ("when", "date")])
        self.assertIsNone(report(result))
        self.assertEqual(list(map(tuple, result.collect())), [
            ("A", True, 5000000000, Decimal("0.125"), [1, 2], b"\xff", day), ("", False, 2, None, None, None, None),
            (None, False, None, 2, [], b"", day), ('x,"\ny', False, 3, 3, [3], b"b", day),
            (None, True, 4, None, None, None, None)])

    def test_sets_and_tidying(self):
        wide = Decimal("9" * 38)
        frame = spark.createDataFrame([(" new  YORK", "ibm", 42, wide), (None, "élan", 26035, Decimal(7))],
                                      "a string, b string, zip int, wide decimal(38, 0)")
        result = recode(frame, self.flow(
            {"name": "a", "also": ["b"], "tidy_spaces": True, "letter_case": "title",
             "rules": [{"value": "ibm", "replace": "IBM"}]},
            {"name": "zip", "also": ["wide"], "pad_zeros": 5}))
        self.assertEqual(list(map(tuple, result.collect())),
                         [("New York", "IBM", "00042", str(wide)), (None, "Élan", "26035", "00007")])
        self.assertEqual([field["field"] for field in report(result)["fields"]], frame.columns)

    def test_split(self):
        frame = spark.createDataFrame(
            [("a", 100, Decimal("0.10"), [1]), ("b", 7, None, [2]), ("a", -1, Decimal("3"), None)],
            "v string, n bigint, cost decimal(9, 2), list array<int>").repartition(2)
        rules = [{"value": "a", "replace": "x", "share": "25%"}, {"value": "a", "replace": "y", "share": "75%"}]
        result = recode(frame, self.flow({"name": "v", "several": "split", "rules": rules}, measures=["n", "cost"]))
        self.assertCountEqual(map(tuple, result.collect()), [
            ("x", 0.25, 25, Decimal("0.03"), [1]), ("y", 0.75, 75, Decimal("0.07"), [1]), ("b", 1, 7, None, [2]),
            ("x", 0.25, Decimal("-0.25"), Decimal("0.75"), None), ("y", 0.75, Decimal("-0.75"), Decimal("2.25"), None)])
        full = report(result)
        self.assertEqual((full["rows_read"], full["rows_written"]), (3, 5))
        self.assertEqual(full["fields"][0]["measures"]["n"], {"total": "106", "matched": "99", "other": "7"})

    def test_parts_are_exact(self):
        frame = apart("v string, money string, x double, tiny double, f float, n int, whole decimal(38, 0)",
                      ("a", "$12345678901234567.01", 1234567890123456.8, 1e-7, 0.1, 100, Decimal(100)),
                      ("b", None, 0.1 + 0.2, None, 0.1, 1, Decimal(1)))
        thirds = {"name": "v", "several": "split", "rules": [{"value": "a", "replace": new} for new in "xyz"]}
        result = recode(frame, self.flow(thirds, types={"money": "real"}, measures=frame.columns[1:]))
        self.assertEqual([kind for _, kind in result.dtypes[2:]], ["string"] + ["decimal(38,18)"] * 5)
        money, *numbers = zip(*(row[2:] for row in result.collect()))
        self.assertEqual(money, ("$4115226300411522.34", "$4115226300411522.34", "$4115226300411522.33", None))
        self.assertEqual(numbers, [tuple(Decimal(part) if part != "null" else None for part in parts.split()) for parts in (
            "411522630041152.27 411522630041152.27 411522630041152.26 0.30000000000000004",
            "4e-8 3e-8 3e-8 null", "0.04 0.03 0.03 0.1", "33.34 33.33 33.33 1", "33.34 33.33 33.33 1")])

    def test_currencies_of_all_partitions_meet(self):
        def run(*fields, second="¥300", **replace):
            frame = apart("land string, cost string", ("us", "$3"), ("jp", second))
            result = recode(frame, self.flow(*fields, types={"cost": "real"}, **replace))
            return [row.cost for row in result.collect()], report(result)

        bands = {"name": "cost", "match": "range", "rules": [{"low": "0", "replace": "low"}, {"low": "100", "replace": "high"}]}
        lands = {"name": "land", "rules": [{"value": "us", "replace": "US"}]}
        with self.assertRaisesRegex(Exception, "Amounts in “[$¥]” and in “[$¥]” meet the same rules"):
            run(bands)
        with self.assertRaisesRegex(Exception, "“cost” has amounts in “[$¥]” and in “[$¥]”"):
            run(lands, measures=["cost"])
        self.assertEqual(run(bands, second="$300")[0], ["low", "high"])
        self.assertEqual(run(bands | {"ignore_units": True})[0], ["low", "high"])
        costs, full = run({"name": "cost", "rules": [{"value": "$3", "replace": "low"}, {"value": "¥300", "replace": "low"}]})
        self.assertEqual((costs, full["rows_read"]), (["low", "low"], 2))

    def test_stream_of_amounts(self):
        (self.folder / "arriving").mkdir()
        (self.folder / "arriving/1.csv").write_text("$3\n$300\n")
        bands = {"name": "cost", "match": "range", "rules": [{"low": "0", "replace": "low"}, {"low": "100", "replace": "high"}]}
        stream = spark.readStream.csv(str(self.folder / "arriving"), "cost string")
        result = recode(stream, self.flow(bands, types={"cost": "real"}))
        result.writeStream.trigger(availableNow=True).start(format="memory", queryName="banded").awaitTermination()
        self.assertEqual([row.cost for row in spark.table("banded").collect()], ["low", "high"])

    def test_currencies_of_a_table_meet(self):
        (self.folder / "prices.csv").write_text("land,price\nus,$3\njp,¥300\n", "utf-8")
        bands = {"name": "land_price", "method": "manual", "match": "range", "rules": [{"low": "0", "replace": "some"}]}
        project = self.save([
            {"id": "in", "type": "read", "path": "absent.csv"},
            {"id": "prices", "type": "read", "path": "prices.csv", "types": {"price": "real"}},
            {"id": "look", "type": "replace", "input": "in", "fields": [{"name": "land", "method": "table", "table": 1}],
             "tables": [{"input": "prices", "usage": {"land": "value", "price": "info"}}]},
            {"id": "band", "type": "replace", "input": "look", "fields": [bands]},
            {"id": "out", "type": "write", "input": "band", "path": "absent-too.csv"}])
        self.assertEqual([row.land_price for row in recode(apart("land string", ("us",), ("us",)), project).collect()], ["some"] * 2)
        with self.assertRaisesRegex(Exception, "meet the same rules"):
            recode(apart("land string", ("us",), ("jp",)), project).collect()

    def test_currencies_of_an_earlier_node_meet(self):
        def run(new, *cells):
            fields: list[dict[str, object]] = [
                {"rules": [{"value": "a", "replace": new}]},
                {"new_type": "real", "rules": [{"value": "none", "replace": "0"}]},
                {"match": "range", "rules": [{"low": "0", "replace": "some"}]}]
            steps = [{"id": f"n{n + 1}", "type": "replace", "input": f"n{n}", "fields": [dict(field, name="v", method="manual")]}
                     for n, field in enumerate(fields)]
            project = self.save([{"id": "n0", "type": "read", "path": "absent.csv"}, *steps,
                                 {"id": "out", "type": "write", "input": "n3", "path": "absent-too.csv"}])
            return [row.v for row in recode(apart("v string", *zip(cells)), project).collect()]

        self.assertEqual(run("1", "a", "$3"), ["some"] * 2)
        with self.assertRaisesRegex(Exception, "meet the same rules"):
            run("¥300", "a", "$3")
        with self.assertRaisesRegex(Exception, "meet the same rules"):
            run("1", "¥300", "$3")

    def test_unchanged_values_survive(self):
        wide, fine, long = Decimal("9" * 38), Decimal("0." + "123456789" * 4), 2**63 - 1
        moment = datetime(2024, 3, 31, 13, 30, 5, 7)
        frame = spark.createDataFrame(
            [(wide, fine, long, long, moment, ""), (Decimal(1), Decimal(1), 1, 1, None, "a"), (None,) * 6],
            "wide decimal(38, 0), fine decimal(38, 36), long bigint, half bigint, at timestamp, v string")
        fields = [{"name": name, "rules": [{"value": "1", "replace": "2"}]} for name in frame.columns[:3]] + [
            {"name": "half", "new_type": "real", "rules": [{"value": "1", "replace": "0.5"}]},
            {"name": "at", "rules": [{"value": "2000-01-01", "replace": "2000-01-02"}]},
            {"name": "v", "rules": [{"value": "a", "replace": "=A1"}]}]
        expected = [(wide, fine, long, long, moment, ""), (2, 2, 2, Decimal("0.5"), None, "=A1"), (None,) * 6]
        self.assertEqual(list(map(tuple, recode(frame, self.flow(*fields)).collect())), expected)
        added = recode(frame, self.flow(*(field | {"output": "add"} for field in fields))).collect()
        self.assertEqual([row[1::2] for row in added], expected)

    def test_conditions(self):
        frame = spark.createDataFrame(
            [("Azure Disk", Decimal("500.25"), date(2024, 3, 31)), ("Azure Disk", None, None), (None, Decimal(5), date(2024, 4, 1))],
            "service string, cost decimal(9, 2), day date")
        result = recode(frame, self.flow({"name": "centre", "match": "conditions", "output": "add", "rules": [
            {"when": {"service": "azure*", "cost": ">100"}, "replace": "CC500"},
            {"when": {"service": "=", "day": ">2024-03-31"}, "replace": "Late"}]}))
        self.assertEqual(result.columns, ["service", "cost", "day", "centre"])
        self.assertEqual([row.centre for row in result.collect()], ["CC500", None, "Late"])
        unmatched, = report(result)["fields"][0]["unmatched"]
        self.assertEqual(unmatched["keys"], {"service": "Azure Disk", "cost": "", "day": ""})

    def test_new_values_are_exact(self):
        frame = spark.createDataFrame([(Decimal(1), 1.0, date(2024, 3, 31))], "n decimal(38, 0), x double, d date")
        for name, old, new in ("n", "1", "0.5"), ("x", "1", "9007199254740993"), ("d", "2024-03-31", "2024-04-01 10:00"):
            with self.subTest(name), self.assertRaisesRegex(Exception, f"“{new}” in “{name}” is no exact"):
                recode(frame, self.flow({"name": name, "rules": [{"value": old, "replace": new}]})).collect()

    def test_numbers_of_a_table_keep_its_notation(self):
        (self.folder / "rates.csv").write_text("v;rate\na;1.250\nb;2.000,5\n")
        project = self.flow({"name": "v", "method": "table", "table": 1},
                            tables=[{"input": "rates", "usage": {"v": "value", "rate": "info"}}])
        rates = {"id": "rates", "type": "read", "path": "rates.csv", "decimal": ",", "thousands": ".", "types": {"rate": "real"}}
        project = self.save([*json.loads(project.read_text())["nodes"], rates])
        result = recode(spark.createDataFrame([("a",), ("b",)], "v string"), project)
        self.assertEqual([row[-1] for row in result.collect()], [1250, 2000.5])

    def test_spark_connect_is_named(self):
        frame = type("DataFrame", (), {"__module__": "pyspark.sql.connect.dataframe"})()
        with self.assertRaisesRegex(CrosswalkError, "Spark Connect"):
            recode(frame, self.flow())

    def test_rows_count_once(self):
        marker = str(self.folder / "failed")

        def fail_once(rows):
            rows = list(rows)
            if not os.path.exists(marker):
                Path(marker).touch()
                raise RuntimeError("the first try fails")
            return rows

        frame = spark.range(100, numPartitions=4).selectExpr("id % 10 AS v")
        result = recode(frame, self.flow({"name": "v", "rules": [{"value": "1", "replace": "2"}]}))
        for action in lambda: result.rdd.mapPartitions(fail_once).collect(), result.coalesce(1).collect:
            self.assertEqual(len(action()), 100)
            self.assertEqual((report(result)["rows_read"], report(result)["cells_changed"]), (100, 10))
        self.assertTrue(os.path.exists(marker))

    def test_errors(self):
        frame = spark.createDataFrame([("fine", [1]), ("stray", [2])], "v string, list array<int>")
        stops = {"name": "v", "other": "stop", "rules": [{"value": "fine", "replace": "ok"}]}
        with self.assertRaisesRegex(Exception, "CrosswalkError.*(?s:.*)stray"):
            recode(frame, self.flow(stops)).collect()
        for name, words in ("absent", "absent"), ("list", "array<int>"):
            with self.assertRaisesRegex(CrosswalkError, words):
                recode(frame, self.flow(stops | {"name": name}))
        with self.assertRaisesRegex(CrosswalkError, "input='in', output='out'"):
            recode(frame, self.flow(stops), input="other")


if __name__ == "__main__":
    unittest.main()
