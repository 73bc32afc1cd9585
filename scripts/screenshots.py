"""Drives an installed Crosswalk and takes its pictures. Run it through scripts/screenshots."""

import csv
import gettext
import random
import re
import shutil
import sys
from pathlib import Path

import openpyxl

from desktop import Desktop, open_desktop
from driver import BORDER, Driver

PUBLISHED = Path(__file__).resolve().parents[1] / "data/screenshots"
PUBLISHED_SIZE = (1280 + 2 * BORDER, 800 + 2 * BORDER)
SMALLEST = (1024, 600)

# Put together at random, these make firms that do not exist.
FIRM_STEMS = """Alderwick Brambleton Corvantis Dunmarrow Elmsgate Fennimore Glasswater Harrowmere
Ivorydale Juniperus Kestrelby Larkhollow Marrowfield Nettlecombe Orrisvale Pemberwick Quillmark
Rookhaven Saltmarrow Thistlewood Umberlane Vellacourt Wrenfield Yarrowby""".split()
FIRM_TRADES = """Logistics Instruments Textiles Engineering Packaging Foods Electronics Timber
Pharmaceuticals Shipping Ceramics Printing""".split()
LEGAL_FORMS = [("Ltd", "Ltd.", "Limited"), ("Inc.", "Inc", "Incorporated"), ("Corp.", "Corporation")]

BANK_EXPORT = """Example Bank
Account 0042

Date,Description,Amount
03/04/2024,RENT,"-1,250.00"
05/04/2024,SALARY,"2,500.00"
08/04/2024,COFFEE,-3.40
Total,,"1,246.60"
"""


def misspell(dice: random.Random, stem: str, trade: str, forms: tuple[str, ...]) -> str:
    if dice.random() < 0.15:
        lost = dice.randrange(2, len(trade) - 1)
        trade = trade[:lost] + trade[lost + 1 :]
    name = f"{stem} {trade}{dice.choice(['', '', ','])} {dice.choice(forms)}"
    return name.upper() if dice.random() < 0.25 else name


