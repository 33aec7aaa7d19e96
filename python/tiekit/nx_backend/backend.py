"""What NetworkX calls: one attribute for each served function, and the conversion hooks."""

from typing import Any

import networkx as nx

# Importing the adapters registers them.
from tiekit.nx_backend import (  # noqa: F401
    betweenness,
    centrality,
    cohesion,
    communities,
    components,
    cuts,
    distances,
    flows,
    links,
    local,
    mixing,
    paths,
)
from tiekit.nx_backend.registry import ADAPTERS
from tiekit.nx_backend.snapshot import Transient

_CLASSES = (nx.MultiDiGraph, nx.MultiGraph, nx.DiGraph, nx.Graph)
_ACCESSORS = ("__getitem__", "__iter__", "adj", "adjacency", "degree", "edges", "neighbors")
_IS_SUPPORTED = tuple(map(int, nx.__version__.split(".")[:2])) >= (3, 6)
# NetworkX's tests that expect the very groups which its own random stream or tie order gives.
_OTHER_ANSWERS = {
    "test_louvain.py": {
        "test_directed_partition",
        "test_karate_club_partition",
        "test_max_level",
        "test_none_weight_param",
        "test_undirected_selfloops",
    },
    "test_modularity_max.py": {"test_cutoff_parameter"},
}

globals().update({name: adapter.run for name, adapter in ADAPTERS.items()})


class Handle(Transient):
    """The backend's graph. Adapters read from the original just what they need."""

    __networkx_backend__ = "tiekit"

    def __init__(self, source: Any) -> None:
        self.source = source
        self.is_directed = source.is_directed
        self.is_multigraph = source.is_multigraph


def convert_from_nx(graph: Any, **wanted_attributes: Any) -> Handle:
    """Return a graph through which every attribute can be read."""
    return Handle(graph)


def convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    """Return a handle's graph, and anything else as it is."""
    return result.source if isinstance(result, Handle) else result


def _graph_of(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return args[0] if args else kwargs.get("G", kwargs.get("flowG"))


def can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """Decline a graph whose class shows other edges than its dictionaries hold."""
    if not _IS_SUPPORTED:
        return "tiekit gives the results of NetworkX 3.6 and later"
    kind = type(_graph_of(args, kwargs))
    if kind in _CLASSES:
        return True
    for base in _CLASSES:
        if issubclass(kind, base) and all(getattr(kind, a) is getattr(base, a) for a in _ACCESSORS):
            return True
    return f"{kind.__name__} has its own way to list edges"


def should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """Decline an automatic call that NetworkX would finish sooner."""
    _, pays, places = ADAPTERS[name]

    def argument(name: str) -> Any:
        at = places.get(name, len(args))
        return args[at] if at < len(args) else kwargs.get(name)

    return pays(_graph_of(args, kwargs), argument) or "NetworkX is faster at this call"


def on_start_tests(items: list[Any]) -> None:
    """Mark the expected failures in NetworkX's own test suite."""
    import pytest

    for item in items:
        if item.name in _OTHER_ANSWERS.get(item.path.name, ()):
            item.add_marker(pytest.mark.xfail(reason="tiekit has its own draws and tie order"))
