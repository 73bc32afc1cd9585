"""The real program by keyboard alone, under Wayland, in few clicks, and to a screen reader."""

import re
import unittest
from unittest import mock

from driver import Driver
from windowtest import WindowTest, load, node_of


class Jobs(WindowTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy_example("codes", "*.crosswalk")

    def find_status(self) -> None:
        self.app.find("Method of status", "button")
        self.app.press("ctrl+f")
        self.app.type("status\n")

    def type_rules_and_run(self) -> None:
        self.app.find("Add Rule", "button")
        self.app.settle()
        self.app.type("o\topen\nc\tclosed\nn/a\tunknown\n")
        self.app.press("ctrl+r")
        self.app.find("Show File", "button")
        lines = (self.folder / "orders-recoded.csv").read_text().splitlines()
        self.assertIn("00418,Standing desk,de,closed,5120.00", lines)
        self.assertIn("00420,Bookshelf,GB,unknown,145.00", lines)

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
        self.start()
        self.app.press("ctrl+o")
        self.app.choose_file("Open Project or Data", self.folder / "orders.csv")
        self.find_status()
        self.app.press("Return")
        self.app.pick("Manual input")
        self.type_rules_and_run()
        saved = load(self.save_as(self.folder / "orders.crosswalk"))
        self.assertEqual(len(node_of(saved, "replace")["fields"][0]["rules"]), 3)
        self.quit()


class Still(Jobs):
    def test_typing_after_manual_input_spares_the_rules(self):
        self.start(self.folder / "orders.csv")
        self.choose("Method of status", "Manual input")
        self.type_rules("o\topen")
        self.choose("Method of status", "Do not replace")
        self.choose("Method of status", "Manual input")
        self.app.find("Add Rule", "button")
        self.app.settle()
        self.app.type("c\tclosed\n")
        saved = load(self.save_as(self.folder / "orders.crosswalk"))
        rules = node_of(saved, "replace")["fields"][0]["rules"]
        self.assertEqual([rule["replace"] for rule in rules], ["open", "closed"])
        self.quit()

    def test_warnings_are_named_in_words(self):
        self.start(self.folder / "orders.csv")
        self.choose("Method of status", "Manual input")
        self.type_rules("o\topen", "o\tordered")
        self.run_project()
        # It is the toggle inside a menu button that takes the focus.
        self.app.find(re.compile("1 Warning"), "button", self.app.find("1 Warning", "button"))
        self.app.kill()

    def test_wayland(self):
        """By keys, as the compositor's pointer does not keep in step with the X server's. And by
        no menu or dialog, for which Weston does not hand the keyboard over and back reliably."""
        self.desktop.start_wayland()
        self.start(self.folder / "orders.csv")
        self.find_status()
        self.tab_to("Manual Input")
        self.app.press("Return")
        self.type_rules_and_run()
        self.app.kill()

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
    def check_dialog(self, title: str) -> None:
        self.app.window(title)
        self.check_names(title)
        self.app.press("Escape")
        self.app.window(re.compile("codes"))

    def test_every_control(self):
        self.start()
        self.check_names("welcome")
        self.app.press("ctrl+o")
        self.app.choose_file("Open Project or Data", self.copy_example("codes"))
        self.app.click(self.app.find("Replace", "label", self.card("Replace")))
        self.app.press("F2")
        self.check_names("canvas")
        self.app.press("Escape")

        for node in "orders.csv", "orders-recoded.csv":
            self.edit(node)
            self.app.find("Encoding", "combo box")
            self.check_names(node)
            self.app.press("alt+Left")

        self.edit("Replace")
        for field in "product", "country", "amount", "status":
            self.app.click(self.app.find("Search fields"))
            self.app.press("ctrl+a")
            self.app.type(f"{field}\n")
            self.check_names(field)
            if field == "country":
                self.app.click("Edit Table")
                self.app.find("Add Rule", "button")
                self.check_names("table editor")
        self.app.click("Edit Current Replacement")
        self.check_names("rule panel")
        self.app.click("Back to Parameters")
        self.app.click("Import")
        self.app.choose_file("Import Rules", self.folder / "countries.csv")
        self.app.find("Rows to import")
        self.check_dialog("Import Rules")
        self.set_parameter("Match", "Conditions")
        self.check_names("conditions")
        self.app.press("ctrl+z")
        self.app.click("Amounts")
        self.check_names("amounts")
        self.app.press("Escape")
        self.app.click("Output Columns")
        self.app.find("Keep order")
        self.check_names("output columns")
        self.choose("Method of status", "Use a Standard Table…")
        self.check_dialog("Use a Standard Table")
        self.run_project()
        self.app.click("Values")
        self.check_names("values")
        self.app.click("Group Similar Values")
        self.check_names("groups")
        self.app.kill()


if __name__ == "__main__":
    unittest.main()
