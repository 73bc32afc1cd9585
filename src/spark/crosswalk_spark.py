"""Runs a Crosswalk project on a Spark DataFrame, with crosswalk-cli on each partition."""

import contextlib
import decimal
import itertools
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import unicodedata
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional, Union

import pyarrow as pa
import pyarrow.csv
from pyspark import Accumulator, AccumulatorParam, TaskContext, cloudpickle
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql import types as T

__all__ = ["CrosswalkError", "recode", "report"]

Json = dict[str, Any]

# The engine gets this much of a partition at a time.
_CHUNK_BYTES = 64 << 20
# Stands first in every row, so that none is blank or looks like a header or a total. Where a
# project splits records, it has their numbers.
_FILLER = "crosswalk row"
_ENGINE_TYPES = {T.IntegralType: "integer", T.FractionalType: "real", T.DateType: "date",
                 T.TimestampType: "date", T.TimestampNTZType: "date", T.BooleanType: "boolean"}
_SPARK_TYPES = {"integer": "bigint", "real": "double", "date": "date", "boolean": "boolean"}
_NUMBERS = ("integer", "real")
# Between thousands, each of these stands for the others of its kind.
_LIKE_MARKS = (" \u00a0\u2009\u202f", "'’")
_EXACT = "decimal(38, 18)"


class CrosswalkError(Exception):
    """The project, a table or a cell is at fault. The message is the engine's."""


@dataclass
class _Job:
    """All that an executor needs."""

    program: str
    nodes: list[Json]
    files: dict[str, bytes]
    passes_numbers: bool
    brings_signs: bool
    splits: bool = False

    @contextlib.contextmanager
    def unpacked(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="crosswalk-") as name:
            project = json.dumps({"format": 1, "nodes": self.nodes}).encode()
            for path, content in (self.files | {"project.crosswalk": project}).items():
                Path(name, path).parent.mkdir(parents=True, exist_ok=True)
                Path(name, path).write_bytes(content)
            yield Path(name)

    def call(self, folder: Path, chunks: Iterable[pa.Table], command: str, *options: str) -> bytes:
        with tempfile.TemporaryFile() as text:
            for n, rows in enumerate(chunks):
                filler = pa.array(range(len(rows)), pa.int64()) if self.splits else pa.repeat("0", len(rows))
                pyarrow.csv.write_csv(rows.add_column(0, _FILLER, filler), text,
                                      pyarrow.csv.WriteOptions(include_header=n == 0))
            text.seek(0)
            done = subprocess.run([self.program, command, "project.crosswalk", "--quiet", *options],
                                  cwd=folder, stdin=text, capture_output=True)
        if done.returncode != 0:
            message = done.stderr.decode(errors="replace").strip()
            raise CrosswalkError(message or f"{self.program} ended with status {done.returncode}")
        return done.stdout


def _choose_ends(nodes: dict[str, Json], source: Optional[str], sink: Optional[str]) -> list[str]:
    """The ids from a write node up to its read node."""
    chains = []
    for node in nodes.values():
        chain = [node["id"]]
        while (above := nodes[chain[-1]].get("input")) in nodes and above not in chain:
            chain.append(above)
        if node["type"] == "write" and nodes[chain[-1]]["type"] == "read":
            chains.append(chain)
    fitting = [c for c in chains if source in (None, c[-1]) and sink in (None, c[0])]
    if len(fitting) != 1:
        choices = "; ".join(f"input={c[-1]!r}, output={c[0]!r}" for c in chains)
        raise CrosswalkError(f"Name the nodes that the frames stand for. The project has: {choices or 'none'}.")
    return fitting[0]


def _find_table_nodes(nodes: dict[str, Json], chain: list[str]) -> set[str]:
    def ports(node: str) -> list[Optional[str]]:
        return [port.get("input") for port in nodes[node].get("tables", [])]

    found: set[str] = set()
    waiting = [above for node in chain for above in ports(node)]
    while waiting:
        if (node := waiting.pop()) in nodes and node not in found:
            found.add(node)
            waiting += [nodes[node].get("input"), *ports(node)]
    return found


