"""Saving, closing, recovering and undoing, in the real program."""

import random
import unittest

from desktop import wait_for
from windowtest import WindowTest, load, node_of


class Documents(WindowTest):
    def drafts(self) -> list[bytes]:
        folder = self.desktop.home / ".local/state/crosswalk/drafts"
        return [path.read_bytes() for path in folder.glob("*.draft")]

    def rename(self, node: str, title: str) -> None:
        self.app.click("Node Menu", self.card(node))
        self.app.pick("Rename…")
        self.app.type(f"{title}\n")
        self.card(title)

    def test_list_of_shortcuts(self):
        self.start()
        self.app.press("ctrl+question")
        self.app.find("Open Project or Data", "label")
        self.app.press("Escape")
        self.app.window("Crosswalk")
        self.quit()

    def test_recent_project_with_a_short_name(self):
        self.start(self.copy_example("codes"))
        self.save_as(self.desktop.home / "c.crosswalk")
        self.quit()
        self.start()
        self.app.find("c", "label")
        self.quit()

    def test_recovery(self):
        self.copy_example("codes", "*.crosswalk")
        self.start()
        self.open_data("orders.csv")
        self.choose("Method of status", "Manual input")
        self.type_rules("o\tpending", "c\tshipped")
        wait_for("the draft", lambda: any(b"shipped" in draft for draft in self.drafts()))
        self.app.kill()

        self.start()
        self.answer("Recover Unsaved Work?", "Not Now")
        self.app.window("Crosswalk")
        self.quit()

        self.start()
        self.answer("Recover Unsaved Work?", "Recover")
        self.app.window("• orders")
        self.run_project()
        lines = (self.folder / "orders-recoded.csv").read_text().splitlines()
        self.assertIn("00418,Standing desk,de,shipped,5120.00", lines)
        self.assertIn("00423,Monitor arm,JP,pending,79.00", lines)
        self.save_as(self.folder / "rescued.crosswalk")
        self.quit()
        self.assertEqual(self.drafts(), [])

    def test_question_on_closing(self):
        project = self.copy_example("codes")
        self.start(project)
        self.rename("Replace", "<b>Tidy</b> & grade")
        self.app.press("ctrl+w")
        self.answer("Save Changes?", "Cancel")
        self.app.window("• codes")
        self.app.press("ctrl+w")
        self.answer("Save Changes?", "Save")
        self.assertEqual(self.app.wait_for_exit(), 0)
        self.assertEqual(node_of(load(project), "recode")["title"], "<b>Tidy</b> & grade")

        saved = project.read_text()
        self.start(project)
        self.rename("<b>Tidy</b> & grade", "Other")
        self.app.press("ctrl+q")
        self.answer("Save Changes?", "Discard")
        self.assertEqual(self.app.wait_for_exit(), 0)
        self.assertEqual(project.read_text(), saved)
        self.assertEqual(self.drafts(), [])

    # Undo

    def edit_canvas(self, dice: random.Random) -> None:
        """Leaves the data, the Replace node and the wire between them, for edit_rules()."""
        self.app.press("ctrl+9")
        node = dice.choice(["Replace", "orders.csv", "orders-recoded.csv"])
        self.app.click(self.app.find(node, "label", self.card(node)))
        # A copy that stayed would cover the Replace node's ports.
        copied = ["Delete"] if node == "Replace" else ["F2", dice.choice("abc"), "Return"]
        keys = dice.choice([["shift+Down"], ["ctrl+d", "shift+Right", *copied]])
        self.app.press(*keys)

    def edit_ports(self, dice: random.Random) -> None:
        self.app.press("ctrl+9")
        self.app.click(self.port("Replace", "Add Table Port"))
        self.app.press("shift+Tab", "Return")
        self.app.pick(dice.choice(["countries.csv", "orders.csv", "Remove Port"]))

    def edit_rules(self, dice: random.Random) -> None:
        self.choose(f"Method of {dice.choice(['product', 'status', 'country'])}", "Manual input")
        self.type_rules(*(f"{dice.choice('ocx')}\t{dice.randrange(100)}" for _ in range(2)))
        self.app.press("Up")
        self.app.click(dice.choice(["Move Up", "Delete Rules"]))

    def edit_parameters(self, dice: random.Random) -> None:
        self.choose(f"Method of {dice.choice(['product', 'status', 'country'])}", "Manual input")
        self.set_parameter("Replace other", dice.choice(["Keep", "Empty", "With a value"]))
        self.app.click(self.app.find("Case-sensitive strings", "switch"))

    def press_until_disabled(self, key: str, button: str) -> int:
        widget = self.app.find(button, "button")
        count = 0
        while "sensitive" in widget.states:
            self.app.press(key)
            count += 1
            self.assertLess(count, 300)
        return count

    def test_undo_random_edits(self):
        self.start(self.copy_example("codes"))
        first = load(self.save_as(self.folder / "first.crosswalk"))
        dice = random.Random(1)
        for _ in range(3):
            for _ in range(4):
                dice.choice([self.edit_canvas, self.edit_canvas, self.edit_ports])(dice)
            self.app.press("ctrl+9")
            self.app.click(self.app.find("Replace", "label", self.card("Replace")))
            self.app.press("Return")
            for _ in range(3):
                dice.choice([self.edit_rules, self.edit_parameters])(dice)
            self.app.click("Canvas")
        last = load(self.save_as(self.folder / "last.crosswalk"))
        self.assertNotEqual(last, first)

        self.app.press("ctrl+9")
        self.edit("Replace")
        steps = self.press_until_disabled("ctrl+z", "Undo")
        self.assertGreater(steps, 50)
        self.assertEqual(load(self.save_as(self.folder / "undone.crosswalk")), first)
        self.app.press("alt+Left")
        self.assertEqual(self.press_until_disabled("ctrl+shift+z", "Redo"), steps)
        self.assertEqual(load(self.save_as(self.folder / "redone.crosswalk")), last)
        self.quit()


if __name__ == "__main__":
    unittest.main()
