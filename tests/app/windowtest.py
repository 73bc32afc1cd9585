"""What the tests of the real program share: a desktop each, and the steps a user takes."""

import json
import os
import re
import shutil
import sys
import unittest
from pathlib import Path
from typing import Any

from accessible import Accessible
from desktop import open_desktop, stop, wait_for
from driver import Driver, Name, descendants, label_of, role_of

EXAMPLES = Path(os.environ["CROSSWALK_DATADIR"]) / "examples"
DRAG_SOURCE = Path(__file__).parent / "window/drag_source.py"
CONTROLS = {
    "button", "check box", "check menu item", "combo box", "link", "menu item", "page tab",
    "password text", "radio button", "radio menu item", "slider", "spin button", "switch", "table",
    "text", "tree grid", "tree table",
}  # fmt: skip
# What GTK 4.8 calls a widget that has no name.
TYPE_NAME = re.compile(r"(Gtk|Adw|Cw)[A-Z]\w*")


def load(project: Path) -> Any:
    return json.loads(project.read_text())


def node_of(project: Any, node_id: str) -> Any:
    return next(node for node in project["nodes"] if node["id"] == node_id)


class WindowTest(unittest.TestCase):
    maxDiff = None
    # Each step waits for them to end, which takes long.
    animations = "CROSSWALK_TEST_ANIMATIONS" in os.environ

    def setUp(self) -> None:
        self.desktop = self.enterContext(open_desktop("1280x800", self.animations))
        self.folder = self.desktop.home / "work"
        self.folder.mkdir()

    def copy_example(self, name: str, *left_out: str) -> Path:
        ignore = shutil.ignore_patterns("*-recoded.*", *left_out)
        shutil.copytree(EXAMPLES / name, self.folder, ignore=ignore, dirs_exist_ok=True)
        return self.folder / f"{name}.crosswalk"

    def start(self, *files: Path) -> None:
        self.app = Driver(self.desktop, os.environ["CROSSWALK"], *files)
        self.addCleanup(self.leave_evidence, self.app)

    def leave_evidence(self, app: Driver) -> None:
        """A test that passes has ended the program."""
        print(app.log.read_text(), end="")
        if app.process.poll() is None:
            picture = Path(os.environ["G_TEST_BUILDDIR"]) / f"{self._testMethodName}.png"
            self.desktop.screenshot(picture)
            print(f"The screen is in {picture}")

    def quit(self) -> None:
        self.app.press("ctrl+q")
        self.assertEqual(self.app.wait_for_exit(), 0)
        self.assertNotIn("Gtk-WARNING", self.app.log.read_text())

    def answer(self, question: str, button: str) -> None:
        self.app.window(question)
        self.app.click(button)

    # Accessible names

    def is_named(self, widget: Accessible) -> bool:
        """A menu's item is read by its label, and a widget's inner part by the widget's name."""
        name = label_of(widget) if widget.role.endswith("item") else widget.name
        if name.strip() and not TYPE_NAME.fullmatch(name):
            return True
        parent = widget.parent
        return bool(parent and role_of(parent) in CONTROLS and self.is_named(parent))

    def check_names(self, screen: str) -> None:
        def list_nameless() -> tuple[list[str]]:
            widgets = descendants(self.app.window())
            controls = [w for w in widgets if role_of(w) in CONTROLS and w.box.height]
            self.assertTrue(controls)
            return ([f"{w.role} {w.name} at {w.box}" for w in controls if not self.is_named(w)],)

        with self.subTest(screen):
            self.assertEqual(self.app.wait("a walk of the window", list_nameless)[0], [])

    # Files

    def open_data(self, name: str) -> None:
        self.app.click("Open Data…")
        self.app.choose_file("Open Data", self.folder / name)
        self.app.find("Fields", "list")

    def drop(self, name: str, target: Accessible) -> None:
        self.app.point(target)
        location = self.desktop.run("xdotool", "getmouselocation")
        x, y = (int(word[2:]) for word in location.split()[:2])
        command = sys.executable, DRAG_SOURCE, self.folder / name
        source = self.desktop.spawn(*map(str, command), env=self.desktop.env | {"GTK_A11Y": "none"})
        window = self.desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--name", "^Drag")

        def send(*words: object) -> None:
            self.app.send(*words)
            wait_for("the drag source to rest", lambda: self.desktop.is_at_rest(source.pid))
            self.app.settle()

        send("windowmove", window, 0, 0)
        send("mousemove", 10, 10)
        send("mousedown", 1)
        for point in (25, 25), (40, 40), (x - 20, y), (x - 10, y), (x, y):
            send("mousemove", *point)
        send("mouseup", 1)
        stop(source)
        self.app.window()

    def save_as(self, path: Path) -> Path:
        self.app.press("ctrl+shift+s")
        self.app.choose_file("Save Project", path)
        self.app.window(path.stem)
        return path

    def run_project(self) -> None:
        self.app.click("Run")
        self.app.find("Show File", "button")

    def rerun(self, output: Path) -> None:
        """Waits for a result that is not there yet."""
        self.app.click("Run")
        self.app.wait(f"{output.name} to be written", output.exists)
        self.app.find("Show File", "button")

    def says(self, text: str) -> None:
        self.app.find(re.compile(re.escape(text)), "label")

    # The canvas

    def card(self, name: Name) -> Accessible:
        return self.app.find(name, "group", self.app.find("Canvas", "group"))

    def port(self, node: Name, name: str) -> Accessible:
        return self.app.find(name, "button", self.card(node))

    def expect(self, widget: Accessible, description: str) -> None:
        """A card's description is its state, and a port's is its wire."""
        self.app.wait(
            f"{widget.name!r} to be {description!r}",
            lambda: re.match(description, widget.description),
        )

    def edit(self, node: Name) -> None:
        self.app.click("Edit Node", self.card(node))

    # The Replace editor

    def choose(self, button: str, item: str) -> None:
        self.app.click(button)
        self.app.pick(re.compile(rf"^{re.escape(item)}( \(|$)"))

    def set_parameter(self, title: str, item: str) -> None:
        self.app.click(self.app.find(title, "combo box"))
        self.app.pick(item)

    def type_parameter(self, title: str, text: str) -> None:
        self.app.click(self.app.find(title, "text"))
        self.app.press("ctrl+a")
        self.app.type(f"{text}\n")

    def type_rules(self, *rows: str) -> None:
        """Tabs part a row's cells."""
        self.app.click("Add Rule")
        for row in rows:
            self.app.type(f"{row}\n")