def _pack(node: Json, folder: Path, files: dict[str, bytes], room: str) -> Json:
    """Adds a read node's file, or its folder's files, and points the node at the copy."""
    if "path" not in node or "://" in node["path"]:
        return node
    path = folder / node["path"]
    if "table" in node or "query" in node:
        # A copy of the file alone would miss what is still in its journal.
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, "copy")
            with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as live:
                with contextlib.closing(sqlite3.connect(copy)) as still:
                    live.backup(still)
            files[f"{room}/{path.name}"] = copy.read_bytes()
    else:
        for file in filter(Path.is_file, path.iterdir()) if path.is_dir() else [path]:
            files[f"{room}/{file.relative_to(path.parent)}"] = file.read_bytes()
    return node | {"path": f"{room}/{path.name}"}


def _engine_type(field: T.StructField) -> str:
    return next((name for kind, name in _ENGINE_TYPES.items() if isinstance(field.dataType, kind)), "text")


def _pass_over_wide_numbers(node: Json, schema: T.StructType) -> Json:
    """A decimal that is too long for the engine to read is compared as text. It is then unmatched,
    and no error, wherever no rule can be another spelling of it."""
    scales = {field.name.strip().casefold(): kind.scale for field in schema
              if isinstance(kind := field.dataType, T.DecimalType) and max(kind.scale, kind.precision - kind.scale) > 18}

    def is_spared(field: Json, name: str) -> bool:
        scale = scales.get(name.strip().casefold())
        short_rules = field.get("method") == "manual" and not re.search(r"\d{19}|\de", str(field.get("rules")), re.I)
        by_value = field.get("match", "value") == "value" and not field.get("date_field")
        return scale is not None and by_value and (scale == 0 or short_rules)

    def spare(field: Json) -> list[Json]:
        """The other columns of a set must still stop at a cell of the wrong type."""
        names = [field["name"], *field.get("also", [])]
        if not any(is_spared(field, name) for name in names):
            return [field]
        alone = {key: value for key, value in field.items() if key != "also"}
        return [({"unreadable": "other"} if is_spared(field, name) else {}) | alone | {"name": name} for name in names]

    return node | {"fields": [part for field in node.get("fields", []) for part in spare(field)]}


def _declares_numbers(nodes: dict[str, Json], steps: list[str]) -> bool:
    """Whether these steps may make numbers of new values or of a table's cells."""
    types = [field.get("new_type") for step in steps for field in nodes[step].get("fields", [])]
    types += [kind for table in _find_table_nodes(nodes, steps) for kind in nodes[table].get("types", {}).values()]
    return any(kind in _NUMBERS for kind in types)


def _may_bring_signs(nodes: dict[str, Json], steps: list[str]) -> bool:
    """Whether these steps may put in a currency sign that the frame lacks."""
    text = json.dumps([nodes[step] for step in steps], ensure_ascii=False)
    return bool(_find_table_nodes(nodes, steps)) or any(unicodedata.category(c) == "Sc" for c in text)


def _make_job(project: Path, schema: T.StructType, chain_ends: tuple[Optional[str], Optional[str]],
              program: str) -> _Job:
    """The read node comes first among its nodes, and the write node second."""
    # Saved projects may hold raw tabs.
    nodes = {node["id"]: node for node in json.loads(project.read_text("utf-8-sig"), strict=False)["nodes"]}
    chain = _choose_ends(nodes, *chain_ends)
    tables = _find_table_nodes(nodes, chain)
    if chain[-1] in tables:
        raise CrosswalkError(f"The node “{chain[-1]}” also feeds a table port, and a partition is only a part of it.")

    # The other keys describe a file, and a frame has none.
    common = subprocess.run([program, "--common-keys"], capture_output=True, text=True, check=True).stdout.split()
    source = {key: value for key, value in nodes[chain[-1]].items() if key in common}
    declared = {name.strip().casefold() for name in source.get("types", {})}
    source["types"] = source.get("types", {}) | {
        field.name: _engine_type(field) for field in schema
        if _engine_type(field) != "text" and field.name.strip().casefold() not in declared}
    source |= {"type": "read", "path": "-", "format": "csv", "delimiter": ",", "skip": 0, "footer": 0}
    sink = {"id": chain[0], "type": "write", "input": chain[1], "path": "-", "protect_formulas": False}

    files: dict[str, bytes] = {}
    packed = [_pack(nodes[node], project.parent, files, str(n)) for n, node in enumerate(sorted(tables))]
    steps = [_pass_over_wide_numbers(nodes[node], schema) for node in chain[1:-1]]
    return _Job(program, [source, sink, *steps, *packed], files,
                _declares_numbers(nodes, chain[2:-1]), _may_bring_signs(nodes, chain[2:-1]))


