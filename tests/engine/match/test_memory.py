"""Large codebooks and long joins run in bounded memory."""

import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Iterable, Sequence
from pathlib import Path

CLI = Path(sys.argv.pop(1)).resolve()
EMULATOR = shlex.split(os.environ.get("MESON_EXE_WRAPPER", ""))

# qemu-user takes 128 MiB for the code that it translates, and maps the program's stack whole.
CAP = (200 + (150 if EMULATOR else 0)) << 20
LONG = "x" * 1000

# A sanitizer maps terabytes as it starts, so only a plain build can run under the cap.
SANITIZED = any(name in CLI.read_bytes() for name in (b"__asan_init", b"__tsan_init"))


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP))


class Memory(unittest.TestCase):
    def recode(self, names: Sequence[str], rows: Sequence[str], usages: str, rules: Iterable[str],
               **keys: object) -> None:
        """Each column of the table is named after its usage. Every cell must find a rule."""
        project = {"format": 1, "nodes": [
            {"id": "data", "type": "read", "path": "data.csv", "delimiter": ","},
            {"id": "table", "type": "read", "path": "table.csv"},
            {"id": "recode", "type": "replace", "input": "data",
             "tables": [{"input": "table", "usage": {name: name for name in usages.split(",")}}],
             "fields": [{"name": name, "method": "table", "table": 1, "other": "stop", **keys}
                        for name in names]},
            {"id": "result", "type": "write", "input": "recode", "path": "/dev/null"}]}
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "data.csv").write_text("\n".join([",".join(names), *rows, ""]))
            (folder / "table.csv").write_text("\n".join([usages, *rules, ""]))
            (folder / "project.crosswalk").write_text(json.dumps(project))
            done = subprocess.run(
                [*EMULATOR, CLI, "run", "project.crosswalk", "--threads", "2",
                 "--report", "report.json"],
                cwd=folder, capture_output=True, text=True, check=False,
                preexec_fn=None if SANITIZED else cap_memory)
            self.assertEqual(done.returncode, 0, done.stderr)
            report = json.loads((folder / "report.json").read_text())
        self.assertEqual([field["changed"] for field in report["fields"]], [len(rows)] * len(names))

    def test_codebook(self) -> None:
        """Dates, conflicts and new values to trim each take an array with a place for every rule."""
        names = [f"q{n}" for n in range(2000)]
        self.recode(names, [",".join("1" for _ in names)] * 20, "field,value,valid_from,replace",
                    (f"{name},{code // 2},2020-01-01, l{code}" for name in names for code in range(50)),
                    several="join", as_of="2024-01-01")

    def test_one_long_join_after_short_ones(self) -> None:
        self.recode(["v"], ["b"] * 200_000 + ["a"] * 20_000, "value,replace",
                    ["b,B", *(f"a,{n}{LONG}" for n in range(20))], several="join")

    def test_many_joins_with_info(self) -> None:
        self.recode(["v"], [f"k{n % 199} k{n % 197}" for n in range(20_000)], "value,replace,info",
                    (f"k{n // 10},{n},{LONG}" for n in range(2000)),
                    several="join", match="contains")

    def test_overlapping_ranges(self) -> None:
        self.recode(["v"], ["m"] * 20_000, "low,high,replace",
                    (f"a{n},z{n},{n}{LONG}" for n in range(20)), several="join", match="range")

    def test_lists(self) -> None:
        self.recode(["v"], [";".join("a" * 20)] * 20_000, "value,replace", [f"a,{LONG}"],
                    separator=";")


if __name__ == "__main__":
    unittest.main()
