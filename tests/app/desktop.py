"""A private desktop: an X server, a session bus, a window manager and a home."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterable, Iterator, Optional, TypeVar

from gi.repository import Gio, GLib

T = TypeVar("T")

# Generous, as only a failing test waits this long.
TIMEOUT = float(os.environ.get("CROSSWALK_TEST_TIMEOUT", 60))

FRAME_SECONDS = 0.025

# GNOME's look.
GTK_SETTINGS = """[Settings]
gtk-font-name=Cantarell 11
gtk-decoration-layout=:close
gtk-enable-animations={animations:d}
gtk-cursor-blink=0
"""

WAYLAND_SETTINGS = """[org/gnome/desktop/interface]
enable-animations=false
cursor-blink=false
"""

INHERITED = ("PATH", "XDG_DATA_DIRS", "CROSSWALK_DATADIR", "GSETTINGS_SCHEMA_DIR", "G_SLICE")


def wait_for(what: str, probe: Callable[[], Optional[T]], timeout: float = TIMEOUT) -> T:
    """Returns the first true result of `probe`. A widget that vanishes under it is a false one."""
    deadline = time.monotonic() + timeout
    while True:
        with contextlib.suppress(GLib.Error):
            if result := probe():
                return result
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout:g} s for {what}")
        time.sleep(0.01)


def connect(address: str) -> Gio.DBusConnection:
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION, None, None
    )


def stop(process: subprocess.Popen, how: signal.Signals = signal.SIGTERM) -> None:
    """Ends a process that Desktop.spawn() started, with its children."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, how)
    process.wait()


def activity(pids: Iterable[int]) -> Optional[list[str]]:
    """How long each thread of the processes has run; None while one of them wants to run."""
    try:
        threads = [thread for pid in pids for thread in Path(f"/proc/{pid}/task").iterdir()]
        if any((thread / "stat").read_text().rpartition(") ")[2][0] in "RD" for thread in threads):
            return None
        return [(thread / "schedstat").read_text() for thread in threads]
    except OSError:
        return None


class Desktop:
    def __init__(
        self, folder: Path, cleanup: contextlib.ExitStack, size: str, animations: bool
    ) -> None:
        self.home = folder / "home"
        self.folder = folder
        self._cleanup = cleanup
        self._servers: list[int] = []
        self.home.mkdir()
        (folder / "run").mkdir(mode=0o700)
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(folder / "run"),
            "LC_ALL": "C.UTF-8",
            "GDK_BACKEND": "x11",
            "GSK_RENDERER": "cairo",
            "GSETTINGS_BACKEND": "keyfile",
            "GIO_USE_VFS": "local",
            "GTK_USE_PORTAL": "0",
            "ADW_DISABLE_PORTAL": "1",
        }
        settings = self.home / ".config/gtk-4.0/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text(GTK_SETTINGS.format(animations=animations))

        display = self._serve("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24")
        self.env["DISPLAY"] = f":{display}"
        address = self._serve("dbus-daemon", "--session", "--nofork", "--print-address")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = address
        self._serve("openbox", "--sm-disable", "--startup", "echo ready")

        session = connect(address)
        reply = session.call_sync(
            "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1, None
        )
        self.accessibility_bus = connect(reply[0])

    def start_wayland(self) -> None:
        """From now on programs open in a Wayland compositor, which is a window of the X server."""
        # Under Wayland, GTK takes these from GNOME's settings.
        keyfile = self.home / ".config/glib-2.0/settings/keyfile"
        keyfile.parent.mkdir(parents=True, exist_ok=True)
        keyfile.write_text(WAYLAND_SETTINGS)
        options = "--backend=x11-backend.so --use-pixman --idle-time=0"
        options += " --width=1200 --height=740 --socket=wayland"
        # A key whose release comes late, on a busy machine, must not repeat.
        (self.home / ".config/weston.ini").write_text("[keyboard]\nrepeat-rate=0\n")
        with (self.folder / "weston.log").open("w") as log:
            self._servers.append(self.spawn("weston", *options.split(), stderr=log).pid)
        window = self.run("xdotool", "search", "--sync", "--onlyvisible", "--class", "Weston")
        self.run("xdotool", "windowactivate", "--sync", window)
        wait_for("the compositor", (self.folder / "run/wayland").exists)
        self.env |= {"GDK_BACKEND": "wayland", "WAYLAND_DISPLAY": "wayland"}

    def spawn(self, *command: str, **options: object) -> subprocess.Popen:
        options.setdefault("env", self.env)
        process = subprocess.Popen(
            command, cwd=self.home, start_new_session=True, **options  # type: ignore[call-overload]
        )
        self._cleanup.callback(stop, process)
        return process

    def _serve(self, *command: str) -> str:
        """Starts a server, and returns the line that it prints when it is ready."""
        log = self.folder / f"{command[0]}.log"
        with log.open("w") as errors:
            server = self.spawn(*command, stdout=subprocess.PIPE, stderr=errors, text=True)
        assert server.stdout is not None
        self._cleanup.enter_context(server.stdout)
        line = server.stdout.readline().strip()
        if not line:
            raise RuntimeError(f"{command[0]} did not start: {log.read_text()}")
        self._servers.append(server.pid)
        return line

    def is_at_rest(self, pid: int) -> bool:
        """Whether a program and the servers slept through the time in which a frame falls due.
        Then all input is handled and all widgets are in place, however busy the machine is."""
        pids = [pid, *self._servers]
        before = activity(pids)
        time.sleep(FRAME_SECONDS)
        return before is not None and activity(pids) == before

    def run(self, *command: object) -> str:
        return subprocess.run(
            [str(word) for word in command],
            env=self.env,
            check=True,
            stdout=subprocess.PIPE,
            text=True,
            timeout=TIMEOUT,
        ).stdout.strip()

    def screenshot(self, path: Path | str, crop: str = "100%") -> None:
        self.run("import", "-window", "root", "-crop", crop, "+repage", Path(path).absolute())


@contextlib.contextmanager
def open_desktop(size: str = "1920x1080", animations: bool = False) -> Iterator[Desktop]:
    # So that a test that is timed out still stops its servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.ExitStack() as cleanup:
        folder = tempfile.TemporaryDirectory(prefix="crosswalk-", ignore_cleanup_errors=True)
        yield Desktop(Path(cleanup.enter_context(folder)).resolve(), cleanup, size, animations)
