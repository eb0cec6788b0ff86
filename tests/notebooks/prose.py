"""Finds the numbers that a notebook's prose quotes and its code does not show."""

import re
from decimal import Decimal

_NUMBER = re.compile(r"(?<![\w.])\d+(?:[,_]\d{3})*(?:\.\d+)?%?")
_GIVEN = re.compile(r"<!-- given:(.*?)-->", re.DOTALL)
# Link targets, comments, and the numbers of lessons, sets and the books' sections.
_NOT_FIGURES = re.compile(
    r"\]\([^)]*\)|<!--.*?-->|\b0\d\b|\*\*In the books:\*\*.*?\n|(?i:lesson|set) 10\b|\[10 ",
    re.DOTALL,
)


def _value(text):
    return Decimal(re.sub("[,_%]", "", text)).scaleb(-2 if text.endswith("%") else 0)


def _rounds_to(shown, quoted):
    half_a_digit = Decimal(5).scaleb(quoted.as_tuple().exponent - 1)
    return abs(shown - quoted) <= half_a_digit


def _shown_by(cell):
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    return {_value(found) for text in [cell.source, *texts] for found in _NUMBER.findall(text)}


def _quoted_by(cell):
    given = {_value(x) for note in _GIVEN.findall(cell.source) for x in _NUMBER.findall(note)}
    for text in _NUMBER.findall(_NOT_FIGURES.sub(" ", cell.source + "\n")):
        if not (text.isdigit() and int(text) <= 10) and _value(text) not in given:
            yield text


def _sections(cells):
    sections = [[]]
    for cell in cells:
        if cell.cell_type == "markdown" and re.search("^## ", cell.source, re.MULTILINE):
            # The text above the heading reads the last output, and the text below looks ahead.
            sections.append([])
        sections[-1].append(cell)
    return sections


def unsupported_numbers(notebook):
    """Each quoted number that matches nothing from the top to the end of its section."""
    shown, unsupported = set(), []
    for section in _sections(notebook.cells):
        shown = shown.union(*(_shown_by(cell) for cell in section if cell.cell_type == "code"))
        unsupported += [
            f"{text} in the cell that starts {cell.source[:50]!r}"
            for cell in section
            if cell.cell_type == "markdown"
            for text in _quoted_by(cell)
            if not any(_rounds_to(number, _value(text)) for number in shown)
        ]
    return unsupported
