"""From one table of a database to another, in the real program."""

import contextlib
import json
import re
import sqlite3
import unittest

from postgres_server import PASSWORD, PostgresServer
from windowtest import WindowTest, load, node_of

ORDERS = "CREATE TABLE orders (status text, n integer); INSERT INTO orders VALUES ('c', 1), ('open', NULL);"


class Tables(WindowTest):
    def recode_status(self):
        self.app.click(self.app.find("status", "label", self.app.find("Fields", "list")))
        self.app.click("Manual Input")
        self.type_rules("c\tclosed")
        self.app.press("alt+Left")

    def test_sqlite(self):
        path = self.folder / "shop.db"
        with contextlib.closing(sqlite3.connect(path)) as database:
            database.executescript(ORDERS)
        self.start(path)
        self.recode_status()
        self.edit(re.compile("recoded"))
        self.choose("Other Places", "Choose SQLite Database…")
        self.app.choose_file("Choose a Database", path)
        self.type_parameter("Table", "clean")
        self.app.click("Run")
        self.says("2 rows written")
        with contextlib.closing(sqlite3.connect(path)) as database:
            self.assertEqual(database.execute("SELECT * FROM clean").fetchall(), [("closed", 1), ("open", None)])
        self.save_as(self.folder / "shop.crosswalk")
        self.quit()

    def enter(self, **texts):
        self.app.window("Connect to PostgreSQL")
        self.check_names("server")
        for title, text in texts.items():
            self.app.click(self.app.find(title, "text"))
            self.app.type(text)
        self.app.click("Connect")
        self.app.window(re.compile("shop"))

    def test_postgresql(self):
        server = self.enterContext(contextlib.closing(PostgresServer(settings="-c log_connections=on")))
        server.sql(ORDERS)
        log = server.folder / "log"
        project = self.folder / "shop.crosswalk"
        project.write_text(json.dumps({"format": 1, "nodes": [
            {"id": "in", "type": "read", "title": "Source", "path": server.address("guarded")},
            {"id": "recode", "type": "replace", "input": "in"},
            {"id": "out", "type": "write", "title": "Target", "input": "recode"}]}))
        contacts = log.read_text().count("connection received")

        self.start(project)
        self.edit("Source")
        self.says("only once you agree")
        self.assertEqual(log.read_text().count("connection received"), contacts)
        self.app.click("Connect")
        self.app.click("Enter Password…")
        self.enter(Password=PASSWORD)
        self.says("is a database")
        self.set_parameter("Table", "orders")
        self.says("2 rows")
        self.app.press("alt+Left")

        self.edit("Replace")
        self.recode_status()
        self.edit("Target")
        self.choose("Other Places", "Connect to Server…")
        self.enter(Server=str(server.folder), Database="postgres", User="test")
        self.app.click("Run")
        self.says("2 rows written")
        self.assertEqual(server.sql("SELECT * FROM result"), "closed|1\nopen|")

        self.app.press("ctrl+s")
        self.app.wait("the project to be saved", lambda: node_of(load(project), "out").get("path"))
        self.assertEqual(node_of(load(project), "out")["path"], server.address())
        self.assertNotIn("sesame", project.read_text())
        self.quit()


if __name__ == "__main__":
    unittest.main()
