"""The window's answers to a double click, an undo, a problem and a second window."""

import contextlib
import json
import re
import socket
import sqlite3
import unittest
from pathlib import Path
from typing import Any

from windowtest import WindowTest, load, node_of


class Window(WindowTest):
    def write_project(self, data: str, field: dict[str, Any], output: Path | str) -> Path:
        (self.folder / "in.csv").write_text(data)
        nodes = [
            {"id": "in", "type": "read", "path": "in.csv"},
            {"id": "r", "type": "replace", "input": "in", "fields": [field]},
            {"id": "out", "type": "write", "input": "r", "path": str(output)},
        ]
        project = self.folder / "p.crosswalk"
        project.write_text(json.dumps({"format": 1, "nodes": nodes}))
        return project

    def end_unsaved(self) -> None:
        self.app.press("ctrl+q")
        self.answer("Save Changes?", "Discard")
        self.assertEqual(self.app.wait_for_exit(), 0)

    def test_double_click_after_a_drag(self):
        self.start(self.copy_example("codes"))
        x, y = self.app.spot(self.app.find("orders.csv", "label", self.card("orders.csv")))
        self.app.drag((x - 40, y), (x - 70, y - 10))
        self.app.window("• codes")
        self.app.point(self.app.find("Replace", "label", self.card("Replace")))
        self.app.double_click()
        self.app.find("Fields", "list")
        self.end_unsaved()

    def test_rule_shortcuts_and_menus(self):
        rules = [{"value": value, "replace": "1"} for value in "abc"]
        field = {"name": "code", "method": "manual", "rules": rules}
        project = self.write_project("code\na\n", field, "out.csv")
        self.start(project)
        self.edit("Replace")
        self.app.click("Add Rule")
        self.says("4 rules")
        self.app.press("Escape", "ctrl+minus")
        self.says("3 rules")
        self.app.click("Move Down")
        self.choose("Change Replacement Type", "Integer")
        self.app.press("ctrl+s")

        def saved():
            return node_of(load(project), "r")["fields"][0]

        self.app.wait("the project to be saved", lambda: saved().get("new_type") == "integer")
        self.assertEqual([rule["value"] for rule in saved()["rules"]], ["a", "c", "b"])
        self.quit()

    def test_undo_shows_the_setting(self):
        self.start(self.copy_example("codes"))
        self.edit("Replace")
        self.choose("Method of product", "Manual input")
        self.set_parameter("Replace other", "Empty")
        self.app.click("Canvas")
        self.app.press("ctrl+z")
        self.app.find("Keep", "label", self.app.find("Replace other", "combo box"))
        self.end_unsaved()

    def test_problem_offers_both_readings(self):
        field = {"name": "day", "method": "manual", "rules": [{"value": "2024-01-02"}]}
        project = self.write_project("day\n03/04/2024\n", field, "out.csv")
        typed = load(project)
        node_of(typed, "in")["types"] = {"day": "date"}
        project.write_text(json.dumps(typed))
        self.start(project)
        self.app.click("Run")
        self.says("column “day”: ")
        self.app.find("Read Day First", "button")
        self.app.find("Read Month First", "button")
        self.quit()

    def test_full_path_of_an_outside_file(self):
        victim = self.desktop.home / "notes.txt"
        victim.write_text("mine")
        self.start(self.write_project("a\nx\n", {"name": "a"}, "../notes.txt"))
        self.app.click("Run")
        self.app.window("Overwrite File?")
        self.says(f"“{victim}” already exists")
        self.app.click("Cancel")
        self.app.window("p")
        self.assertEqual(victim.read_text(), "mine")
        self.quit()

    def test_show_problem_leads_to_the_rule(self):
        rules = [{"value": "x", "replace": "y"}, {"regex": "(", "replace": "z"}]
        field = {"name": "b", "method": "manual", "rules": rules}
        self.start(self.write_project("a,b\n1,x\n", field, "out.csv"))
        self.app.click("Run")
        self.app.click("Show Problem")
        self.app.find("Fields", "list")
        self.app.press("F2", "ctrl+a")
        self.app.type("q\n")
        saved = load(self.save_as(self.folder / "mended.crosswalk"))
        self.assertEqual(node_of(saved, "r")["fields"][0]["rules"][1]["regex"], "q")
        self.quit()

    def test_asks_before_replacing_a_table(self):
        project = self.write_project("a\nx\n", {"name": "a"}, "shop.db")
        nodes = load(project)
        node_of(nodes, "out").update(table="kept", mode="replace")
        project.write_text(json.dumps(nodes))
        database = self.enterContext(contextlib.closing(sqlite3.connect(self.folder / "shop.db")))
        database.executescript("CREATE TABLE kept (a); INSERT INTO kept VALUES ('mine');")
        self.start(project)
        for answer, cell in ("Cancel", "mine"), ("Replace", "x"):
            self.app.click("Run")
            self.answer("Replace the Table’s Rows?", answer)
            self.app.window("p")
            if answer == "Replace":
                self.app.find("Show File", "button")
            self.assertEqual(database.execute("SELECT a FROM kept").fetchall(), [(cell,)])
        self.quit()

    def test_opening_contacts_no_server(self):
        server = self.enterContext(socket.socket(socket.AF_UNIX))
        server.bind(str(self.folder / ".s.PGSQL.5432"))
        server.listen()
        server.setblocking(False)
        project = self.write_project("", {"name": "a"}, "out.csv")
        nodes = load(project)
        node_of(nodes, "in").update(path=f"postgresql:///shop?host={self.folder}", table="orders")
        project.write_text(json.dumps(nodes))
        self.start(project)
        self.expect(self.card("orders"), "Unfinished")
        self.app.click("Run")
        self.app.find("Show Problem", "button")
        self.quit()
        self.assertRaises(BlockingIOError, server.accept)

    def test_reload_a_changed_project(self):
        project = self.copy_example("codes")
        self.start(project)
        self.app.click(self.port("Replace", "Add Table Port"))
        theirs = load(project)
        node_of(theirs, "recode")["title"] = "Theirs"
        project.write_text(json.dumps(theirs))
        self.app.click("Save")
        self.answer("Project Changed on Disk", "Reload")
        self.app.window("codes")
        self.assertEqual(load(project), theirs)

        self.app.click(self.port("Theirs", "Add Table Port"))
        self.app.window("• codes")
        self.app.click("Save")
        self.app.window("codes")
        self.assertEqual(len(node_of(load(project), "recode")["tables"]), 2)
        self.quit()

    def test_dialog_leaves_other_windows_usable(self):
        self.start(self.copy_example("codes"))
        self.app.click(self.port("Replace", "Add Table Port"))
        self.app.press("ctrl+n")
        self.app.window("Untitled Project")
        self.app.activate("• codes")
        self.app.press("ctrl+w")
        self.app.window("Save Changes?")
        self.app.activate("Untitled Project")
        self.choose("Add Node", "Add Replace Node")
        self.app.window("• Untitled Project")
        self.app.kill()

    def test_output_port_leads_to_its_columns(self):
        self.start(self.copy_example("codes"))
        self.app.click(self.port("Replace", "Output data set"))
        self.app.pick("Output Columns…")
        self.app.find(re.compile("^Output Columns"))
        self.quit()


if __name__ == "__main__":
    unittest.main()
