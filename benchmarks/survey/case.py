"""How the survey finds the public functions, and what it knows of each."""

import functools
import gc
import importlib
import inspect
import pkgutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

import tiekit as tk
from benchmarks.survey import cases
from tiekit.cli.app import COMMANDS

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))
from support import contract


@dataclass(frozen=True)
class Case:
    """A function on a graph needs none if it is linear, given the contract tests' arguments."""

    #: g -> a call without arguments, whose input is g or in proportion to it. Only that call is
    #: timed, and what it streams is consumed. Files go in the current folder, which is temporary.
    make: Callable | None = None
    #: The stated cost, as a power of n + m where degrees are bounded. 0 for a call whose input
    #: cannot grow, or whose cost is exponential: that is timed on the karate club alone.
    power: float = 1
    #: Where the stated cost comes to another power on a shape, as in {"star": 2} for the sum of
    #: squared degrees, or {"dense": 1.5} for m^1.5.
    on: dict[str, float] = field(default_factory=dict)
    #: g -> an input too dear to make for each case on the longest path. There it is made once for
    #: a run of cases, and given to `make` as `shared`.
    shared: Callable | None = None
    #: Whether Ctrl-C waits for another library or Python's collector: that is shown, but no fault.
    foreign: bool = False


def with_contract_arguments(name, g):
    g = contract.case_of(name).prepare(g)
    return functools.partial(contract.FUNCTIONS[name], g, **contract.arguments_for(name, g))


def public_names():
    """The exported functions, the methods of Graph and Partition, and the commands."""
    yield from (f"tiekit {command.__name__}" for command in COMMANDS)
    yield from contract.FUNCTIONS
    for owner in (tk.Graph, tk.Partition):
        for name, _ in inspect.getmembers(owner, inspect.isroutine):
            if not name.startswith("_"):
                yield f"{owner.__name__}.{name}"


@functools.cache
def all_cases():
    """By name. A further case of one function has a note after the name, as in "read (gml)"."""
    found = {name: Case() for name in contract.ON_GRAPHS}
    for module in pkgutil.iter_modules(cases.__path__):
        found |= importlib.import_module(f"{cases.__name__}.{module.name}").CASES
    return {
        name: replace(case, make=case.make or functools.partial(with_contract_arguments, name))
        for name, case in found.items()
    }


_held = {}


def with_shared_input(case, g):
    """Make it in this process, for its forks. That of earlier cases is let go."""
    if _held and case.shared not in _held:
        _held.clear()
        gc.unfreeze()
        gc.collect()
    if case.shared is None:
        return case
    if not _held:
        # A collector that went over it would make each fork copy every page.
        gc.disable()
        _held[case.shared] = case.shared(g)
        gc.freeze()
        gc.enable()
    return replace(case, make=functools.partial(case.make, shared=_held[case.shared]))


def without_a_case():
    covered = {name.partition(" (")[0] for name in all_cases()}
    return [name for name in public_names() if name not in covered]
