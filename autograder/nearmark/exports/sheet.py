"""Read a CSV file that an LMS wrote and a spreadsheet may have saved again."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from nearmark.errors import NearmarkError

MAX_FILE_MB = 50
MAX_TITLE_ROWS = 20


@dataclass(frozen=True)
class Sheet:
    """Every row is as long as the header."""

    path: Path
    header: list[str]
    rows: list[list[str]]

    @classmethod
    def read(cls, path: Path, is_header: Callable[[set[str]], bool], wanted: str) -> Self:
        """`is_header` is given a row's cells, folded. `wanted` describes the header to the user."""
        text = _text(path)
        csv.field_size_limit(MAX_FILE_MB * 2**20)  # Moodle's sheet may hold whole online texts.
        for delimiter in ",;\t|":
            reader = csv.reader(
                io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
            )
            rows = (row for row in reader if "".join(row).strip())
            for _, row in zip(range(MAX_TITLE_ROWS), rows, strict=False):
                if len(row) > 1 and is_header(set(map(fold, row))):
                    return cls._checked(path, [cell.strip() for cell in row], list(rows))
        raise NearmarkError(f"{path} has no header row with {wanted}.")

    @classmethod
    def _checked(cls, path: Path, header: list[str], rows: list[list[str]]) -> Self:
        while not header[-1]:
            header.pop()
        width = len(header)
        for row in rows:
            if "".join(row[width:]).strip():
                raise NearmarkError(
                    f"In {path}, the row of {row[0]!r} has more cells than the header. "
                    "Download the file again."
                )
        return cls(path, header, [(row + [""] * width)[:width] for row in rows])

    def column(self, name: str) -> int | None:
        found = [index for index, title in enumerate(self.header) if fold(title) == fold(name)]
        if len(found) > 1:
            raise NearmarkError(f"{self.path} has {len(found)} columns called {name!r}.")
        return found[0] if found else None

    def maximum(self, text: str) -> float:
        """The last point or comma is the decimal mark, as in 10.00, 10,00 and 1,000.00."""
        digits = fold(text).replace(" ", "")
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits):
            raise NearmarkError(f"In {self.path}, the maximum {text!r} can be read in two ways.")
        if not (parts := re.fullmatch(r"(\d[\d.,]*?)(?:[.,](\d+))?(e[-+]\d\d?)?", digits)):
            raise NearmarkError(f"In {self.path}, the maximum grade {text!r} is not a number.")
        if not (
            maximum := float(f"{re.sub('[.,]', '', parts[1])}.{parts[2] or 0}{parts[3] or ''}")
        ):
            raise NearmarkError(f"In {self.path}, the maximum grade is 0. Set it in the LMS first.")
        return maximum


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold()


def as_id(text: str) -> str:
    """A spreadsheet may turn 007 into 7, or 1001 into 1001.0."""
    number = re.fullmatch(r"'?0*(\d+)(?:[.,]0{1,2})?", text.strip())
    return number[1] if number else fold(text)


def _text(path: Path) -> str:
    if path.stat().st_size > MAX_FILE_MB * 2**20:
        raise NearmarkError(f"{path} is larger than {MAX_FILE_MB} MB.")
    try:
        if "\0" not in (text := path.read_bytes().decode("utf-8-sig")):
            return text
    except UnicodeDecodeError:
        pass
    raise NearmarkError(f"{path} is not UTF-8 text. Save it as CSV UTF-8, or download it again.")
