"""How the contract suite finds tiekit's functions and calls them."""

import dataclasses
import functools
import importlib.util
import inspect
from collections.abc import Callable
from pathlib import Path

import numpy as np

import tiekit as tk


@dataclasses.dataclass
class Case:
    """What the suite cannot guess about a function. See tests/contracts/cases."""

    #: g -> keyword arguments, over those guessed from the parameter names.
    arguments: Callable = lambda g: {}
    #: g -> the graph to call it on, for a function that needs a column, times or two modes.
    prepare: Callable = lambda g: g
    #: The sample graphs for which the documented answer is a ValueError.
    refuses: tuple = ()
    #: Nodes and rows of the graph on which thread counts are compared. It should be large enough
    #: for the kernel to split its work.
    size: tuple = (4000, 40_000)
    #: False where SciPy or scikit-learn does a step, which repeats only up to rounding.
    same_bits: bool = True


# Strongly connected as arcs, with triangles and without symmetry.
TIES = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3), (5, 6), (6, 0), (6, 7), (7, 5)]
SAMPLES = {
    "empty": tk.Graph.from_edges([]),
    "one node": tk.Graph.from_edges([], num_nodes=1),
    "edgeless": tk.Graph.from_edges([], num_nodes=4),
    "connected": tk.Graph.from_edges(TIES),
    "disconnected": tk.Graph.from_edges([*TIES, (9, 10)], num_nodes=11),
    "self-loops": tk.Graph.from_edges([*TIES, (0, 0), (4, 4), (0, 1)]),
    "directed": tk.Graph.from_edges([*TIES, (1, 0), (4, 4)], directed=True),
}
GUESSES = {
    "source": lambda g: g.labels[0],
    "target": lambda g: g.labels[-1],
    "nodes": lambda g: g.labels[:2],
    "seeds": lambda g: g.labels[:2],
    "pairs": lambda g: list(zip(g.labels[:3], g.labels[::-1], strict=False)),
    "membership": lambda g: np.arange(g.num_nodes) % 2,
    "k": lambda g: min(2, g.num_nodes),
}
NAMES_A_NODE = ("source", "target")


def _exports():
    for name in tk.__all__:
        value = getattr(tk, name)
        if inspect.ismodule(value):
            yield from ((f"{name}.{inner}", getattr(value, inner)) for inner in value.__all__)
        else:
            yield name, value


@functools.cache
def cases():
    found = {}
    for path in sorted((Path(__file__).parents[1] / "contracts" / "cases").glob("*.py")):
        spec = importlib.util.spec_from_file_location(f"cases_{path.stem}", path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        found |= module.CASES
    return found


EXPORTS = dict(_exports())
FUNCTIONS = {name: value for name, value in EXPORTS.items() if inspect.isfunction(value)}
PARAMETERS = {name: inspect.signature(f).parameters for name, f in FUNCTIONS.items()}
# Writers and cluster calls have tests of their own.
ON_GRAPHS = [
    name
    for name, parameters in PARAMETERS.items()
    if next(iter(parameters), "") == "g" and parameters.keys().isdisjoint({"path", "client"})
]


def taking(parameter):
    return [name for name in ON_GRAPHS if parameter in PARAMETERS[name]]


def case_of(name):
    return cases().get(name, Case())


def usable_sample(name):
    return SAMPLES["directed" if "connected" in case_of(name).refuses else "connected"]


def arguments_for(name, g):
    given = case_of(name).arguments(g)
    for parameter, about in list(PARAMETERS[name].items())[1:]:
        required = about.default is about.empty and about.kind is not about.VAR_KEYWORD
        if required and parameter not in given:
            assert parameter in GUESSES, f"add a Case that gives {name} its {parameter!r}"
            given[parameter] = GUESSES[parameter](g)
    return ({"seed": 7} if "seed" in PARAMETERS[name] else {}) | given


def call(name, g, **overrides):
    g = case_of(name).prepare(g)
    result = FUNCTIONS[name](g, **(arguments_for(name, g) | overrides))
    return list(result) if hasattr(result, "__next__") else result


def marks(ax):
    """The points, lines and cells of a plot."""
    points = [np.asarray(c.get_offsets()) for c in ax.collections]
    cells = [np.asarray(image.get_array()) for image in ax.images]
    return [points, [line.get_xydata() for line in ax.lines], cells]


def flatten(result):
    """Every plain value inside a result, in a fixed order."""
    if isinstance(result, tk.Graph):
        return flatten([result.labels, result.edges, list(result.edge_data.values())])
    if hasattr(result, "savefig"):
        return flatten([marks(ax) for ax in result.axes])
    if dataclasses.is_dataclass(result):
        fields = [f.name for f in dataclasses.fields(result) if f.name != "graph"]
        return flatten([getattr(result, name) for name in fields])
    if hasattr(result, "tocoo"):
        return flatten([*result.tocoo().coords, result.tocoo().data])
    if isinstance(result, np.ndarray) and result.dtype != object:
        return result.ravel().tolist()
    if isinstance(result, dict):
        return flatten(list(result.items()))
    if isinstance(result, list | tuple | np.ndarray):
        return [value for item in result for value in flatten(item)]
    return [result.item() if isinstance(result, np.generic) else result]
