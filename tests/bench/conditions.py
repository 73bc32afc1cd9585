#!/usr/bin/env python3
"""Measure decision tables on three columns, beside DuckDB's CASE and as the rules grow."""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

from make_data import NOTES, coin, write
from run import HERE, PEER_RESULT, RESULT, Bench, digest_rows, print_header, print_row

FEW, MANY = 200, 10_000
DUCKDB = ("import duckdb, sys; duckdb.execute('SET enable_progress_bar = false'); "
          "duckdb.execute(open(sys.argv[1]).read())")


def make_jobs(row_count: int) -> None:
    """A cloud bill, and rules that test its account, the start of its service, and its cost."""
    rng = random.Random(6)
    accounts = [name.title() for name in coin(rng, 300, range(3, 5))]
    families = [f"{rng.choice(['Amazon', 'Azure', 'Google'])} {name.title()}"
                for name in coin(rng, 60, range(3, 4))]
    services = [f"{family} {kind}" for family in families
                for kind in ["Compute", "Storage", "Transfer", "Requests", "Support"]]
    write(Path("bill.csv"), ["id", "day", "account", "service", "host", "cost", "note"],
          ([f"{n:09}", date(2024, 1, 1) + timedelta(days=rng.randrange(730)), rng.choice(accounts),
            rng.choice(services), f"web-{rng.randrange(5_000)}",
            f"{rng.randrange(1_000_000) / 100:.2f}", rng.choice(NOTES)] for n in range(row_count)))

    def rule(n: int, breadth: int) -> list[str]:
        low = rng.randrange(9_000)
        return ["|".join(rng.sample(accounts, breadth)),
                rng.choice([rng.choice(families) + "*", rng.choice(services)]),
                rng.choice([f">={low}", f"<{low + 1_000}", f"{low}..{low + 1_000}"]), f"CC{n}"]

    for count in (FEW, MANY):
        job = f"conditions-{count}"
        write(Path(f"{job}.csv"), ["account", "service", "cost", "centre"],
              [*(rule(n, rng.choice([1, 1, 3])) for n in range(count - 1)), ["", "", "", "Unallocated"]])
        Path(f"{job}.crosswalk").write_text(json.dumps({"format": 1, "nodes": [
            {"id": "bill", "type": "read", "path": "bill.csv", "types": {"cost": "real"}},
            {"id": "rules", "type": "read", "path": f"{job}.csv"},
            {"id": "recode", "type": "replace", "input": "bill",
             "tables": [{"input": "rules", "usage": {"account": "when", "service": "when",
                                                     "cost": "when", "centre": "replace"}}],
             "fields": [{"name": "centre", "method": "table", "table": 1, "match": "conditions",
                         "output": "add"}]},
            {"id": "result", "type": "write", "input": "recode", "path": str(RESULT)}]}))


def as_when(account: str, service: str, cost: str, centre: str) -> str:
    names = ", ".join(f"'{name}'" for name in account.lower().split("|"))
    pattern = service.lower().replace("*", "%")
    costs = "BETWEEN " + cost.replace("..", " AND ") if ".." in cost else cost
    return f"WHEN a IN ({names}) AND s LIKE '{pattern}' AND c {costs} THEN '{centre}'"


def write_query() -> None:
    """Each cell is folded or cast once, not once for each rule."""
    with open(f"conditions-{FEW}.csv", newline="", encoding="utf-8") as file:
        _, *rules, rest = csv.reader(file)
    Path("conditions.sql").write_text(
        f"COPY (SELECT * EXCLUDE (a, s, c), CASE {' '.join(as_when(*rule) for rule in rules)} "
        f"ELSE '{rest[-1]}' END AS centre FROM (SELECT *, lower(account) AS a, lower(service) AS s, "
        f"cost::DOUBLE AS c FROM read_csv('bill.csv', all_varchar = true))) TO '{PEER_RESULT}' (HEADER)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the data is made, and kept")
    parser.add_argument("--program", type=Path, default=HERE / "../../build/src/cli/crosswalk-cli")
    parser.add_argument("--peers", type=Path, help="a prefix whose bin has python3 with duckdb")
    parser.add_argument("--rows", type=int, default=2_000_000, help="of the data that is made")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()

    bench = Bench(arguments.program.resolve(), arguments.repeats, arguments.rows)
    python = arguments.peers.resolve() / "bin/python3" if arguments.peers else "python3"
    arguments.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(arguments.folder)
    if not Path(f"conditions-{MANY}.crosswalk").exists():
        make_jobs(bench.rows)
    write_query()

    ours, duckdb = bench.ours(f"conditions-{FEW}"), [str(python), "-c", DUCKDB, "conditions.sql"]
    for command in (ours, duckdb):
        subprocess.run(command, check=True)
    if digest_rows(RESULT) != digest_rows(PEER_RESULT):
        sys.exit("conditions: the output differs from that of DuckDB")
    few, many, peer = bench.measure(ours, bench.ours(f"conditions-{MANY}"), duckdb)
    print_header(f"{FEW} rules", "DuckDB", "Times as fast", f"{MANY:,} rules", "Times as slow")
    print_row(few, peer, f"{peer.seconds / few.seconds:.1f}", many, f"{many.seconds / few.seconds:.1f}")
    for scratch in (RESULT, PEER_RESULT):
        scratch.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
