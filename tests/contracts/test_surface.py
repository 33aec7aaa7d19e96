"""The package as users meet it: docstrings, stubs, and the cost of importing."""

import ast
import doctest
import importlib
import inspect
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import tiekit as tk
from support.contract import EXPORTS, FUNCTIONS, PARAMETERS

STUBS = sorted((Path(tk.__file__).parent / "_core").glob("*.pyi"))


@pytest.mark.parametrize("name", EXPORTS)
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    for example in doctest.DocTestFinder().find(
        EXPORTS[name], name, module=False, globs={"tk": tk, "np": np}
    ):
        runner.run(example)
    assert EXPORTS[name].__doc__
    assert runner.failures == 0
    assert runner.tries > 0 or name not in FUNCTIONS or "client" in PARAMETERS[name]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_parameter_is_documented(name):
    text = FUNCTIONS[name].__doc__
    assert [p for p in PARAMETERS[name] if p not in text] == []


@pytest.mark.parametrize("stub", STUBS, ids=lambda path: path.stem)
def test_stubs_match_the_binary(stub):
    module = importlib.import_module(f"tiekit._core.{stub.stem}".removesuffix(".__init__"))
    declared = {
        node.name: node
        for node in ast.parse(stub.read_text()).body
        if isinstance(node, ast.FunctionDef | ast.ClassDef)
        and "type_check_only" not in map(ast.unparse, node.decorator_list)
    }
    members = {name: value for name, value in vars(module).items() if not name.startswith("_")}
    built = {name: value for name, value in members.items() if not inspect.ismodule(value)}
    assert declared.keys() == built.keys()
    assert members.keys() - built.keys() <= {path.stem for path in STUBS}
    for name, node in declared.items():
        if isinstance(node, ast.FunctionDef):
            # pybind11 puts the signature in the docstring, naming its parameters arg0, arg1, ...
            signature = built[name].__doc__.splitlines()[0]
            assert len(node.args.posonlyargs) == sum(f"arg{i}:" in signature for i in range(40))
        else:
            methods = {item.name for item in node.body if isinstance(item, ast.FunctionDef)}
            assert methods <= set(dir(built[name]))


def test_importing_loads_nothing_heavy():
    code = "import sys, tiekit as tk; tk.__all__; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"scipy", "pandas", "pyarrow", "rich", "typer", "sklearn", "matplotlib", "networkx"}
    assert heavy.isdisjoint(loaded)
