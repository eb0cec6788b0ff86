"""From a file's bytes to a table. A workbook's sheet goes the same way as CSV text."""

import csv
import io
import warnings
import zipfile
from itertools import islice
from pathlib import Path
from typing import Any

import chardet

from helpers.report import delimited
from helpers.report.limits import require_at_most
from helpers.report.table import HEAD_ROWS, Table
from helpers.report.wording import listed, option, quoted

_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_CODE_PAGES = ["cp1252", "cp1251", "gb18030", "cp932", "cp949"]
_SAVE_AGAIN = 'Save it as "CSV UTF-8" or as an .xlsx workbook with no password.'
_TRIM = "Keep only the labels and the predictions."


def read_file(path: Path, truth: str | None, sheet: str | None) -> Table:
    require_at_most("bytes", path.stat().st_size, _TRIM)
    if not path.is_file():
        raise ValueError(f"{quoted(str(path))} is not a file. Give a CSV, TSV or .xlsx file.")
    return read_bytes(path.read_bytes(), truth, sheet)


def read_bytes(data: bytes, truth: str | None, sheet: str | None) -> Table:
    require_at_most("bytes", len(data), _TRIM)
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, truth, sheet)
    if sheet is not None:
        raise ValueError(f"Only an .xlsx workbook has sheets. Leave out {option('sheet')}.")
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_UNICODE + _CODE_PAGES)
    encoding = guess["encoding"]
    if encoding is None:
        raise ValueError(f"The file is neither text nor an .xlsx workbook. {_SAVE_AGAIN}")
    try:
        data = io.TextIOWrapper(io.BytesIO(data), encoding).read().encode()
    except UnicodeError:
        raise ValueError(f"The file's text is in an unknown encoding. {_SAVE_AGAIN}") from None
    origin = "" if encoding.lower() in _UNICODE else f"text read as {encoding}"
    return delimited.from_text(data, truth, origin)


def _read_workbook(data: bytes, truth: str | None, sheet: str | None) -> Table:
    import openpyxl  # slow to import, and most files are text

    def unreadable(error: Exception) -> ValueError:
        return ValueError(f"The file is not a readable .xlsx workbook ({error}). {_SAVE_AGAIN}")

    def as_csv(page: Any, most: int | None = None) -> bytes:
        text = io.StringIO()
        try:
            page.reset_dimensions()  # Some programs state a wrong size, which would cut rows off.
            rows = islice(page.iter_rows(values_only=True), most)
            csv.writer(text, lineterminator="\n").writerows(map(_without_padding, rows))
        except Exception as error:  # A damaged sheet raises whatever its parser does.
            raise unreadable(error) from None
        return text.getvalue().encode()

    with warnings.catch_warnings(action="ignore"):  # openpyxl's, about styles that it lacks
        try:
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        except zipfile.BadZipFile as error:
            raise unreadable(error) from None
        unpacked = sum(part.file_size for part in parts)
        require_at_most("bytes of unpacked sheets", unpacked, "Save the predictions as CSV.")
        try:
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        except Exception as error:
            raise unreadable(error) from None
        pages = {page.title: page for page in book.worksheets}
        if sheet is None:
            tops = {name: as_csv(page, HEAD_ROWS) for name, page in pages.items()}
            sheet = _sheet_with_labels(tops, truth)
        if sheet not in pages:
            raise ValueError(f"There is no sheet {quoted(sheet)}. There are {listed(pages, 20)}.")
        return delimited.from_text(as_csv(pages[sheet]), truth, f"sheet {quoted(sheet)}")


def _without_padding(row: tuple[Any, ...]) -> tuple[Any, ...]:
    """Formatted cells can run on far past the last value."""
    return row[: max((i + 1 for i, cell in enumerate(row) if cell is not None), default=0)]


def _sheet_with_labels(tops: dict[str, bytes], truth: str | None) -> str:
    with_truth = [name for name, top in tops.items() if delimited.find_layout(top, truth).has_truth]
    found = with_truth or [name for name, top in tops.items() if top.strip()]
    if not found:
        raise ValueError("The workbook is empty. It needs a header row and a row for each example.")
    if len(found) > 1:
        raise ValueError(
            f"The predictions could be in any of the sheets {listed(found, 20)}. "
            f"Name one with {option('sheet')}."
        )
    return found[0]
