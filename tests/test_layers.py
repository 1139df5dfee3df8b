"""Imports point down the layers, and never from one model to another."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["dashboard", "experiments", "models", "agents", "rules", "networks", "files", "engine"]
MODELS = {path.parent.name for path in ROOT.glob("models/*/__init__.py")}


def imports_of(path):
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            module = node.module.split(".") if node.module else []
            yield from ([*base, *module, alias.name] for alias in node.names)


def offenders(pattern, is_wrong):
    paths = list(ROOT.glob(pattern))
    assert paths
    return [(path.name, name) for path in paths for name in imports_of(path) if is_wrong(name)]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_down(layer):
    above = [*LAYERS[: LAYERS.index(layer)], "benchmarks", "tests", "examples"]
    assert not offenders(f"{layer}/**/*.py", lambda name: name[0] in above)


@pytest.mark.parametrize("model", sorted(MODELS))
def test_no_model_imports_another(model):
    others = [["models", other] for other in MODELS - {model}]
    assert not offenders(f"models/{model}/*.py", lambda name: name[:2] in others)


def test_the_rules_use_no_mesa_and_no_files():
    banned = ("mesa", "pandas", "pathlib", "os", "io")
    assert not offenders("rules/*.py", lambda name: name[0] in banned or "files" in name)


def test_the_reference_versions_share_no_code_with_us():
    assert not offenders("benchmarks/baselines/*.py", lambda name: name[0] in LAYERS)


def test_a_stock_run_needs_neither_mesa_nor_networkx():
    script = """
import sys
from models.catalog import catalog
for info in catalog().values():
    info.simulation(info.parameters.parse({}), 1).run(3)
print(sorted({"mesa", "networkx", "agents"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "[]\n"