def _gather(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    held: list[pa.RecordBatch] = []
    size = 0
    for batch in filter(len, batches):
        held.append(batch)
        size += batch.nbytes
        if size >= _CHUNK_BYTES:
            yield pa.Table.from_batches(held)
            held, size = [], 0
    if held:
        yield pa.Table.from_batches(held)


def _engine_rows(chunk: pa.Table, names: list[str]) -> pa.Table:
    """text<n> is what the engine gets of a column."""
    return pa.table([chunk[f"text{n}"] if f"text{n}" in chunk.column_names else pa.nulls(len(chunk), pa.string())
                     for n in range(len(names))], names=names)


def _recode_chunk(job: _Job, folder: Path, chunk: pa.Table, names: list[str], made: list[int]) -> pa.Table:
    """Appends made<n> for each place in the engine's output."""
    text = job.call(folder, [_engine_rows(chunk, names)], "run", "--threads=1", "--report=report.json")
    wanted = [f"f{place}" for place in ([0, *made] if job.splits else made)]
    result = pyarrow.csv.read_csv(
        pa.BufferReader(text),
        pyarrow.csv.ReadOptions(autogenerate_column_names=True, block_size=len(text) + 1, use_threads=False),
        pyarrow.csv.ParseOptions(newlines_in_values=True),
        pyarrow.csv.ConvertOptions(include_columns=wanted, column_types=dict.fromkeys(wanted, pa.string())))
    if job.splits:
        chunk = chunk.take(result["f0"][1:].cast(pa.int64()))
    for place in made:
        chunk = chunk.append_column(f"made{place}", result[f"f{place}"][1:])
    return chunk


def _find_doubtful_rows(texts: DataFrame, job: _Job, amounts: list[str]) -> Optional[DataFrame]:
    """The rows that one run must see together, since the engine refuses some mixes of currencies and a
    chunk may hold just one of them. `amounts` are the strings that it may read as numbers."""
    # A stream has no end, and so no whole to check.
    if texts.isStreaming or all(field.get("ignore_units") for node in job.nodes for field in node.get("fields", [])):
        return None
    if job.passes_numbers and job.brings_signs:
        # Only the engine sees the signs of what one node makes for the next.
        return texts
    if not amounts:
        return None
    signs = [F.nullif(F.regexp_replace(name, r"\P{Sc}", ""), F.lit("")) for name in amounts]
    mixed = texts.agg(F.array(*(F.min(sign) != F.max(sign) for sign in signs)).alias("mixed"))
    # Spark does not read the other side of a join with no rows.
    return texts.join(F.broadcast(mixed.where(F.array_contains("mixed", True))), how="left_semi")


def _as_text(column: int, field: T.StructField, source: Json) -> Column:
    if not isinstance(field.dataType, (T.AtomicType, T.NullType)) or isinstance(field.dataType, T.BinaryType):
        raise CrosswalkError(f"The column “{field.name}” holds {field.dataType.simpleString()}, which cannot be matched.")
    text = F.coalesce(F.col(f"column{column}").cast("string"), F.lit(""))
    return F.translate(text, ".", source.get("decimal", ".")) if _engine_type(field) == "real" else text


def _choose_type(output: Json, field: Optional[T.StructField]) -> tuple[str, bool]:
    """The Spark type of a column that the engine made from `field`, and whether that holds all of the
    field's own values."""
    new, old = output["type"], _engine_type(field) if field else None
    if new in ("text", "time") or (old == "text" and output["source"] is not None):
        return "string", field is not None
    if output["divided"]:
        # Holds every number that the engine divides, and so every part.
        return _EXACT, False
    kind = field.dataType if field else None
    if isinstance(kind, T.DecimalType) and new in _NUMBERS:
        decimals = min(max(kind.scale, 18 if new == "real" else 0), 38 - kind.precision + kind.scale)
        return f"decimal(38, {decimals})", True
    if isinstance(kind, T.LongType) and new == "real":
        return _EXACT, True
    if kind and new == old == "date":
        return kind.simpleString(), True
    return _SPARK_TYPES[new], new == old


def _read_exactly(made: str, output: Json, wanted: str) -> Column:
    """The text in the column `made` as `wanted`, or null where a cast would round, cut or misread it."""
    if output["type"] in _NUMBERS:
        thousands = next((kind for kind in _LIKE_MARKS if output["thousands"] in set(kind)), output["thousands"])
        marks = (output["decimal"] + thousands).encode().hex()
        text, whole = f"translate({made}, decode(X'{marks}', 'UTF-8'), '.')", _EXACT
    elif output["type"] == "date":
        text, whole = f"if({made} RLIKE '^ *[0-9]{{4}}-[0-9]+-[0-9]', {made}, NULL)", "timestamp"
    else:
        return F.expr(f"try_cast({made} AS {wanted})")
    exact = f"try_cast({text} AS {whole})"
    value = f"try_cast({exact if wanted == 'bigint' else text} AS {wanted})"
    return F.expr(f"if(try_cast({value} AS {whole}) <=> {exact}, {value}, NULL)")


def _finish_column(place: int, output: Json, schema: T.StructType) -> Column:
    column = None if output["made_from"] is None else output["made_from"] - 1
    if not output["recoded"]:
        return F.col(f"column{column}")

    made = F.col(f"made{place}")
    wanted, holds_old = _choose_type(output, None if column is None else schema[column])
    way_out = "Write its amounts as plain numbers." if output["divided"] else "Set the field’s “new_type” to “text”."
    refusal = F.concat(F.lit("“"), made, F.lit(f"” in “{output['name']}” is no exact {wanted} to Spark. {way_out}"))
    value = made if wanted == "string" else _read_exactly(f"made{place}", output, wanted)
    new = F.when(made != "", F.coalesce(value, F.raise_error(refusal)))
    if not holds_old:
        return new
    return F.when(made == F.col(f"text{column}"), F.col(f"column{column}").cast(wanted)).otherwise(new)


class _LastStage(AccumulatorParam):
    """Reports by stage and partition. A retried task's takes the place of the first try's, and a new
    action's those of the one before."""

    def zero(self, value: dict[tuple[int, int], Json]) -> dict[tuple[int, int], Json]:
        return {}

    def addInPlace(self, kept: dict[tuple[int, int], Json], more: dict[tuple[int, int], Json]) -> dict[tuple[int, int], Json]:
        both = kept | more
        last = max((stage for stage, _ in both), default=0)
        return {key: value for key, value in both.items() if key[0] == last}


_reports: "weakref.WeakKeyDictionary[DataFrame, Accumulator]" = weakref.WeakKeyDictionary()


def recode(frame: DataFrame, project: Union[str, Path], input: Optional[str] = None,
           output: Optional[str] = None, *, program: str = "crosswalk-cli") -> DataFrame:
    """What the write node `output` would get if the read node `input` gave `frame`. Either may be
    left out where there is no choice. `program` must be there on the driver and the executors."""
    if type(frame).__module__.startswith("pyspark.sql.connect."):
        raise CrosswalkError("Spark Connect has no SparkContext, through which the project reaches the executors. "
                             "Use a classic session, as spark-submit gives.")
    schema, names = frame.schema, frame.columns
    try:
        job = _make_job(Path(project).absolute(), schema, (input, output), program)
    except (OSError, ValueError, KeyError, sqlite3.Error, subprocess.CalledProcessError) as error:
        raise CrosswalkError(f"Cannot read the project {project} and its tables: {error}") from error
    with job.unpacked() as folder:
        header = pa.table([pa.nulls(0, pa.string())] * len(names), names=names)
        columns, = json.loads(job.call(folder, [header], "columns"))
    job.splits = columns["splits"]
    outputs = list(enumerate(columns["output"]))[1:]
    made = [place for place, column in outputs if column["recoded"]]
    used = [n for n, column in enumerate(columns["input"][1:]) if column["used"]]
    amounts = [f"text{n}" for n in used
               if _engine_type(schema[n]) == "text" and (job.passes_numbers or columns["input"][n + 1]["type"] in _NUMBERS)]

    context = frame.sparkSession.sparkContext
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    # A broadcast pickles classes by name, and the executors do not have this module.
    shipped = context.broadcast(vars(job))
    reports = context.accumulator({}, _LastStage())

    def recode_partition(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        own, task, total = _Job(**shipped.value), TaskContext.get(), None
        assert task is not None
        with own.unpacked() as folder:
            for chunk in _gather(batches):
                result = _recode_chunk(own, folder, chunk, names, made)
                total = _merge(total, json.loads((folder / "report.json").read_bytes()))
                # The task's own number is not the partition's once several are coalesced.
                reports.add({(task.stageId(), chunk["partition"][0].as_py()): total})
                yield from result.to_batches()

    def check_together(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        own = _Job(**shipped.value)
        source, sink, *others = own.nodes
        own.nodes = [source, sink | {"path": "discarded.csv"}, *others]
        with own.unpacked() as folder:
            rows = (_engine_rows(chunk, names) for chunk in _gather(batches))
            own.call(folder, itertools.chain([header], rows), "run", "--threads=1")
        yield from ()

    # By number, since names may repeat or hold dots.
    sent = frame.toDF(*(f"column{n}" for n in range(len(names)))).select(
        "*", *(_as_text(n, schema[n], job.nodes[0]).alias(f"text{n}") for n in used),
        F.spark_partition_id().alias("partition"))
    doubtful = _find_doubtful_rows(sent.select(*(f"text{n}" for n in used)), job, amounts)
    if doubtful is not None:
        # As a subquery, it runs within each action and before any row is recoded.
        sent = sent.where(~doubtful.distinct().repartition(1).mapInArrow(check_together, "none int").exists())
    returned = T.StructType([*sent.schema, *(T.StructField(f"made{place}", T.StringType()) for place in made)])
    result = sent.mapInArrow(recode_partition, returned).select(*(
        _finish_column(place, column, schema).alias(column["name"]) for place, column in outputs))
    _reports[result] = reports
    return result


def _add_amounts(total: Any, part: Any) -> Any:
    """Adds decimal strings, however deep in dictionaries, without rounding."""
    if isinstance(part, dict):
        return {name: _add_amounts(total[name], value) for name, value in part.items()}
    return f"{decimal.Context(prec=100).add(decimal.Decimal(total), decimal.Decimal(part)):f}"


def _merge(total: Any, part: Any, key: str = "") -> Any:
    """Adds up two reports. Items of a list are the same where all but their counts is."""
    counts = ("rows_read", "rows_written", "cells_changed", "seconds", "rows", "matched", "other",
              "changed", "emptied", "hits", "count")
    if total is None:
        return part
    if key == "measures":
        return _add_amounts(total, part)
    if isinstance(part, dict):
        return {name: _merge(total.get(name), value, name) for name, value in part.items()}
    if isinstance(part, list) and key != "keys":
        items: dict[str, Any] = {}
        for item in total + part:
            what = repr([item.get(name) for name in ("node", "field", "rule", "value", "keys", "message")])
            items[what] = _merge(items.get(what), item)
        return sorted(items.values(), key=lambda item: -item.get("count", 0))
    return total + part if key in counts else total or part


def report(result: DataFrame) -> Optional[Json]:
    """The report, as `crosswalk-cli --report` writes it, of the last action that computed `result`,
    a frame from recode(). None while no row of it has been computed."""
    total = None
    for _, part in sorted(_reports[result].value.items()):
        total = _merge(total, part)
    return total
