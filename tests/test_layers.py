"""Imports point down the layers, and never from one model to another."""

import ast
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


def test_only_the_engine_touches_numba():
    for layer in LAYERS[:-1]:
        assert not offenders(f"{layer}/**/*.py", lambda name: name[0] in ("numba", "llvmlite"))


def test_there_is_no_other_package():
    packages = {path.parent.name for path in ROOT.glob("*/__init__.py")}
    assert packages - {"benchmarks"} == set(LAYERS)


def test_the_benchmarks_and_the_tests_do_not_import_each_other_in_a_circle():
    """The tests use the baselines, so those must stand alone."""
    is_beyond = lambda name: name[0] == "benchmarks" and name[1] != "baselines"  # noqa: E731
    assert not offenders("tests/**/*.py", is_beyond)
    assert not offenders("benchmarks/baselines/*.py", lambda name: name[0] == "tests")
