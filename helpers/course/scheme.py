"""Reads a solution notebook as a marking scheme: given code, answers, and checks with points."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

import click

from helpers.course import code, markers
from helpers.course.cells import Cell, Unreadable, read_cells
from helpers.course.markers import Region
from helpers.exercises import sets

OTHER_COLUMNS = ("student", "total", "possible", "notes")
_AMOUNT = r"(\d+(?:[.,]\d+)?)"
_POINTS_IN_PROSE = re.compile(rf"[(\[]{_AMOUNT} *(?:points?|marks?|pts?)[)\]]", re.IGNORECASE)
_POINTS_IN_COMMENT = re.compile(
    rf"^#+ *(?:points *[:=] *(\S+)|\(?{_AMOUNT} (?:points?|marks?)\)?) *$",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass
class Check:
    """One column of the grades."""

    name: str
    points: float
    answers: list[str]  # the variables that the student must set for it
    cell: int  # the number of its own cell
    answer_cell: int
    source: str = ""  # plain Python, hidden tests included
    lesson: str = ""  # set instead of `source` for one of the course's own questions
    given: dict[str, int] = field(default_factory=dict)  # name: the given cell that last set it


@dataclass
class Scheme:
    path: Path
    cells: list[Cell]
    checks: list[Check] = field(default_factory=list)
    given_cells: list[Cell] = field(default_factory=list)
    # By the number of an answer's cell, its names that later code or a check needs.
    needed: dict[int, set[str]] = field(default_factory=dict)

    @property
    def possible(self) -> float:
        return sum(check.points for check in self.checks)


def is_a_set(cells: list[Cell]) -> bool:
    marked = re.compile(r"^\s*#+\s*(BEGIN|END)[ _]+(SOLUTION|HIDDEN)", re.IGNORECASE | re.MULTILINE)
    return any(
        cell.nbgrader.get("solution") or (cell.kind == "code" and marked.search(cell.source))
        for cell in cells
    )


def solutions_in(cell: Cell) -> list[Region]:
    found = [region for region in markers.regions(cell.source) if region.kind == "SOLUTION"]
    if cell.nbgrader.get("solution") and not found:
        return [Region("SOLUTION", range(1, cell.source.count("\n") + 2))]
    return found


def read_scheme(path: Path) -> Scheme:
    try:
        reader = _Reader(Scheme(path, read_cells(path)))
    except Unreadable as reason:
        raise click.ClickException(f"{path} {reason}.") from None
    if not is_a_set(reader.scheme.cells):
        raise click.ClickException(
            f"{path} has no ### BEGIN SOLUTION marker. Give the solution, not a student's copy."
        )
    for cell in reader.scheme.cells:
        try:
            reader.take(cell)
        except (ValueError, SyntaxError) as error:
            raise click.ClickException(f"{path}, cell {cell.number}: {error}") from None
    if not reader.scheme.checks:
        raise click.ClickException(
            f"{path} has no checks. Under each answer, add a cell that tests it with `assert`."
        )
    return reader.scheme


class _Reader:
    """Goes down the notebook, and keeps track of where each name came from."""

    def __init__(self, scheme: Scheme) -> None:
        self.scheme = scheme
        self.answered: dict[str, int] = {}  # name: the cell whose solution last set it
        self.derived: set[str] = set()  # names computed from an answer
        self.given: dict[str, int] = {}
        self.answer_cell = 0
        self.lessons: dict[str, str] = {}  # variable: the lesson of the ExerciseSet in it
        self.points_announced: float | None = None

    def take(self, cell: Cell) -> None:
        solutions = solutions_in(cell)
        if cell.kind != "code":
            if amounts := _POINTS_IN_PROSE.findall(cell.source):
                self.points_announced = _amount(amounts[-1])
            return
        statements = code.parse(cell.source)
        hidden = [each for each in markers.regions(cell.source) if each.kind == "HIDDEN TEST"]
        if solutions:
            self._answer_cell(cell, statements, solutions, hidden)
        elif self._self_checks(cell, statements):
            pass
        elif hidden or cell.nbgrader.get("grade") or self._tests_an_answer(statements):
            self._check(cell, statements)
        else:
            self.scheme.given_cells.append(cell)
            for statement in statements:
                self._given(statement, cell.number)

    def _answer_cell(
        self, cell: Cell, statements: list[ast.stmt], solutions: list[Region], hidden: list[Region]
    ) -> None:
        self.answer_cell = cell.number
        self.scheme.needed[cell.number] = set()
        for index, statement in enumerate(statements):
            if any(overlaps(statement, region) for region in solutions):
                for name in code.bound([statement]):
                    self.answered[name] = cell.number
                    self.given.pop(name, None)
            elif statement.lineno >= solutions[-1].lines.stop and (
                code.asserts([statement]) or any(overlaps(statement, each) for each in hidden)
            ):
                self._check(cell, statements[index:])
                return
            elif not self._self_checks(cell, [statement]):
                self._given(statement, None)

    def _given(self, statement: ast.stmt, cell_number: int | None) -> None:
        """`cell_number` is None in an answer's cell, which is the student's to rewrite."""
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("ExerciseSet"), [ast.Constant(x)])):
                self.lessons[name] = str(x)
        self._note_needs([statement])
        is_derived = self._reads_an_answer([statement])
        for name in code.bound([statement]):
            self.answered.pop(name, None)
            self.given.pop(name, None)
            (self.derived.add if is_derived else self.derived.discard)(name)
            if cell_number:
                self.given[name] = cell_number

    def _self_checks(self, cell: Cell, statements: list[ast.stmt]) -> bool:
        before = len(self.scheme.checks)
        for variable, name in self_checks(statements):
            if lesson := self.lessons.get(variable):
                question = sets.questions(lesson).get(name)
                if not question or name not in self.answered:
                    raise ValueError(f"{name} must be in set {lesson}, and set by a solution above")
                self.scheme.needed[self.answered[name]].add(name)
                check = Check(name, question.points, [name], cell.number, self.answered[name])
                check.lesson = lesson
                self._add(check)
        return len(self.scheme.checks) > before

    def _check(self, cell: Cell, statements: list[ast.stmt]) -> None:
        if not self.answer_cell:
            raise ValueError("this check comes before any ### BEGIN SOLUTION")
        self._note_needs(statements)
        reads = code.read(statements)
        names = [name for name in self.answered if name in reads]
        answer_cell = max((self.answered[name] for name in names), default=self.answer_cell)
        if not names or reads & self.derived:
            answer_cell = self.answer_cell
            names = list(self.scheme.needed[answer_cell]) or list(self.answered)
        answers = sorted(name for name in names if self.answered.get(name) == answer_cell)
        source = "\n".join(map(ast.unparse, statements))
        stated = _stated_points(cell)
        last = self.scheme.checks[-1] if self.scheme.checks else None
        points = stated if stated is not None else self.points_announced
        if last and last.source and last.answer_cell == answer_cell and points is None:
            last.source += f"\n{source}"
            last.answers = sorted({*last.answers, *answers})
            last.given = self.given | last.given
        else:
            name = str(cell.nbgrader.get("grade_id") or "_".join(answers) or "question")
            points = 1 if points is None else points
            given = dict(self.given)
            self._add(Check(name, points, answers, cell.number, answer_cell, source, "", given))
        for name in code.bound(statements):
            self.given.pop(name, None)

    def _add(self, check: Check) -> None:
        taken = {*OTHER_COLUMNS, *(other.name for other in self.scheme.checks)}
        stem, copy = check.name, 1
        while check.name in taken:
            copy += 1
            check.name = f"{stem}_{copy}"
        self.scheme.checks.append(check)
        self.points_announced = None

    def _note_needs(self, statements: list[ast.stmt]) -> None:
        for name in code.read(statements) & self.answered.keys():
            self.scheme.needed[self.answered[name]].add(name)

    def _reads_an_answer(self, statements: list[ast.stmt]) -> bool:
        return bool(code.read(statements) & {*self.answered, *self.derived})

    def _tests_an_answer(self, statements: list[ast.stmt]) -> bool:
        return code.asserts(statements) and self._reads_an_answer(statements)


def self_checks(statements: list[ast.stmt]) -> list[tuple[str, str]]:
    """The variable and the name in each `variable.check("name", ...)`."""
    found = []
    for statement in statements:
        match statement:
            case ast.Expr(
                ast.Call(ast.Attribute(ast.Name(variable), "check"), [ast.Constant(str(name)), *_])
            ):
                found.append((variable, name))
    return found


def overlaps(statement: ast.stmt, region: Region) -> bool:
    last = statement.end_lineno or statement.lineno
    return statement.lineno < region.lines.stop and last >= region.lines.start


def _stated_points(cell: Cell) -> float | None:
    if cell.nbgrader.get("grade") and "points" in cell.nbgrader:
        return _amount(str(cell.nbgrader["points"]))
    comment = _POINTS_IN_COMMENT.search(cell.source)
    return _amount(comment[1] or comment[2]) if comment else None


def _amount(text: str) -> float:
    if not re.fullmatch(_AMOUNT, text):
        raise ValueError(f"points must be a number from 0 up, but got {text!r}")
    return float(text.replace(",", "."))
