"""The package's shape: its dependencies, its imports and its public names."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

import helpers

ROOT = Path(__file__).parents[1]
ON_CONDA_FORGE = {"python-isal": "isal", "matplotlib-base": "matplotlib"}
# Each part may import those before it.
LAYERS = [
    "stats",
    "experiments",
    "splits",
    "learners",
    "plots",
    "exercises",
    "report",
    "widgets",
    "course",
]


def test_the_conda_environment_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    *listed, pip, from_pip = yaml.safe_load((ROOT / "environment.yml").read_bytes())["dependencies"]
    renamed = [re.sub(r"^[\w-]+", lambda m: ON_CONDA_FORGE.get(m[0], m[0]), x) for x in listed]
    assert renamed == [f"python{project['requires-python']}", *project["dependencies"]]
    assert (pip, from_pip) == ("pip", {"pip": ["-e ."]})


def test_importing_helpers_loads_nothing_heavy():
    code = "import helpers, sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code]).decode().split())
    assert "helpers" in loaded
    assert not loaded & {"matplotlib", "ipywidgets", "pandas", "sklearn"}


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    files = [*ROOT.glob(f"helpers/{layer}/**/*.py"), *ROOT.glob(f"helpers/{layer}.py")]
    imported = {
        f"{node.module}.{alias.name}".split(".")[1]
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "helpers"
        for alias in node.names
    }
    assert files
    assert imported.isdisjoint(LAYERS[LAYERS.index(layer) + 1 :])


def test_the_reference_lists_every_public_name():
    from helpers import plots, widgets

    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    names = [*helpers.__all__, *plots.__all__, *widgets.__all__]
    assert [name for name in names if not re.search(rf"`{name}[(`]", reference)] == []
