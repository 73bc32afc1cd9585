#!/usr/bin/env python3
"""Measure crosswalk-cli beside Polars and DuckDB, and as rules, rows and threads grow."""

import argparse
import csv
import filecmp
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import make_data
import variations
from peers import LOOKUPS

HERE = Path(__file__).resolve().parent
JOBS = ["exact", "regex", "words", "range", "precision"]
ALL_JOBS = [*JOBS, "repeats", *LOOKUPS, "split"]
RESULT, PEER_RESULT = Path("result.csv"), Path("peer.csv")
NO_AVX2 = "CROSSWALK_NO_AVX2=1"
Command = Sequence[str | Path]


@dataclass
class Figures:
    seconds: float = float("inf")
    mib: float = 0

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mib:.0f} MiB"


@dataclass
class Bench:
    program: Path
    repeats: int
    rows: int
    jobs: Sequence[str] = tuple(ALL_JOBS)
    other: Path | None = None

    def ours(self, job: str, *options: str) -> Command:
        return [self.program, "run", "--quiet", f"{job}.crosswalk", *options]

    def measure(self, *commands: Command) -> list[Figures]:
        """The best time and the highest memory of each command. They take turns."""
        figures = [Figures() for _ in commands]
        for _ in range(self.repeats):
            for command, best in zip(commands, figures):
                # Nobody pays for removing, or for flushing, the output of the run before.
                RESULT.unlink(missing_ok=True)
                PEER_RESULT.unlink(missing_ok=True)
                os.sync()
                start = time.perf_counter()
                # GNU time, because a child of this process would start with this one's memory.
                subprocess.run(["time", "-f", "%M", "-o", "memory.txt", *command], check=True)
                best.seconds = min(best.seconds, time.perf_counter() - start)
                best.mib = max(best.mib, int(Path("memory.txt").read_text()) / 1024)
        return figures


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def peer(name: str, job: str) -> Command:
    return ["python3", HERE / "peers.py", name, job, PEER_RESULT]


def digest_rows(path: Path) -> int:
    """Equal for files of the same rows in any order."""
    with path.open(newline="", encoding="utf-8") as file:
        return sum(hash(tuple(row)) for row in csv.reader(file))


def peers_of(job: str) -> list[str]:
    return ["polars"] if job in ("words", "split") else ["polars", "duckdb"]


def check_split() -> None:
    """Polars rounds each part alone, so its parts may be a cent away and its total further."""
    total = Decimal(0)
    with RESULT.open(newline="", encoding="utf-8") as ours, PEER_RESULT.open(newline="", encoding="utf-8") as theirs:
        for row, other in zip(csv.DictReader(ours), csv.DictReader(theirs), strict=True):
            total += Decimal(row["amount"])
            gaps = [abs(Decimal(row.pop(name)) - Decimal(other.pop(name))) for name in ("state_Share", "amount")]
            if row != other or gaps[0] > 0 or gaps[1] > Decimal("0.01"):
                sys.exit("split: the output differs from that of polars")
    with open("payments.csv", newline="", encoding="utf-8") as data:
        if total != sum(Decimal(row["amount"]) for row in csv.DictReader(data)):
            sys.exit("split: the total has changed")


def check_outputs(bench: Bench) -> None:
    for job in bench.jobs:
        subprocess.run(bench.ours(job), check=True)
        for name in peers_of(job):
            subprocess.run(peer(name, job), check=True)
            if job == "split":
                check_split()
            elif not (filecmp.cmp(RESULT, PEER_RESULT, shallow=False) if name == "polars"
                      else digest_rows(RESULT) == digest_rows(PEER_RESULT)):
                sys.exit(f"{job}: the output differs from that of {name}")
    print("Every output but a split's equals Polars' byte for byte, and has the rows of DuckDB's. "
          "A split's parts are within a cent of Polars', and keep the total.", flush=True)


