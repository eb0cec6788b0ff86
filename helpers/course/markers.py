"""Finds what nbgrader's markers enclose: solutions, hidden tests and mark schemes."""

import re
from dataclasses import dataclass

_MARKER = re.compile(
    r"\s*(#+|<!--|=+)\s*(BEGIN|END)[ _]+(SOLUTION|HIDDEN[ _]+TEST|MARK[ _]+SCHEME)S?\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Region:
    kind: str  # "SOLUTION", "HIDDEN TEST" or "MARK SCHEME"
    lines: range  # counted from 1 as `ast` does, with both markers
    is_comment: bool = False  # written <!-- like this -->


def regions(source: str) -> list[Region]:
    """Raises ValueError unless the markers pair up, because a slip could publish a solution."""
    found, opened, first = [], None, 0
    for number, line in enumerate(source.split("\n"), start=1):
        if marker := _MARKER.match(line):
            kind = re.sub("[ _]+", " ", marker[3].upper())
            begins = marker[2].upper() == "BEGIN"
            if begins and not opened:
                opened, first = kind, number
            elif not begins and kind == opened:
                found.append(Region(kind, range(first, number + 1), marker[1] == "<!--"))
                opened = None
            else:
                expected = f"END {opened}" if opened else "a BEGIN marker"
                raise ValueError(f"line {number} has {line.strip()!r} before {expected}")
        elif re.search("#.*(BEGIN|END) (SOLUTION|HIDDEN TEST)", line):
            raise ValueError(f"the marker on line {number} must have a line to itself")
    if opened:
        raise ValueError(f"BEGIN {opened} on line {first} has no END marker")
    return found


def replaced(source: str, replacements: dict[Region, list[str]]) -> str:
    lines = source.split("\n")
    for region in sorted(replacements, key=lambda each: -each.lines.start):
        lines[region.lines.start - 1 : region.lines.stop - 1] = replacements[region]
    return "\n".join(lines).strip("\n")
