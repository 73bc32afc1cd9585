#!/usr/bin/env python3
"""Measure the exact job from table to table, beside what each database does by itself."""

import argparse
import contextlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import make_data

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
from postgres_server import PostgresServer  # noqa: E402

Sql = Callable[[str], str]


def save_project(path: str) -> None:
    project = json.loads((HERE / "exact.crosswalk").read_text())
    for node in project["nodes"]:
        if "path" in node:
            node.update(path=path, table=node["id"], **({"mode": "append"} if "input" in node else {}))
    Path("database.crosswalk").write_text(json.dumps(project))


def first_line(path: str) -> list[str]:
    with open(path, encoding="utf-8") as file:
        return file.readline().strip().split(",")


def declare(columns: list[str]) -> str:
    """Numbers and dates get the types that a steward would give them."""
    types = {"id": "integer", "qty": "integer", "amount": "numeric", "day": "date"}
    return ", ".join(f'"{name}" {types.get(name, "text")}' for name in columns)


def select_joined(columns: list[str], key: str = "lower(o.customer)") -> str:
    cells = ("coalesce(r.code, o.customer)" if name == "customer" else f'o."{name}"' for name in columns)
    return f"SELECT {', '.join(cells)} FROM orders o LEFT JOIN rules r ON r.name = {key}"


def compare(title: str, ours: list[str], peer: list[str], sql: Sql, empty: str, repeats: int) -> None:
    """Ours goes last, and its rows stay for the check."""
    best, mib = [float("inf")] * 2, 0.0
    for _ in range(repeats):
        for side, command in enumerate((peer, ours)):
            sql(empty)
            start = time.perf_counter()
            subprocess.run(["time", "-f", "%M", "-o", "memory.txt", *command], check=True)
            best[side] = min(best[side], time.perf_counter() - start)
        mib = max(mib, int(Path("memory.txt").read_text()) / 1024)
    # Both databases lower only ASCII. The join that is timed is spared the mending.
    joined = select_joined(first_line("orders.csv"), "replace(lower(o.customer), 'É', 'é')")
    if sql(f"SELECT count(*) FROM ({joined} EXCEPT SELECT * FROM result) missing") != "0":
        sys.exit(f"{title}: the rows differ from those of the join")
    print(f"| {title} | {best[1]:.2f} s, {mib:.0f} MiB | {best[0]:.2f} s | {best[1] / best[0]:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=HERE / "../../build/src/cli/crosswalk-cli")
    parser.add_argument("--rows", type=int, default=2_000_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--folder", type=Path, default=Path("/dev/shm"), help="where the databases go")
    arguments = parser.parse_args()
    ours = [str(arguments.program.resolve()), "run", "--quiet", "database.crosswalk"]

    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        make_data.main(Path(folder), arguments.rows)
        os.chdir(folder)
        columns = first_line("orders.csv")
        tables = (f"CREATE TABLE orders ({declare(columns)}); CREATE TABLE result ({declare(columns)});"
                  "CREATE TABLE rules (name text PRIMARY KEY, code text);")
        print("| Job | Crosswalk | The database alone | Times as long |\n|---|---|---|---|")

        with contextlib.closing(PostgresServer(arguments.folder, "-c max_wal_size=4GB")) as server:
            server.sql(tables + "\n\\copy orders FROM orders.csv CSV HEADER\n\\copy rules FROM exact.csv CSV HEADER\nVACUUM ANALYZE;")
            save_project(server.address())
            pipe = " | ".join(shlex.join(server.psql("-c", copy)) for copy in ("COPY orders TO STDOUT", "COPY result FROM STDIN"))
            compare("PostgreSQL", ours, ["sh", "-c", pipe], server.sql, "TRUNCATE result; CHECKPOINT;", arguments.repeats)

        def sqlite(*statements: str) -> str:
            return subprocess.check_output(["sqlite3", "orders.db", *statements], text=True).strip()

        sqlite(tables, ".import --csv --skip 1 orders.csv orders", ".import --csv --skip 1 exact.csv rules")
        save_project("orders.db")
        join = ["sqlite3", "orders.db", f"INSERT INTO result {select_joined(columns)}"]
        compare("SQLite", ours, join, sqlite, "DELETE FROM result", arguments.repeats)


if __name__ == "__main__":
    main()
