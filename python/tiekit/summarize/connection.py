"""The small subgraph that best shows how two people are connected."""

from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import paths as path_kernels
from tiekit._core import summarize as kernels
from tiekit.base import checks
from tiekit.base.result import Result, brief
from tiekit.base.run import Run
from tiekit.base.types import Floats, Label, Nodes, Progress, Weight
from tiekit.graph import Graph, gate

# Each sweep cuts the error by 1 + sink or more, so a weaker sink starts from conjugate gradients.
SWEEPS_SUFFICE_FROM = 0.25


class Connection(Result):
    """A connection subgraph.

    Attributes
    ----------
    graph : Graph
        Induced by the two ends and the nodes added.
    paths : list of lists
        The labels along each path, in the order added.
    delivered : numpy.ndarray
        The current that each of those paths delivers.
    captured, total, share : float
        The current that all paths within `graph` deliver, all that enters the target, and their
        ratio.
    voltages, currents : numpy.ndarray
        For the nodes and edges of the whole graph. A current runs from an edge's first end to its
        second, or is negative.
    """

    graph: Graph
    paths: list[list[Any]]
    delivered: Floats
    captured: float
    total: float
    share: float
    voltages: Floats
    currents: Floats


def connection_subgraph(
    g: Graph,
    source: Label,
    target: Label,
    budget: int = 20,
    *,
    sink: float = 1.0,
    weight: Weight = ...,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Connection:
    """Return the few nodes that carry most of the current between two people [1]_.

    Ties are wires, and every node also leaks to the ground, which counts against hubs and long
    paths. Paths are added greedily, by the current they deliver for each new node: one sparse
    solve, then O(budget m) a path. A directed graph is taken in its symmetric form.

    Parameters
    ----------
    g : Graph
    source, target : label
    budget : int
        The most nodes to add to those two.
    sink : float
        A node's conductance to the ground, as a multiple of that of its ties.
    weight : str or array, optional
        Conductances; by default the column "weight" if there is one.
    max_nodes : int, optional
        For a huge graph: work on only this many nodes, found best-first from both ends.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Connection
        With just the two ends, if no path fits the budget.

    References
    ----------
    .. [1] C. Faloutsos, K. S. McCurley and A. Tomkins, "Fast discovery of connection subgraphs",
       KDD 2004.

    Examples
    --------
    >>> g = tk.datasets.florentine_families()
    >>> tk.summarize.connection_subgraph(g, "Medici", "Strozzi", 1).paths
    [['Medici', 'Ridolfi', 'Strozzi']]
    """
    wires = _without_zeros(gate.strength_csr(g, weight, symmetric=True, loops=False))
    ends = gate.position(g, source), gate.position(g, target)
    if ends[0] == ends[1]:
        raise ValueError(f"source and target must differ, and both are {brief(source)}")
    sink = checks.real("sink", sink, 0, 1e6)
    run = Run(threads, progress, "connection subgraph")
    component = graph_kernels.weak_components(wires, run)
    nodes = np.flatnonzero(np.isin(component, component[list(ends)])).astype(np.int32)
    if max_nodes is not None:
        count = min(checks.integer("max_nodes", max_nodes, 2), g.num_nodes)
        nodes = np.union1d(kernels.candidate_nodes(wires, *ends, count, run), ends).astype(np.int32)
    if len(nodes) < g.num_nodes:
        wires = graph_kernels.induced(wires, nodes, run)
    s, t = nodes.searchsorted(ends).tolist()
    budget = min(checks.integer("budget", budget), len(nodes) - 2)
    checks.fits_in_memory(8 * len(nodes) * budget, f"a budget of {budget:,}", "lower it")
    start = np.zeros(len(nodes)) if sink >= SWEEPS_SUFFICE_FROM else _solved(wires, s, t, sink)
    voltage = kernels.settle_voltages(wires, s, t, sink, start, run)
    steps, stops, delivered, captured, total = kernels.connecting_paths(
        wires, s, t, sink, voltage, budget, run
    )
    if total == 0 and 0 < len(path_kernels.shortest_path(wires, s, t, run)) <= budget + 2:
        raise ValueError(f"no current is left between ends so far apart; lower sink={sink}")
    voltages = np.zeros(g.num_nodes)
    voltages[nodes] = voltage
    return Connection(
        graph=g.subgraph(g.labels[np.append(nodes[steps], ends)]),
        paths=[g.labels[path].tolist() for path in np.split(nodes[steps], stops)[:-1]],
        delivered=delivered,
        captured=captured,
        total=total,
        share=min(captured / total, 1.0) if total else 0.0,
        voltages=voltages,
        currents=_currents(g, weight, voltages, nodes),
    )


def _without_zeros(csr: Csr) -> Csr:
    if csr.values.all():
        return csr
    ends = graph_kernels.arc_ends(csr, Run())
    keep = (csr.values > 0) & (ends[:, 0] < ends[:, 1])
    return graph_kernels.build_csr(
        csr.num_nodes, ends[keep], csr.values[keep], False, Combine.SUM, Run()
    )


def _solved(wires: Csr, s: int, t: int, sink: float) -> Floats:
    import scipy.sparse
    from scipy.sparse import linalg

    a = gate.as_scipy(wires)
    conductance = (1 + sink) * a.sum(axis=1)
    scale = np.divide(1, np.sqrt(conductance), np.zeros(len(conductance)), where=conductance > 0)
    scale[[s, t]] = 0
    scaling = scipy.sparse.diags_array(scale)
    system = scipy.sparse.eye_array(len(scale)) - scaling @ a @ scaling
    solution, _ = linalg.cg(system, scale * a[[s]].toarray()[0], rtol=1e-14, atol=0)
    # The sweeps that follow check this start, and finish it.
    return np.asarray(np.clip(scale * solution, 0, 1))


def _currents(g: Graph, weight: Weight, voltages: Floats, nodes: Nodes) -> Floats:
    given = gate.chosen_weight(g, weight)
    u, v = g.edges.T
    if given is not None:
        conductance = gate.edge_values(g, given, gate.STRENGTH)
    elif g.directed:
        # Without weights, a mutual pair is one wire.
        conductance = 1 / (
            1 + (graph_kernels.find_arcs(gate.as_csr(g), g.edges[:, ::-1], Run()) >= 0)
        )
    else:
        conductance = np.ones(g.num_edges)
    used = np.zeros(g.num_nodes, dtype=bool)
    used[nodes] = True
    return np.asarray(conductance * (voltages[u] - voltages[v]) * (used[u] & used[v]))
