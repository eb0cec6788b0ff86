"""Reads a cell's code without running it: which names it binds, and which it reads."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator

from IPython.core.inputtransformer2 import TransformerManager

Function = ast.FunctionDef | ast.AsyncFunctionDef
_OWN_SCOPE = Function | ast.ClassDef | ast.Lambda | ast.comprehension
_MAGICS_THAT_RUN_CODE = ("%%time", "%%capture", "%%prun")


def parse(source: str) -> list[ast.stmt]:
    """The statements of a cell, which may use IPython's syntax. Raises SyntaxError."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(python(source)).body
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(str(error)) from None


def python(source: str) -> str:
    """The cell as plain Python, line for line."""
    lines = source.split("\n")
    blank = next((index for index, line in enumerate(lines) if line.strip()), 0)
    if lines[blank].split(" ")[0] in _MAGICS_THAT_RUN_CODE:
        return "\n" * (blank + 1) + python("\n".join(lines[blank + 1 :]))
    plain: str = TransformerManager().transform_cell(re.sub("(?m)^%time +", "", source))
    return "\n" * blank + plain


def at_top_level(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all within it, short of the bodies of functions and classes."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if not isinstance(node, _OWN_SCOPE):
            waiting += reversed(list(ast.iter_child_nodes(node)))


def bound(statements: Iterable[ast.AST]) -> list[str]:
    """The global names that are assigned, defined, imported or assigned into, in order."""
    names = []
    for node in (inner for statement in statements for inner in at_top_level(statement)):
        if isinstance(node, Function | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.alias):
            names.append((node.asname or node.name).partition(".")[0])
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            while isinstance(node, ast.Subscript | ast.Attribute):
                node = node.value
            if isinstance(node, ast.Name):
                names.append(node.id)
    return list(dict.fromkeys(names))


def read(statements: Iterable[ast.stmt]) -> set[str]:
    """The names that the statements need from earlier code."""
    needed: set[str] = set()
    own: set[str] = set()
    for statement in statements:
        # In `x = f(x)` the old x is needed. In `for x in xs: f(x)` it is not.
        part = statement.value if isinstance(statement, ast.Assign) else statement
        nodes = list(ast.walk(part))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        local |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        needed |= {name.id for name in names} - local - own
        own.update(bound([statement]))
    return needed


def asserts(statements: Iterable[ast.stmt]) -> bool:
    """Whether they use `assert`, or call something like `np.testing.assert_allclose`."""
    return any(
        isinstance(node, ast.Assert)
        or (isinstance(node, ast.Call) and "assert" in ast.unparse(node.func).split(".")[-1])
        for statement in statements
        for node in at_top_level(statement)
    )


def texts(statements: Iterable[ast.stmt]) -> set[str]:
    return {
        node.value
        for statement in statements
        for node in ast.walk(statement)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
