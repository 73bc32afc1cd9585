"""Where the real program meets the rest of the desktop: drops, other people's files, the help."""

import unittest

from desktop import wait_for
from windowtest import WindowTest, load, node_of


class Desktop(WindowTest):
    def test_drop_data_and_table(self):
        self.copy_example("codes", "*.crosswalk")
        self.start()
        self.drop("orders.csv", self.app.find("Open Project…", "button"))
        self.app.find("Fields", "list")
        self.app.click("Canvas")
        self.drop("countries.csv", self.app.find("Replace", "label", self.card("Replace")))
        self.expect(self.port("Replace", "Replacement table 1"), "Connected to “countries.csv”")
        project = load(self.save_as(self.folder / "dropped.crosswalk"))
        self.assertEqual(node_of(project, "replace")["tables"][0]["usage"]["code"], "value")
        self.quit()

    def test_overwrite_and_export_changes(self):
        project = self.copy_example("codes")
        output = self.folder / "orders-recoded.csv"
        output.write_text("somebody's work")
        self.start(project)
        self.app.click("Run")
        self.answer("Overwrite File?", "Cancel")
        self.app.window("codes")
        self.assertEqual(output.read_text(), "somebody's work")

        self.app.click("Run")
        self.answer("Overwrite File?", "Overwrite")
        self.choose("Export", "Export Changes…")
        log = self.folder / "log.csv"
        self.app.choose_file("Export Changes", log)
        wait_for("the log", log.exists)
        self.assertIn("recode,2,status,c,closed,manual,2", log.read_text().splitlines())

        # Its own output it overwrites without a question.
        first = output.stat().st_ino
        self.app.click("Run")
        wait_for("a new output", lambda: output.stat().st_ino != first)
        self.app.find("Show File", "button")
        self.quit()

    def test_locate(self):
        project = self.copy_example("codes")
        moved = (self.folder / "orders.csv").rename(self.folder / "march.csv")
        self.start(project)
        # Not a click: newer GTK reports the wrong place for a button in a centred box.
        self.app.find("Go to Node", "button").call("Action.DoAction", "i", 0)
        self.app.click("Locate…")
        self.app.choose_file("Choose the File to Read", moved)
        self.run_project()
        saved = load(self.save_as(self.folder / "found.crosswalk"))
        self.assertEqual(node_of(saved, "orders")["path"], "march.csv")
        self.quit()

    def test_help_follows_the_screen(self):
        opened = self.desktop.home / "opened"
        applications = self.desktop.home / ".local/share/applications"
        applications.mkdir(parents=True)
        (applications / "viewer.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName=Viewer\nExec=sh -c 'echo $0 >{opened}' %u\n"
        )
        (self.desktop.home / ".config/mimeapps.list").write_text(
            "[Default Applications]\nx-scheme-handler/help=viewer.desktop\n"
        )

        def expect_help(page: str) -> None:
            self.app.press("F1")
            uri = f"help:crosswalk/{page}\n"
            wait_for(page, lambda: opened.exists() and opened.read_text() == uri)

        self.start(self.copy_example("words"))
        self.card("Replace")
        expect_help("canvas")
        self.edit("Replace")
        self.app.find("Find terms", "combo box")
        expect_help("words")
        self.quit()


if __name__ == "__main__":
    unittest.main()