def against_peers(bench: Bench) -> None:
    print_header("Job", "Crosswalk", "Polars", "DuckDB", "Times the fastest peer")
    for job in bench.jobs:
        ours, *others = bench.measure(bench.ours(job), *(peer(name, job) for name in peers_of(job)))
        ratio = min(other.seconds for other in others) / ours.seconds
        print_row(job, ours, *[*others, ""][:2], f"{ratio:.1f}")
    copy, = bench.measure(["dd", "if=orders.csv", f"of={RESULT}", "bs=1M", "conv=fsync", "status=none"])
    print(f"\nCopying the data and syncing the copy takes {copy.seconds:.2f} s.")


def without_avx2(bench: Bench) -> None:
    if "avx2" not in Path("/proc/cpuinfo").read_text().split():
        print("\nThis processor has no AVX2 to do without.")
        return
    print_header("Job", "With AVX2", "With SSE2", "Ratio")
    for job in bench.jobs:
        avx2, sse2 = bench.measure(bench.ours(job), ["env", NO_AVX2, *bench.ours(job)])
        print_row(job, avx2, sse2, f"{sse2.seconds / avx2.seconds:.2f}")


def against_other_build(bench: Bench) -> None:
    if bench.other is None:
        print("\nNo other build to compare with: name one with --other.")
        return
    print_header("Job", "This build", "The other", "Ratio")
    for job in bench.jobs:
        other = [bench.other, *bench.ours(job, "--set", f"result={PEER_RESULT}")[1:]]
        for command in (bench.ours(job), other):
            subprocess.run(command, check=True)
        if not filecmp.cmp(RESULT, PEER_RESULT, shallow=False):
            sys.exit(f"{job}: the output differs from that of the other build")
        this, that = bench.measure(bench.ours(job), other)
        print_row(job, this, that, f"{this.seconds / that.seconds:.2f}")


def one_codebook(bench: Bench) -> None:
    """With next to no data, so that the time is that of reading and indexing the codebook."""
    counts = [1, 200]
    for count in counts:
        make_data.make_survey(Path(), count, 100)
    subprocess.run(bench.ours("varied-200"), check=True)
    with open("varied-survey.csv", encoding="utf-8") as data, RESULT.open(encoding="utf-8") as result:
        expected = [{name: "no answer" if code == "999" else f"{name} answer {code}"
                     for name, code in row.items()} for row in csv.DictReader(data)]
        if list(csv.DictReader(result)) != expected:
            sys.exit("codebook: some answer has the wrong label")
    one, every = bench.measure(*(bench.ours(f"varied-{count}") for count in counts))
    print_header("A codebook of 100,000 rows", "One field", "200 fields", "Ratio")
    print_row("Ready in", one, every, f"{every.seconds / one.seconds:.1f}")


def more_threads(bench: Bench) -> None:
    print_header("Job", "One thread", "Two threads", "Ratio", "Ratio, writing to /dev/null")
    for job in JOBS:
        one, two, one_unsaved, two_unsaved = bench.measure(*(
            bench.ours(job, "--threads", n, "--set", f"result={result}")
            for result in (RESULT, os.devnull) for n in "12"))
        print_row(job, one, two, f"{one.seconds / two.seconds:.2f}",
                  f"{one_unsaved.seconds / two_unsaved.seconds:.2f}")


def more_rows(bench: Bench) -> None:
    variations.repeat_rows(Path("orders.csv"), Path("varied.csv"), 10)
    print_header("Job", f"{bench.rows:,} rows", f"{10 * bench.rows:,} rows", "Ratio")
    for job in JOBS:
        few, many = bench.measure(bench.ours(job), bench.ours(job, "--set", "orders=varied.csv"))
        print_row(job, few, many, f"{many.seconds / few.seconds:.1f}")


