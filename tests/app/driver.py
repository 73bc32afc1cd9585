"""Works a running program as a person would: finds widgets through AT-SPI, clicks and types
through xdotool, and waits for what it expects to see."""

import contextlib
import re
import signal
import subprocess
import time
from itertools import islice, pairwise
from pathlib import Path
from typing import Callable, Iterator, Optional, TypeVar

from accessible import Accessible, Box, applications
from desktop import TIMEOUT, Desktop, stop, wait_for

T = TypeVar("T")
Name = str | re.Pattern | None
Point = tuple[int, int]

# GTK has renamed these since 4.8.
ROLE_ALIASES = {
    "push button": "button",
    "toggle button": "button",
    "entry": "text",
    "text box": "text",
    "grouping": "group",
}
# With no compositor, GTK draws a solid frame in place of a window's shadow.
BORDER = 5
WHEEL_UP, WHEEL_DOWN = 4, 5
# As long as a finger stays on the button.
HOLD_SECONDS = 0.06
CARD_WIDTH = 240
# Each holds hundreds of cells.
TABLE_ROLES = ("table", "tree grid", "tree table")


def fits(name: Name, found: str) -> bool:
    # GTK 4.8 calls a button "_Save Save".
    if twice := re.fullmatch(r"(.+) \1", found.replace("_", "")):
        found = twice[1]
    return name is None or (found == name if isinstance(name, str) else bool(name.search(found)))


def role_of(widget: Accessible) -> str:
    role = widget.role
    return ROLE_ALIASES.get(role, role)


def label_of(item: Accessible) -> str:
    labels = item.labels or [w for w in descendants(item) if w.role == "label"]
    return item.name or (labels[0].text if labels else "")


def ancestors(widget: Accessible) -> Iterator[Accessible]:
    while widget.parent and widget.parent.parent:
        widget = widget.parent
        yield widget


def can_scroll(widget: Accessible) -> bool:
    return any(child.role == "scroll bar" for child in widget.children)


def descendants(parent: Accessible) -> Iterator[Accessible]:
    """Yields parents first. Tables are left out, unless `parent` is one."""
    for child in parent.children:
        yield child
        if child.role not in TABLE_ROLES:
            yield from descendants(child)


