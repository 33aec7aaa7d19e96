"""Figures from the distances between all pairs."""

from collections.abc import Callable
from typing import Any

import networkx as nx

from tiekit import paths
from tiekit.base.run import Run
from tiekit.graph import gate
from tiekit.nx_backend.components import count_components
from tiekit.nx_backend.registry import HEAVY, MisuseError, from_size, serves, unless_in_pieces
from tiekit.nx_backend.snapshot import Snapshot, decline_if
from tiekit.paths.sums import distance_sums

_METHODS = ("unweighted", "dijkstra", "bellman-ford", "floyd-warshall", "floyd-warshall-numpy")


def _connected(g: Snapshot) -> str:
    return "strongly connected" if g.directed else "connected"


def _infinite(g: Snapshot) -> Exception:
    kind = "digraph" if g.directed else "graph"
    message = f"Found infinite path length because the {kind} is not {_connected(g)}"
    error: Exception = nx.NetworkXError(message)
    return error


@serves(unless_in_pieces(HEAVY))
def average_shortest_path_length(g: Snapshot, weight: Any, method: Any) -> Any:
    if method is not None and method not in _METHODS:
        raise MisuseError(f"method not supported: {method}")
    if not g.n:
        raise nx.NetworkXPointlessConcept(
            "the null graph has no paths, thus there is no average shortest path length"
        )
    if g.n == 1:
        return 0
    if count_components(g, strong=True) > 1:
        raise nx.NetworkXError(f"Graph is not {_connected(g)}.")
    lengths = None if method == "unweighted" else g.lengths(weight).array
    return paths.mean_distance(g.graph, distance=lengths)


@serves(HEAVY)
def global_efficiency(g: Snapshot) -> Any:
    return paths.efficiency(g.graph) if g.n > 1 else 0


@serves(unless_in_pieces(from_size(150, unless=("v", "sp"))))
def eccentricity(g: Snapshot, v: Any, sp: Any, weight: Any) -> Any:
    decline_if(sp is not None, "distances computed beforehand")
    values, nodes = g.lengths(weight), g.chosen(v)
    if v is None and count_components(g, strong=True) > 1:
        raise _infinite(g)
    if v is None and values.whole:
        farthest = paths.eccentricity(g.graph, distance=values.array)
    else:
        csr = gate.length_csr(g.graph, values.array)
        sums = distance_sums(csr, nodes, Run(None, None, "eccentricity"))
        if (sums.reached < g.n - 1).any():
            raise _infinite(g)
        farthest = sums.farthest
    found = dict(zip(g.names(nodes), values.plain(farthest), strict=True))
    return found[v] if v in g.source else found


def _serve_extreme(measure: Callable[..., Any], best: Callable[..., Any], *, nodes: bool) -> None:
    @serves(unless_in_pieces(from_size(300, unless=("e",))), name=measure.__name__)
    def extreme(g: Snapshot, e: Any, usebounds: Any, weight: Any) -> Any:
        decline_if(e is not None, "eccentricities computed beforehand")
        decline_if(not g.n, "the null graph here")
        values = g.lengths(weight)
        if count_components(g, strong=True) > 1:
            if usebounds is True and not g.directed:
                raise nx.NetworkXError("Cannot compute metric because graph is not connected.")
            raise _infinite(g)
        if values.whole:
            found = measure(g.graph, distance=values.array)
            return g.names(found) if nodes else int(found)
        # Callers compare these with the eccentricities for equality, so the rounding must match.
        each = eccentricity(g, None, None, weight)
        value = best(each.values())
        return [node for node in each if each[node] == value] if nodes else value


_serve_extreme(paths.diameter, max, nodes=False)
_serve_extreme(paths.radius, min, nodes=False)
_serve_extreme(paths.center, min, nodes=True)
_serve_extreme(paths.periphery, max, nodes=True)