def more_rules(bench: Bench) -> None:
    print_header("Job", "Rules", "ns a row", "More rules", "ns a row", "Ratio", "Ready in")
    for kind, counts in variations.RULE_COUNTS.items():
        commands = []
        for count in counts:
            folder = Path(f"varied-{count}")
            folder.mkdir(exist_ok=True)
            variations.make_job(folder, kind, count, bench.rows)
            command = bench.ours(f"{folder}/varied", "--set", f"result={RESULT}")
            commands += [command, [*command, "--set", f"orders={folder}/no-rows.csv"]]
        few, few_ready, many, many_ready = bench.measure(*commands)
        before, after = ((whole.seconds - ready.seconds) / bench.rows * 1e9
                         for whole, ready in [(few, few_ready), (many, many_ready)])
        print_row(kind.__name__.replace("_", " "), f"{counts[0]:,}", f"{before:.0f}",
                  f"{counts[1]:,}", f"{after:.0f}", f"{after / before:.2f}", many_ready)
        for count in counts:
            shutil.rmtree(f"varied-{count}")


def other_shapes(bench: Bench) -> None:
    orders = Path("orders.csv")
    files = [orders, *(Path(f"varied-{shape}.csv") for shape in ["quoted", "cyrillic", "wide"])]
    variations.reshape(orders, files[1], quoting=csv.QUOTE_ALL)
    variations.reshape(orders, files[2], variations.in_cyrillic)
    variations.reshape(orders, files[3], variations.fifty_to_a_row, extra_columns=490)

    print_header("Job", "Usual", "All quoted", "Cyrillic", "500 columns")
    for job in JOBS:
        variations.reshape(Path(f"{job}.csv"), Path("varied-rules.csv"),
                           variations.patterns_in_cyrillic)
        figures = bench.measure(*(
            bench.ours(job, "--set", f"orders={file}",
                       *(["--set", "rules=varied-rules.csv"] if file == files[2] else []))
            for file in files))
        rates = [file.stat().st_size / run.seconds / 1e6 for file, run in zip(files, figures)]
        print_row(job, f"{rates[0]:.0f} MB/s", *(f"{rate / rates[0]:.2f}" for rate in rates[1:]))


PARTS: dict[str, Callable[[Bench], None]] = {
    "check": check_outputs, "peers": against_peers, "avx2": without_avx2,
    "other": against_other_build, "codebook": one_codebook, "threads": more_threads,
    "rows": more_rows, "rules": more_rules, "shapes": other_shapes,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the data is made, and kept")
    parser.add_argument("--program", type=Path, default=HERE / "../../build/src/cli/crosswalk-cli")
    parser.add_argument("--peers", type=Path, help="a prefix whose bin has python3 with polars, "
                        "and duckdb as a program or a module; without it PATH is used")
    parser.add_argument("--other", type=Path, help="another build of crosswalk-cli, to compare with")
    parser.add_argument("--rows", type=int, default=2_000_000, help="of the data that is made")
    parser.add_argument("--jobs", nargs="+", choices=ALL_JOBS, default=ALL_JOBS,
                        help="for the parts check, peers, avx2 and other")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()

    bench = Bench(arguments.program.resolve(), arguments.repeats, arguments.rows, arguments.jobs,
                  arguments.other and arguments.other.resolve())
    if arguments.peers:
        os.environ["PATH"] = f"{arguments.peers.resolve() / 'bin'}:{os.environ['PATH']}"
    if not (arguments.folder / "orders.csv").exists():
        make_data.main(arguments.folder, bench.rows)
    if not (arguments.folder / "payments.csv").exists():
        make_data.make_payments(arguments.folder, bench.rows)
    if not (arguments.folder / "reorders.csv").exists():
        make_data.make_reorders(arguments.folder)
    if not (arguments.folder / "split.csv").exists():
        make_data.make_shares(arguments.folder)
    os.chdir(arguments.folder)
    for project in HERE.glob("*.crosswalk"):
        shutil.copy(project, ".")
    for part in arguments.only:
        PARTS[part](bench)
        for scratch in [RESULT, PEER_RESULT, *Path().glob("varied*.c*")]:
            scratch.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