class Driver:
    """Starts `command` on `desktop`. Widgets are looked for in the active window."""

    def __init__(self, desktop: Desktop, *command: object, **env: str) -> None:
        self.desktop = desktop
        self.log = desktop.folder / f"program-{time.monotonic_ns()}.log"
        bus = desktop.accessibility_bus
        others = set(applications(bus))
        with self.log.open("w") as log:
            self.process = desktop.spawn(
                *map(str, command),
                env=desktop.env | {"G_DEBUG": "fatal-criticals"} | env,
                stdout=log,
                stderr=log,
            )
        self.root = self.wait("the program to start", lambda: set(applications(bus)) - others).pop()
        self.window()

    # Waiting

    def wait(self, what: str, probe: Callable[[], Optional[T]]) -> T:
        def while_running() -> Optional[T]:
            if self.process.poll() is not None:
                raise RuntimeError(f"the program ended ({self.process.returncode}) before {what}")
            return probe()

        return wait_for(what, while_running)

    def settle(self) -> None:
        wait_for(
            "the program to rest",
            lambda: self.process.poll() is not None or self.desktop.is_at_rest(self.process.pid),
        )

    # Looking

    def _active_window(self) -> Optional[Accessible]:
        windows = self.root.children
        if active := next((w for w in windows if "active" in w.states), None):
            return active
        # GTK 4.8 never calls a dialog active.
        if self.desktop.env["GDK_BACKEND"] == "wayland":
            return windows[-1] if windows else None
        with contextlib.suppress(subprocess.CalledProcessError):
            title = self.desktop.run("xdotool", "getactivewindow", "getwindowname")
            return next((w for w in windows if w.name == title), None)
        return None

    def window(self, name: Name = None) -> Accessible:
        """Waits for a window of that name to be the active one."""

        def probe() -> Optional[Accessible]:
            window = self._active_window()
            return window if window and fits(name, window.name) else None

        window = self.wait(f"the window {name!r}", probe)
        self.settle()
        return window

    def find_all(
        self, name: Name = None, role: Optional[str] = None, within: Optional[Accessible] = None
    ) -> Iterator[Accessible]:
        top = within or self._active_window()
        for widget in descendants(top) if top else ():
            if role in (None, role_of(widget)) and fits(name, widget.name) and widget.box.height:
                yield widget

    def find(
        self, name: Name = None, role: Optional[str] = None, within: Optional[Accessible] = None
    ) -> Accessible:
        return self.wait(
            f"{role or 'a widget'} {name!r}", lambda: next(self.find_all(name, role, within), None)
        )

    def wait_until_absent(self, name: Name, role: Optional[str] = None) -> None:
        """A walk outside a wait would fail on a widget that goes meanwhile."""
        self.wait(
            f"no {role or 'widget'} {name!r}",
            lambda: self._active_window() and not any(self.find_all(name, role)),
        )

    def focused(self) -> Optional[Accessible]:
        window = self._active_window()
        return window and next((w for w in descendants(window) if "focused" in w.states), None)

    def screenshot(self, path: Path | str) -> None:
        """Of the active window, without its border."""
        self.settle()
        outer = self._geometry()
        width, height = outer["WIDTH"] - 2 * BORDER, outer["HEIGHT"] - 2 * BORDER
        x, y = outer["X"] + BORDER, outer["Y"] + BORDER
        self.desktop.screenshot(path, f"{width}x{height}+{x}+{y}")

    def activate(self, title: str) -> None:
        windows = self.desktop.run("xdotool", "search", "--onlyvisible", "--pid", self.process.pid)
        for window in windows.split():
            if self.desktop.run("xdotool", "getwindowname", window) == title:
                self.send("windowactivate", "--sync", window)
        self.window(title)

    def resize(self, width: int, height: int) -> None:
        self.send("getactivewindow", "windowmove", 0, 0, "windowsize", width, height)

    def _geometry(self) -> dict[str, int]:
        shell = self.desktop.run("xdotool", "getactivewindow", "getwindowgeometry", "--shell")
        return {key: int(value) for key, value in re.findall(r"(\w+)=(-?\d+)", shell)}

    # The pointer

    def spot(self, widget: Accessible) -> Point:
        """Past the middle, as newer GTK places a widget short by its ancestors' padding."""
        self.settle()
        box = self._box_on_screen(widget)
        return box.x + int(box.width * 0.8), box.y + int(box.height * 0.8)

    def _box_on_screen(self, widget: Accessible) -> Box:
        """GTK reports a part of a card at the size that it would have with the canvas at 100%."""
        x, y, width, height = box = widget.box
        for card, canvas in pairwise([widget, *ancestors(widget)]):
            if role_of(card) != "group" or role_of(canvas) != "group" or canvas.name != "Canvas":
                continue
            outer = card.box
            if outer.width == CARD_WIDTH:
                # GTK 4.8 does so with the card too.
                level = self.find(re.compile(r"^\d+%$"), "label", canvas.parent)
                zoom = int(level.name[:-1]) / 100
            elif card == widget:
                return box
            else:
                # Newer GTK does so with the part's place in the card too.
                zoom = outer.width / CARD_WIDTH
                x, y = outer.x + round((x - outer.x) * zoom), outer.y + round((y - outer.y) * zoom)
            return Box(x, y, round(width * zoom), round(height * zoom))
        return box

    def point(self, target: Accessible | Point) -> None:
        x, y = self.spot(target) if isinstance(target, Accessible) else target
        frame = self.wait("an active window", self._active_window).box
        outer = self._geometry()
        border = (outer["WIDTH"] - frame.width) // 2
        x, y = x - frame.x + border, y - frame.y + border
        # In steps, as a hand moves it: after a popover, GTK drops a click that follows one jump.
        for short in (4, 2, 0):
            self.send("mousemove", "--window", outer["WINDOW"], x - short, y)

    def send(self, *words: object) -> None:
        self.desktop.run("xdotool", *words)
        self.settle()

    def click(self, target: Accessible | str, within: Optional[Accessible] = None) -> None:
        """A string is the name of a button."""
        widget = self.find(target, "button", within) if isinstance(target, str) else target
        self.wait(f"{widget.name!r} to be enabled", lambda: "sensitive" in widget.states)
        self.scroll_to(widget)
        self.point(widget)
        self.press_button()

    def press_button(self, button: int = 1) -> None:
        """Lets the program take the press before the release: GTK loses some clicks of no length."""
        self.send("mousedown", button, "sleep", HOLD_SECONDS)
        self.send("mouseup", button)

    def double_click(self) -> None:
        click = "mousedown", 1, "sleep", HOLD_SECONDS, "mouseup", 1
        self.send(*click, "sleep", HOLD_SECONDS, *click)

    def scroll_to(self, widget: Accessible) -> None:
        def is_in(view: Box) -> bool:
            _, y = self.spot(widget)
            if view.y <= y < view.y + view.height:
                return True
            self.point((view.x + 8, view.y + view.height // 2))
            self.send("click", "--delay", 0, WHEEL_UP if y < view.y else WHEEL_DOWN)
            return False

        for scroller in islice(filter(can_scroll, ancestors(widget)), 1):
            self.wait(f"{widget.name!r} to scroll into view", lambda: is_in(scroller.box))

    def drag(self, start: Accessible | Point, end: Accessible | Point) -> None:
        x, y = self.spot(end) if isinstance(end, Accessible) else end
        self.point(start)
        self.send("mousedown", 1)
        self.point((x - 20, y - 20))
        self.point((x, y))
        self.send("mouseup", 1)

    # The keyboard

    def press(self, *keys: str) -> None:
        for key in keys:
            self.send("key", "--delay", 0, key)

    def type(self, text: str) -> None:
        """xdotool would type a line break as Linefeed, which is not the Return key."""
        for part in filter(None, re.split(r"([\n\t])", text)):
            if key := {"\n": "Return", "\t": "Tab"}.get(part):
                self.press(key)
            else:
                self.send("type", "--", part)

    def pick(self, name: Name) -> None:
        """Chooses from the open menu or drop-down. By keys: GTK misplaces a popover's widgets."""
        items = self.wait("an open menu", self._menu_items)
        names = [label_of(item) for item in items]
        wanted = next((item for item, found in zip(items, names) if fits(name, found)), None)
        if wanted is None:
            raise LookupError(f"{name!r} is not among {names}")
        # An item that comes under the pointer is selected.
        self.send("mousemove", 0, 0)
        self.press("Home")
        for _ in items:
            if "focused" in wanted.states:
                self.press("Return")
                return
            self.press("Down")
        raise LookupError(f"the keys do not reach {name!r}")

    def _menu_items(self) -> list[Accessible]:
        focus = self.focused()
        if focus is None or not focus.role.endswith("item"):
            return []
        menu = next(w for w in ancestors(focus) if w.role in ("menu", "list"))
        return [w for w in descendants(menu) if w.role.endswith("item") and w.box.height > 0]

    def choose_file(self, dialog: str, path: Path) -> None:
        """Answers the file chooser. Typing the path would race with its completion."""
        chooser = self.window(dialog)
        self.press("ctrl+l")
        entry = self.wait("the location entry", self.focused)
        # Newer GTK completes a folder to the only file in it. This spelling leaves it nothing to
        # complete: the chooser looks for "." in the parent of what the text names.
        text = f"{path}/any/." if path.is_dir() else str(path)
        entry.call("EditableText.SetTextContents", "s", text)
        # From the start of the text it would offer every file, in a popover that never rests.
        entry.call("Text.SetCaretOffset", "i", len(text))
        self.settle()
        self.press("Return")
        self.wait("the chooser to close", lambda: chooser not in self.root.children)
        self.window()

    # The end

    def kill(self) -> None:
        stop(self.process, signal.SIGKILL)

    def wait_for_exit(self) -> int:
        return self.process.wait(TIMEOUT)
