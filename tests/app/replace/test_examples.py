"""Builds each example from an empty window, by clicks and keys."""

import os
import shutil
import unittest
from typing import Any
from unittest import mock

from driver import Driver
from windowtest import EXAMPLES, WindowTest, load

FILE_KEYS = ("path", "name")


def meaning(project: Any) -> Any:
    """A project without its ids, its layout and the order of its nodes and fields. Where the
    result goes is left out too: a new project names it by a template, and an example in full."""
    nodes = [
        {key: item for key, item in node.items() if node["type"] != "write" or key not in FILE_KEYS}
        for node in project["nodes"]
    ]
    names = {node["id"]: node.get("path", node["type"]) for node in nodes}

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return [plain(item) for item in value]
        if not isinstance(value, dict):
            return value
        kept = {key: plain(item) for key, item in value.items() if key not in ("id", "position")}
        if "input" in kept:
            kept["input"] = names[kept["input"]]
        if "fields" in kept:
            kept["fields"] = {field["name"]: field for field in kept["fields"]}
        return kept

    return {names[node["id"]]: plain(node) for node in nodes}


class Examples(WindowTest):
    def begin(self, example: str, data: str, table: str) -> None:
        """Ends in the Replace editor, with the table wired to a new port."""
        self.copy_example(example, "*.crosswalk")
        self.start()
        self.open_data(data)
        self.app.click("Canvas")
        self.choose("Add Node", "Add Read Node…")
        self.app.choose_file("Open Data", self.folder / table)
        self.app.click(self.port("Replace", "Add Table Port"))
        port = self.port("Replace", "Replacement table 1")
        self.expect(port, "Not connected")
        self.app.drag(self.port(table, "Output data set"), port)
        self.expect(port, f"Connected to “{table}”")
        self.edit("Replace")

    def count_calls(self, name: str) -> mock.Mock:
        spy = mock.patch.object(Driver, name, autospec=True, side_effect=getattr(Driver, name))
        return self.enterContext(spy)

    def set_usages(self, usages: dict[str, str]) -> None:
        for column, usage in usages.items():
            self.choose(f"Usage type of {column}", usage)

    def finish(self, example: str, output: str, *lines: str) -> None:
        self.run_project()
        written = (self.folder / output).read_text()
        for line in lines:
            self.assertIn(line, written.splitlines())
        shipped = shutil.copytree(EXAMPLES / example, self.desktop.home / "shipped")
        self.desktop.run(os.environ["CROSSWALK_CLI"], "run", shipped / f"{example}.crosswalk")
        self.assertEqual(written, (shipped / output).read_text())

        saved = self.folder / "mine.crosswalk"
        self.app.click("Save")
        self.app.choose_file("Save Project", saved)
        self.app.window("mine")
        self.assertEqual(meaning(load(saved)), meaning(load(shipped / f"{example}.crosswalk")))
        self.quit()

        self.start()
        self.app.click(self.app.find("mine", "label"))
        self.expect(self.card(output), "Ready")
        self.assertEqual(load(self.save_as(self.folder / "again.crosswalk")), load(saved))
        self.quit()

    def test_codes(self):
        self.begin("codes", "orders.csv", "countries.csv")
        self.choose("Method of country", "Replacement table 1")
        self.set_usages({"code": "Value", "name": "New value", "region": "Info"})
        self.choose("Method of status", "Manual input")
        self.type_rules("o\topen", "c\tclosed", "n/a\tunknown")
        self.choose("Method of amount", "Manual input")
        self.set_parameter("Match", "Range")
        self.type_rules("0\t\tsmall", "100\t\tmedium", "500\t\tlarge")
        self.set_parameter("Result", "Add a column")
        self.type_parameter("Column name", "size")
        self.finish(
            "codes",
            "orders-recoded.csv",
            "order,product,country,country_region,status,amount,size",
            "00418,Standing desk,Germany,Europe,closed,5120.00,large",
            "00420,Bookshelf,United Kingdom,Europe,unknown,145.00,medium",
        )

    def test_words(self):
        self.begin("words", "suppliers.csv", "dictionary.csv")
        self.choose("Method of supplier", "Manual input")
        self.set_parameter("Match", "Words")
        self.set_parameter("Find terms", "At the end")
        self.type_rules("Ltd", "Inc")
        self.choose("Method of address", "Replacement table 1")
        self.set_parameter("Match", "Words")
        self.set_usages({"valid": "New value", "spelling": "Value", "other spelling": "Value"})
        self.finish(
            "words",
            "suppliers-recoded.csv",
            'S104,Granite Works,"77 Harbour Street, Suite 4"',
            "S109,Orchard Packing,210 Stanley Lane",
        )

    def test_survey(self):
        self.begin("survey", "answers.csv", "codebook.csv")
        self.choose("Method of region", "Replacement table 1")
        self.app.click("Propose Usage Types")
        self.app.click("Use for All")
        self.choose("Method of channels", "Replacement table 1")
        self.app.click(self.app.find("More Options", "label"))
        self.type_parameter("List separator", ";")
        self.app.click("Output Columns")
        for old, new in ("q1", "easy to order"), ("q2", "came on time"), ("q3", "would return"):
            self.type_parameter(f"New name of {old}", new)
        self.finish(
            "survey",
            "answers-recoded.csv",
            "respondent,region,easy to order,came on time,would return,channels",
            "R001,Islands,No answer,Agree,Neutral,Phone;Post",
        )

    def test_bank(self):
        self.begin("bank", "transactions.csv", "keywords.csv")
        self.choose("Method of description", "Replacement table 1")
        self.set_usages({"keyword": "Value", "category": "New value"})
        self.set_parameter("Match", "Keyword")
        self.app.click(self.app.find("More Options", "label"))
        self.app.click(self.app.find("Ignore accents", "label"))
        self.set_parameter("Replace other", "With a value")
        self.type_parameter("Value for other cells", "Other")
        self.set_parameter("Result", "Add a column")
        self.type_parameter("Column name", "category")
        self.finish(
            "bank",
            "transactions-recoded.csv",
            "2024-03-01,CARD PAYMENT NORTHGAS*0412,Fuel,-54.20",
            "2024-03-03,CARD PAYMENT CAFÉ LUMIÈRE,Eating out,-7.40",
            "2024-03-05,CARD PAYMENT NORTHGASTRO BAR,Other,-31.50",
            "2024-03-09,CARD PAYMENT GREENWAY FUEL 22,Fuel,-49.95",
        )

    def test_costs(self):
        clicks = self.count_calls("press_button"), self.count_calls("pick")
        self.copy_example("costs", "*.crosswalk")
        self.start()
        self.open_data("costs.csv")
        self.app.click("New Column")
        self.app.window("New Column")
        self.app.type("centre\n")
        for column in "account", "service", "host", "cost":
            self.app.click("Test a Column…")
            self.app.type(f"{column}\n")
        self.app.click("Show Amounts")
        self.app.click(self.app.find("More Options", "label"))
        self.set_parameter("Several rules fit", "Split by shares")
        self.type_rules(
            "\tSupport*\t\t\tShop\t60%",
            "\tSupport*\t\t\tResearch\t40%",
            "\t\tweb-1..web-40\t\tShop",
            "Atlas\tCompute*|Database\t\t\tPlatform",
            "Birch\t\t\t\tResearch",
            "\t*Storage\t\t\tPlatform",
            "\t\t\t>=1000\tReview",
            "\t\t\t\tUnallocated",
        )
        self.finish(
            "costs",
            "costs-recoded.csv",
            "month,account,service,host,cost,centre,centre_Share",
            "2024-03,Birch,Compute,web-40,205.33,Shop,1",
            "2024-03,Cedar,Compute,web-41,74.10,Unallocated,1",
            "2024-03,Cedar,Data Transfer,,1184.50,Review,1",
            "2024-03,Shared,Support Plan,,600.01,Shop,0.6",
            "2024-03,Shared,Support Plan,,400.00,Research,0.4",
        )
        self.assertLess(sum(spy.call_count for spy in clicks), 40)

    def test_shares(self):
        self.begin("shares", "firms.csv", "concordance.csv")
        self.choose("Method of industry", "Replacement table 1")
        self.set_usages({"old code": "Value", "new code": "New value", "share": "Share"})
        self.says("7 rows have several new values.")
        self.app.click("Split")
        self.app.click("Divide by Shares")
        self.finish(
            "shares",
            "firms-recoded.csv",
            "firm,industry,industry_Share,payroll",
            "Alder Farms,AG11,1,182400.00",
            "Heath Drilling,MI21,0.7,303333.33",
            "Heath Drilling,MI22,0.3,130000.00",
        )

    def test_hosts(self):
        self.begin("hosts", "usage.ccr", "accounts.csv")
        self.choose("Method of host", "Replacement table 1")
        self.set_parameter("Match", "Range")
        self.set_usages({"low": "Low", "high": "High", "account": "New value"})
        self.set_usages({"from": "Valid from", "until": "Valid until"})
        self.set_parameter("From column", "START_DATE")
        self.set_parameter("Result", "Add a column")
        self.type_parameter("Column name", "@acctid")
        self.finish(
            "hosts",
            "usage-recoded.ccr",
            "20240331,20240331,00:00,23:59,3,@acctid,Research,@feed,servers,host,ar-web1,"
            "2,cpu,16,disk_gb,340",
            "20240401,20240401,00:00,23:59,3,@acctid,Marketing,@feed,servers,host,ar-web1,"
            "2,cpu,16,disk_gb,410",
        )


if __name__ == "__main__":
    unittest.main()
