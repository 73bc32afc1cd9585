"""Tidies and categorises ten columns of free text at once, in the real window."""

import csv
import re
import unittest

from windowtest import WindowTest, load

QUESTIONS = [f"What else would you like to tell us about visit {n}" for n in range(1, 11)]
ANSWERS = {
    "far too  EXPENSIVE": "Cost",
    " the staff were kind": "Service",
    "  nice   VIEW ": "Nice View",
    "parking": "Access",
    "": "",
}


class Sets(WindowTest):
    def test_ten_columns_of_free_text(self) -> None:
        def table(cells: list[str]) -> list[list[str]]:
            rows = ([f"r{row}", *(cells[(row + n) % len(cells)] for n in range(10))] for row in range(20))
            return [["id", *QUESTIONS], *rows]

        with (self.folder / "survey.csv").open("w", newline="") as file:
            csv.writer(file).writerows(table(list(ANSWERS)))
        self.start()
        self.open_data("survey.csv")
        self.app.click(self.app.find(re.compile(rf"^{QUESTIONS[0]}: "), "list item"))
        self.app.press("shift+End")
        self.says("10 Fields Selected")

        self.app.click("Manual Input")
        self.app.type("expensive\tCost\nstaff\tService\n")
        self.set_parameter("Match", "Keyword")
        self.app.click(self.app.find("Tidying", "label"))
        self.app.click(self.app.find("Tidy spaces", "switch"))
        self.set_parameter("Letter case", "Title Case")
        self.type_rules("parking\tAccess")

        # The columns' values are listed once, and what is left is the same in all of them.
        self.app.click("Values")
        self.app.find(re.compile(r"^10 fields: .* 1 of \d values unmatched"), "label")

        project = self.save_as(self.folder / "survey.crosswalk")
        (field,) = next(node for node in load(project)["nodes"] if node["type"] == "replace")["fields"]
        self.assertEqual([field["name"], *field["also"]], QUESTIONS)
        self.run_project()
        with (self.folder / "survey-recoded.csv").open(newline="") as file:
            self.assertEqual(list(csv.reader(file)), table(list(ANSWERS.values())))
        self.quit()


if __name__ == "__main__":
    unittest.main()
