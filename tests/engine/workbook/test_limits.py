"""Damaged, encrypted and oversized workbooks are refused by their cause, in bounded memory."""

import resource
import struct
import unittest
import zipfile
from collections.abc import Iterable

from books import CLI, SHEET, STRINGS, BookTest, make_book, manual, read_parts, write_parts

MIB = 1 << 20

# A sanitizer maps terabytes as it starts, so only a plain build can run under the cap.
SANITIZED = any(name in CLI.read_bytes() for name in (b"__asan_init", b"__tsan_init"))


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (192 * MIB, 192 * MIB))


class Limits(BookTest):
    def setUp(self) -> None:
        super().setUp()
        self.before_start = None if SANITIZED else cap_memory
        make_book([["tree", "qty"], ["oak", 1]]).save(self.data)
        self.share()

    def replace_part(self, name: str, pieces: Iterable[bytes]) -> None:
        parts = read_parts(self.data)
        del parts[name]
        write_parts(self.data, parts)
        with zipfile.ZipFile(self.data, "a", zipfile.ZIP_DEFLATED) as archive:
            with archive.open(name, "w") as part:
                for piece in pieces:
                    part.write(piece)

    def state(self, name: str, offset: int, layout: str, value: int) -> None:
        """Overwrites a field of the part's entry in the archive's directory."""
        content = bytearray(self.data.read_bytes())
        struct.pack_into(layout, content, content.rindex(name.encode()) - 46 + offset, value)
        self.data.write_bytes(content)

    def test_cut_short(self) -> None:
        self.data.write_bytes(self.data.read_bytes()[:-100])
        self.assert_refused("damaged.*cut short")

    def test_empty(self) -> None:
        self.data.write_bytes(b"")
        self.assert_refused("damaged.*cut short", read={"format": "xlsx"})

    def test_wrong_checksum(self) -> None:
        whole = self.data.read_bytes()
        for part in (SHEET, STRINGS):
            self.data.write_bytes(whole)
            self.state(part, 16, "<I", 1)
            self.assert_refused(f"damaged.*{part}")

    def test_encrypted(self) -> None:
        self.state(SHEET, 8, "<H", 1)
        self.assert_refused("password")
        self.write_ods("", "<manifest><file-entry><encryption-data/></file-entry></manifest>")
        self.assert_refused("password")

    def test_stated_size(self) -> None:
        self.state(STRINGS, 24, "<I", 600 * MIB)
        self.assert_refused("too large.*sharedStrings")

    def test_unpacks_a_thousandfold(self) -> None:
        self.replace_part(SHEET, [b"<worksheet>", *[b" " * MIB] * 80, b"</worksheet>"])
        self.assert_refused("too large.*sheet1.xml.*64")
        self.state(SHEET, 24, "<I", 1000)
        self.assert_refused("damaged.*sheet1.xml")

    def test_endless_text_tag_and_nesting(self) -> None:
        cell = b"<worksheet><sheetData><row><c t='str'><v"
        for start, filler, words in [(cell + b">", b"a", "too large.*16"), (cell + b" a='", b"a", "too large.*16"),
                                     (cell + b">", b"<a>", "nested too deeply")]:
            self.replace_part(SHEET, [start, *[filler * (MIB // len(filler))] * 20])
            self.assert_refused(words)

    def test_one_long_text_in_every_cell(self) -> None:
        self.replace_part(STRINGS, [b"<sst><si><t>", b"a" * 8 * MIB, b"</t></si></sst>"])
        self.replace_part(SHEET, [b"<worksheet><sheetData>", b"<row>" + b"<c t='s'><v>0</v></c>" * 9000,
                                  b"</row></sheetData></worksheet>"])
        self.assert_refused("Data: row 1 .*64 MiB")

    def test_entities(self) -> None:
        laughs = "".join(f"<!ENTITY e{n} '{f'&e{n - 1};' * 10}'>" for n in range(1, 12))
        for entities in [f"<!ENTITY e0 'ha'>{laughs}", "<!ENTITY e11 SYSTEM 'project.crosswalk'>"]:
            self.replace_part(STRINGS, [f"<!DOCTYPE sst [{entities}]><sst><si><t>&e11;</t></si></sst>".encode()])
            self.assert_refused("entities are never read")

    def test_repeats(self) -> None:
        for rows, columns, spaces, words in [(1_000_000, 16_000, 1, "too large"), (2_000_000, 1, 1, "past the edge"),
                                             (1, 20_000, 1, "past the edge"), (1, 1, 10 ** 9, "too large")]:
            self.write_ods(f"<table-row number-rows-repeated='{rows}'><table-cell number-columns-repeated="
                           f"'{columns}'><p>a<s c='{spaces}'/></p></table-cell></table-row>")
            self.assert_refused(words)

    def test_a_large_sheet_with_and_without_room_to_unpack(self) -> None:
        rows = [(tree, f"{n:0>2000}") for n, tree in enumerate(["oak", "fir"] * 1500)]
        make_book([["tree", "tag"], *rows]).save(self.data)
        for self.before_start in None, lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3 * MIB, 3 * MIB)):
            self.recode(manual("tree", {"oak": "elm"}))
            self.assertEqual(self.values()[1:], [(tree.replace("oak", "elm"), tag) for tree, tag in rows])
        self.result.unlink()
        self.before_start = None
        self.state(SHEET, 16, "<I", 1)
        self.assert_refused("damaged.*sheet1.xml")

    def test_no_room_to_write(self) -> None:
        rows: list[list[object]] = [["tree", "qty"], *(["oak", n * 7919 % 10007] for n in range(9000))]
        make_book(rows).save(self.data)
        self.before_start = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
        self.assert_refused("Cannot", manual("tree", {"oak": "broadleaf"}))
        self.data.write_text("".join(f"{tree},{qty}\n" for tree, qty in rows))
        self.assert_refused("Cannot")


if __name__ == "__main__":
    unittest.main()
