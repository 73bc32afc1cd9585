"""The real program behind the real document portal, which a Flatpak reaches files through."""

import json
import os
import signal
import sys
import unittest
from pathlib import Path

from gi.repository import Gio, GLib

from desktop import connect, stop, wait_for
from windowtest import WindowTest

PORTAL = Path("/usr/libexec/xdg-document-portal")
NAME = "org.freedesktop.portal.Documents"
REUSE_EXISTING, EXPORT_DIRECTORY = 1, 8
SKIPPED = 77
DATA = "item,status\ndesk,o\n"


class Portal(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.data = self.folder / "orders.csv"
        self.data.write_text(DATA)
        self.mount = Path(self.desktop.env["XDG_RUNTIME_DIR"]) / "doc"
        self.bus = connect(self.desktop.env["DBUS_SESSION_BUS_ADDRESS"])
        # Asked to end, the portal can hang as it unmounts.
        self.addCleanup(stop, self.desktop.spawn(str(PORTAL), "--replace"), signal.SIGKILL)
        wait_for("the portal", (self.mount / "by-app").exists)

    def grant(self, path: Path) -> Path:
        """What a chooser hands to a sandbox."""
        descriptor = os.open(path, os.O_PATH)
        flags = REUSE_EXISTING | (EXPORT_DIRECTORY if path.is_dir() else 0)
        request = GLib.Variant("(ahusas)", ([0], flags, "", []))
        reply, _ = self.bus.call_with_unix_fd_list_sync(
            NAME,
            "/org/freedesktop/portal/documents",
            NAME,
            "AddFull",
            request,
            None,
            0,
            -1,
            Gio.UnixFDList.new_from_array([descriptor]),
            None,
        )
        return self.mount / reply[0][0] / path.name

    def test_asks_for_a_folder(self):
        self.start(self.grant(self.data))
        self.choose("Method of status", "Manual input")
        self.type_rules("o\topen")
        self.app.click("Run")
        self.answer("Where Should the Result Go?", "Choose Folder…")
        self.app.choose_file("Choose a Folder", self.grant(self.folder))
        self.app.find("Show File", "button")
        self.assertEqual(sorted(os.listdir(self.folder)), ["orders-recoded.csv", "orders.csv"])
        result = (self.folder / "orders-recoded.csv").read_text()
        self.assertEqual(result, "item,status\ndesk,open\n")
        self.save_as(self.desktop.home / "kept.crosswalk")
        self.quit()

    def test_asks_where_a_standard_table_goes(self):
        self.start(self.grant(self.data))
        self.app.click("Use a Standard Table…")
        self.answer("Use a Standard Table", "Use Table")
        self.app.choose_file("Choose a Folder", self.grant(self.folder))
        self.says("countries.csv ·")
        self.assertEqual(sorted(os.listdir(self.folder)), ["countries.csv", "orders.csv"])
        self.save_as(self.desktop.home / "kept.crosswalk")
        self.quit()

    def test_sees_outside_edits(self):
        self.start(self.grant(self.data))
        self.app.find("Method of status", "button")
        self.data.write_text("item,state\ndesk,o\n")
        self.app.find("Method of state", "button")
        self.quit()

    def refuses(self, read: Path, written: Path) -> None:
        project = self.desktop.home / "p.crosswalk"
        field = {"name": "status", "method": "manual", "rules": [{"value": "o", "replace": "x"}]}
        nodes = [
            {"id": "in", "type": "read", "path": str(read)},
            {"id": "r", "type": "replace", "input": "in", "fields": [field]},
            {"id": "out", "type": "write", "input": "r", "path": str(written)},
        ]
        project.write_text(json.dumps({"format": 1, "nodes": nodes}))
        self.start(project)
        self.app.click("Run")
        self.app.window("Could Not Run")
        self.says("cannot write over it")
        self.app.click("Close")
        self.app.window("p")
        self.assertEqual(self.data.read_text(), DATA)
        self.quit()

    def test_never_overwrites_the_input(self):
        in_folder = self.grant(self.folder) / self.data.name
        self.refuses(self.grant(self.data), in_folder)
        self.refuses(self.data, in_folder)
        self.refuses(self.folder, self.grant(self.data))

    def test_never_exports_over_the_input(self):
        folder = self.grant(self.folder)
        project = self.desktop.home / "p.crosswalk"
        nodes = [
            {"id": "in", "type": "read", "path": str(self.grant(self.data))},
            {"id": "out", "type": "write", "input": "in", "path": "out.csv"},
        ]
        project.write_text(json.dumps({"format": 1, "nodes": nodes}))
        command = os.environ["CROSSWALK_CLI"], "run", "--quiet", str(project), "--changes"
        self.assertEqual(self.desktop.spawn(*command, str(folder / "log.csv")).wait(), 0)
        self.assertEqual(self.desktop.spawn(*command, str(folder / "orders.csv")).wait(), 1)
        self.assertEqual(self.data.read_text(), DATA)

        report = *command[:-1], "--set", f"in={self.folder}", "--report"
        (self.folder / "log.csv").unlink()
        self.assertEqual(self.desktop.spawn(*report, str(folder / "report.json")).wait(), 0)
        for name in "orders.csv", "new.csv":
            self.assertEqual(self.desktop.spawn(*report, str(folder / name)).wait(), 1)


if __name__ == "__main__":
    if not os.access("/dev/fuse", os.R_OK | os.W_OK) or not PORTAL.exists():
        print(f"SKIPPED, SO THE PORTAL IS UNTESTED: it needs /dev/fuse and {PORTAL}")
        sys.exit(SKIPPED)
    unittest.main()
