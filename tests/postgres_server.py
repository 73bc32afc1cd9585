"""A private PostgreSQL server on a Unix socket, for tests and benchmarks."""

import contextlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

PASSWORD = "open sesame"


class PostgresServer:
    """The user "test" needs no password, and "guarded" needs PASSWORD."""

    def __init__(self, parent: Path | None = None, settings: str = "-c fsync=off") -> None:
        self.programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        self.folder = Path(tempfile.mkdtemp(prefix="crosswalk-pg-", dir=parent))
        self.settings = settings
        # The server refuses to run as root.
        self.owner = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []
        if self.owner:
            shutil.chown(self.folder, "postgres")
        self._call("initdb", "-A", "trust", "-U", "test", "-E", "UTF8", "--no-locale", "-N")
        (self.folder / "data/pg_hba.conf").write_text("local all guarded scram-sha-256\nlocal all all trust\n")
        self.start()
        self.sql(f"CREATE ROLE guarded SUPERUSER LOGIN PASSWORD '{PASSWORD}'")

    def _call(self, program: str, *arguments: str) -> None:
        subprocess.run([*self.owner, self.programs / program, "-D", self.folder / "data", *arguments],
                       cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def address(self, user: str = "test") -> str:
        return f"postgresql://{user}@{quote(str(self.folder), safe='')}/postgres"

    def psql(self, *arguments: str) -> list[str]:
        return [str(self.programs / "psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", self.address(), *arguments]

    def sql(self, statements: str) -> str:
        script = f"SET client_min_messages = warning; {statements}".encode()
        done = subprocess.run(self.psql(), input=script, stdout=subprocess.PIPE, check=True,
                              env=os.environ | {"PGCLIENTENCODING": "UTF8"})
        return done.stdout.decode().removesuffix("\n")

    @contextlib.contextmanager
    def pooled(self) -> Iterator[str]:
        """Yields the address of a PgBouncer that lends its one session for a transaction at a time."""
        (self.folder / "pool.ini").write_text(
            f"[databases]\npostgres = host={self.folder} user=test\n[pgbouncer]\nunix_socket_dir = {self.folder}\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n")
        address = self.address() + "?port=6432"
        with subprocess.Popen(["/usr/sbin/pgbouncer", "-q", self.folder / "pool.ini"],
                              user="postgres" if self.owner else None) as pooler:
            try:
                while pooler.poll() is None and subprocess.call([self.programs / "pg_isready", "-qd", address]):
                    time.sleep(0.02)
                yield address
            finally:
                pooler.terminate()

    def start(self) -> None:
        self._call("pg_ctl", "-l", "log", "-w", "-o", f"-k {self.folder} -c listen_addresses= {self.settings}", "start")

    def crash(self) -> None:
        self._call("pg_ctl", "-w", "-m", "immediate", "stop")

    def close(self) -> None:
        self.crash()
        shutil.rmtree(self.folder)


if __name__ == "__main__":
    # Runs a command with the address of a fresh server as its last argument.
    emulator = shlex.split(os.environ.get("MESON_EXE_WRAPPER", ""))
    with contextlib.closing(PostgresServer()) as server:
        sys.exit(subprocess.call([*emulator, *sys.argv[1:], server.address()]))
