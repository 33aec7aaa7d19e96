"""Each layer uses only those before it."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# One order serves both languages: a C++ domain has the name of its Python package.
LAYERS = [
    "core",
    "traversal",
    "linalg",
    "_core",
    "base",
    "graph",
    "datasets",
    "io",
    "paths",
    "structure",
    "centrality",
    "overview",
    "community",
    "generate",
    "links",
    "features",
    "classify",
    "entities",
    "patterns",
    "recommend",
    "extract",
    "spread",
    "trust",
    "search",
    "models",
    "summarize",
    "layout",
    "capi",
    "nx_backend",
    "distributed",
    "plot",
    "report",
    "cli",
    "bindings",
]
# Graph's from_ and to_ methods reach the converters, on first use.
LAZY_EXCEPTIONS = {("graph", "io")}


def layers_in(folder):
    found = (path for path in (ROOT / folder).iterdir() if path.is_dir())
    return sorted(path.name for path in found if path.name not in ("__pycache__", "include"))


def python_uses(path):
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, layer, *_ = f"{prefix}{alias.name}.".split(".")
                if package == "tiekit" and layer in LAYERS:
                    yield layer, node not in tree.body


@pytest.mark.parametrize("layer", layers_in("python/tiekit"))
def test_python(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    assert [
        f"{path.name} uses {used}"
        for path in (ROOT / "python/tiekit" / layer).rglob("*.py")
        for used, lazy in python_uses(path)
        if used not in allowed and not (lazy and (layer, used) in LAZY_EXCEPTIONS)
    ] == []


@pytest.mark.parametrize("layer", layers_in("cpp"))
def test_cpp(layer):
    text = "".join(path.read_text("utf-8") for path in (ROOT / "cpp" / layer).iterdir())
    assert set(re.findall(r'#include "(\w+)/', text)) <= set(LAYERS[: LAYERS.index(layer) + 1])
    assert layer == "bindings" or not re.search(r"#include <(pybind11|Python)", text)