def write_invoices(path: Path) -> None:
    """Each firm has a usual spelling and a few rarer ones."""
    dice = random.Random(7)
    names: list[str] = []
    for rank, stem in enumerate(dice.sample(FIRM_STEMS, len(FIRM_STEMS))):
        trade, forms = dice.choice(FIRM_TRADES), dice.choice(LEGAL_FORMS)
        usual = 1200 // (rank + 3)
        names += [f"{stem} {trade} {forms[0]}"] * usual
        for _ in range(dice.randint(4, 7)):
            names += [misspell(dice, stem, trade, forms)] * dice.randint(1, usual // 6)
    dice.shuffle(names)
    with path.open("w", newline="") as file:
        rows = ((name, dice.randint(40, 9000)) for name in names)
        csv.writer(file).writerows([("supplier", "amount"), *rows])


class Tour:
    def __init__(self, desktop: Desktop, prefix: Path, locale: str, folder: Path) -> None:
        self.desktop, self.prefix, self.folder = desktop, prefix, folder
        self.oversized: list[str] = []
        self.examples = desktop.home / "Documents"
        self.text = gettext.translation("crosswalk", prefix / "share/locale", [locale], fallback=True)
        shutil.copytree(prefix / "share/crosswalk/examples", self.examples)
        folder.mkdir(parents=True, exist_ok=True)

        # A private copy of the locale, which the system need not have.
        self.env = {"LOCPATH": str(desktop.folder), "LC_ALL": f"{locale}.UTF-8"}
        desktop.run("localedef", "-i", locale, "-f", "UTF-8", desktop.folder / self.env["LC_ALL"])

    def start(self, size: tuple[int, int], *examples: str) -> None:
        self.open(size, *(self.examples / name / f"{name}.crosswalk" for name in examples))

    def open(self, size: tuple[int, int], *files: Path) -> None:
        self.size = size
        self.app = Driver(self.desktop, self.prefix / "bin/crosswalk", *files, **self.env)
        # A dialog that opens with the file keeps its own size.
        if len(self.app.root.children) == 1:
            self.app.resize(*size)

    def stop(self) -> None:
        """Takes the draft away too, or the next start would offer it."""
        self.app.kill()
        for drafts in self.desktop.home.glob(".local/*/crosswalk"):
            shutil.rmtree(drafts)

    def shoot(self, name: str) -> None:
        self.app.send("mousemove", 1900, 1070)
        picture = self.folder / f"{name}.png"
        self.app.screenshot(picture)
        width, height = map(int, self.desktop.run("identify", "-format", "%w %h", picture).split())
        if width + 2 * BORDER > self.size[0] or height + 2 * BORDER > self.size[1]:
            self.oversized.append(f"{name} ({width}×{height})")

    def label(self, english: str) -> str:
        return self.text.gettext(english).replace("_", "")

    def click(self, label: str) -> None:
        self.app.click(self.label(label))

    def choose(self, button: str, item: str) -> None:
        self.click(button)
        self.app.pick(self.label(item))

    def edit(self, title: str) -> None:
        """Not by a click: the driver allows for the canvas's zoom in English only."""
        card = self.app.find(title, "group")
        self.app.find(self.label("Edit Node"), "button", card).call("Action.DoAction", "i", 0)
        self.app.find(self.label("Canvas"), "button")

    def edit_replace_node(self) -> None:
        self.edit(self.text.pgettext("node", "Replace"))

    def select_field(self, name: str) -> None:
        fields = self.app.find(self.text.gettext("Fields"))
        self.app.click(self.app.find(name, "label", fields))

    def list_suppliers(self, size: tuple[int, int]) -> None:
        write_invoices(self.examples / "invoices.csv")
        self.open(size, self.examples / "invoices.csv")
        self.select_field("supplier")
        self.click("Values")


def take_published(tour: Tour) -> None:
    tour.start(PUBLISHED_SIZE, "codes")
    tour.shoot("canvas")
    tour.edit_replace_node()
    tour.select_field("country")
    tour.shoot("editor")
    tour.stop()

    tour.list_suppliers(PUBLISHED_SIZE)
    tour.click("_Group Similar Values")
    tour.app.find(tour.label("_Accept All Sure…"))
    tour.app.press("Return", "Return")
    tour.shoot("workbench")
    tour.stop()


def take_examples(tour: Tour, size: tuple[int, int]) -> None:
    tour.start(size)
    tour.shoot("welcome")
    tour.stop()

    tour.start(size, "codes")
    tour.shoot("canvas")
    for title, name in ("orders.csv", "read"), ("orders-recoded.csv", "write"):
        tour.edit(title)
        tour.shoot(name)
        tour.app.press("alt+Left")
    tour.edit_replace_node()
    for field in "order", "country", "amount", "status":
        tour.select_field(field)
        tour.shoot(f"field-{field}")
    tour.click("Edit Current Replacement")
    tour.shoot("rule")
    tour.select_field("order")
    tour.click("Output Columns")
    tour.shoot("output-columns")
    tour.stop()

    for example in "words", "survey", "bank", "hosts":
        tour.start(size, example)
        tour.edit_replace_node()
        tour.shoot(example)
        tour.click("Values")
        tour.shoot(f"{example}-values")
        tour.stop()


def take_groups(tour: Tour, size: tuple[int, int]) -> None:
    tour.list_suppliers(size)
    tour.click("_Group Similar Values")
    tour.app.find(tour.label("_Accept All Sure…"))
    tour.app.press("Return")
    tour.shoot("groups")
    tour.click("_Accept All Sure…")
    tour.app.find(tour.label("_Accept All"))
    tour.shoot("accept-all-sure")
    tour.stop()


def take_next_month(tour: Tour, size: tuple[int, int]) -> None:
    """The file that follows has a renamed column and countries that the last run did not see."""
    text = (tour.examples / "codes/orders.csv").read_text()
    rows = list(csv.DictReader(text.splitlines()))
    rows += [rows[0] | {"country": country} for country in ("USAA", "D.E.", "Atlantis")]
    following = tour.examples / "codes/orders-may.csv"
    with following.open("w", newline="") as file:
        header = ["order status" if name == "status" else name for name in rows[0]]
        csv.writer(file).writerows([header, *(row.values() for row in rows)])

    tour.start(size, "codes")
    tour.app.press("ctrl+r")
    tour.app.find(tour.label("Show File"))
    tour.choose("Main Menu", "_Use Another File…")
    tour.app.choose_file(tour.label("Choose the File to Read"), following)
    tour.app.window(tour.label("Renamed Columns"))
    tour.shoot("another-file")
    tour.click("_Use File")
    tour.edit_replace_node()
    tour.select_field("country")
    tour.app.press("ctrl+r")
    tour.click("_Keep Both")
    tour.app.find(tour.label("Show File"))
    tour.shoot("run")
    tour.app.click(tour.app.find(re.compile(r"\d\s?%.* · "), "button"))
    tour.shoot("coverage")
    tour.app.press("Escape")
    tour.click("Values")
    tour.app.click(tour.app.find(re.compile("^Atlantis")))
    tour.shoot("values")
    tour.app.click(tour.app.find(re.compile("^USAA")))
    tour.shoot("suggestions")
    tour.stop()


def take_sources(tour: Tour, size: tuple[int, int]) -> None:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for name in "orders", "countries":
        sheet = book.create_sheet(name.title())
        for row in csv.reader((tour.examples / f"codes/{name}.csv").read_text().splitlines()):
            sheet.append(row)
    book.save(tour.examples / "sales.xlsx")
    tour.open(size, tour.examples / "sales.xlsx")
    tour.app.window(tour.label("Choose What to Use"))
    tour.shoot("sheets")
    tour.stop()

    (tour.examples / "statement.csv").write_text(BANK_EXPORT)
    tour.open(size, tour.examples / "statement.csv")
    tour.app.find(re.compile("03/04/2024"), "label")
    tour.shoot("set-up")
    tour.stop()

    tour.start(size, "codes")
    tour.edit("orders.csv")
    tour.choose("Other Places", "Connect to _Server…")
    tour.app.window(tour.label("Connect to PostgreSQL"))
    tour.shoot("server")
    tour.stop()


def take_missing_file(tour: Tour, size: tuple[int, int]) -> None:
    (tour.examples / "codes/orders.csv").unlink()
    tour.start(size, "codes")
    tour.shoot("missing-canvas")
    tour.edit("orders.csv")
    tour.shoot("missing-read")
    tour.stop()


def take_every_screen(tour: Tour) -> None:
    for take in take_examples, take_groups, take_next_month, take_sources, take_missing_file:
        take(tour, SMALLEST)


def main(prefix: str, locale: str = "en_US", folder: str = "") -> None:
    with open_desktop() as desktop:
        tour = Tour(desktop, Path(prefix), locale, Path(folder or PUBLISHED))
        (take_every_screen if folder else take_published)(tour)
    if tour.oversized:
        sys.exit(f"These screens made the window grow: {', '.join(tour.oversized)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
