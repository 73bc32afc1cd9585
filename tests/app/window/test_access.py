"""The real program by keyboard alone, under Wayland, in few clicks, and to a screen reader."""

import re
import unittest
from unittest import mock

from accessible import Accessible
from driver import Driver, descendants, label_of, role_of
from windowtest import WindowTest, load, node_of

CONTROLS = {
    "button", "check box", "check menu item", "combo box", "link", "menu item", "page tab",
    "password text", "radio button", "radio menu item", "slider", "spin button", "switch", "table",
    "text", "tree grid", "tree table",
}  # fmt: skip
# What GTK 4.8 calls a widget that has no name.
TYPE_NAME = re.compile(r"(Gtk|Adw|Cw)[A-Z]\w*")


class Jobs(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_example("codes", "*.crosswalk")

    def recode_by_keys(self) -> None:
        self.start()
        self.app.press("ctrl+o")
        self.app.choose_file("Open Project or Data", self.folder / "orders.csv")
        self.app.find("Method of status", "button")
        self.app.press("ctrl+f")
        self.app.type("status\n\n")
        self.app.pick("Manual input")
        self.tab_to("Add Rule")
        self.app.type("\no\topen\nc\tclosed\nn/a\tunknown\n")
        self.app.press("ctrl+r")
        self.app.find("Show File", "button")
        lines = (self.folder / "orders-recoded.csv").read_text().splitlines()
        self.assertIn("00418,Standing desk,de,closed,5120.00", lines)
        self.assertIn("00420,Bookshelf,GB,unknown,145.00", lines)
        saved = load(self.save_as(self.folder / "orders.crosswalk"))
        self.assertEqual(len(node_of(saved, "replace")["fields"][0]["rules"]), 3)
        self.quit()

    def tab_to(self, name: str) -> None:
        self.app.find(name, "button")
        for _ in range(40):
            if self.app.wait("the focus", self.app.focused) in self.app.find_all(name, "button"):
                return
            self.app.press("Tab")
        self.fail(f"Tab does not reach {name!r}")


class Animated(Jobs):
    animations = True

    def test_keyboard_alone(self):
        self.recode_by_keys()


class Still(Jobs):
    def test_wayland(self):
        """By keys, as the compositor's pointer does not keep in step with the X server's."""
        self.desktop.start_wayland()
        self.recode_by_keys()

    def test_six_clicks(self):
        """The driver gives three by keys: two in the file chooser, and one in the menu."""
        self.start()
        spy = mock.patch.object(Driver, "click", autospec=True, side_effect=Driver.click)
        with spy as click:
            self.open_data("orders.csv")
            self.choose("Method of status", "Manual input")
            self.type_rules("o\topen", "c\tclosed", "n/a\tunknown")
        self.says("3 rules")
        self.assertLessEqual(click.call_count + 3, 6)
        self.app.kill()


class Names(WindowTest):
    def is_named(self, widget: Accessible) -> bool:
        """A menu's item is read by its label, and a widget's inner part by the widget's name."""
        name = label_of(widget) if widget.role.endswith("item") else widget.name
        if name.strip() and not TYPE_NAME.fullmatch(name):
            return True
        parent = widget.parent
        return bool(parent and role_of(parent) in CONTROLS and self.is_named(parent))

    def check(self, screen: str) -> None:
        def list_nameless() -> tuple[list[str]]:
            widgets = descendants(self.app.window())
            controls = [w for w in widgets if role_of(w) in CONTROLS and w.box.height]
            self.assertTrue(controls)
            return ([f"{w.role} {w.name} at {w.box}" for w in controls if not self.is_named(w)],)

        with self.subTest(screen):
            self.assertEqual(self.app.wait("a walk of the window", list_nameless)[0], [])

    def check_dialog(self, title: str) -> None:
        self.app.window(title)
        self.check(title)
        self.app.press("Escape")
        self.app.window(re.compile("codes"))

    def test_every_control(self):
        self.start()
        self.check("welcome")
        self.app.press("ctrl+o")
        self.app.choose_file("Open Project or Data", self.copy_example("codes"))
        self.app.click(self.app.find("Replace", "label", self.card("Replace")))
        self.app.press("F2")
        self.check("canvas")
        self.app.press("Escape")

        for node in "orders.csv", "orders-recoded.csv":
            self.edit(node)
            self.app.find("Encoding", "combo box")
            self.check(node)
            self.app.press("alt+Left")

        self.edit("Replace")
        for field in "product", "country", "amount", "status":
            self.app.click(self.app.find("Search fields"))
            self.app.press("ctrl+a")
            self.app.type(f"{field}\n")
            self.check(field)
            if field == "country":
                self.app.click("Edit Table")
                self.app.find("Add Rule", "button")
                self.check("table editor")
        self.app.click("Edit Current Replacement")
        self.check("rule panel")
        self.app.click("Back to Parameters")
        self.set_parameter("Match", "Conditions")
        self.check("conditions")
        self.app.click("Amounts")
        self.check("amounts")
        self.app.press("Escape")
        self.app.click("Output Columns")
        self.app.find("Keep order")
        self.check("output columns")
        self.choose("Method of status", "Use a Standard Table…")
        self.check_dialog("Use a Standard Table")
        self.run_project()
        self.app.click("Values")
        self.check("values")
        self.app.click("Group Similar Values")
        self.check("groups")
        self.app.kill()


if __name__ == "__main__":
    unittest.main()
