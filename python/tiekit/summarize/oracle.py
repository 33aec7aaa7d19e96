"""Approximate distances in constant time, through medians."""

import dataclasses
import itertools
import math
from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import paths as path_kernels
from tiekit._core import summarize as kernels
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Array, Distance, Floats, Label, Nodes, Progress
from tiekit.extract.pairs import distinct_pairs, pair_graph
from tiekit.graph import Graph, gate
from tiekit.graph.ranking import largest

LENGTH = "distance"


class _Index(Result):
    """One division into clusters, with the distances between their medians.

    Those are in `table`, by `slot`, or are estimated by the index `above`. A median that is alone
    in its component has the last slot, whose distances are infinite.
    """

    graph: Graph
    distance: Distance
    medians: Nodes
    cluster: Nodes
    radius: Floats
    parent: Nodes
    clusters: Graph
    slot: Nodes
    table: Floats | None
    above: "_Index | None"

    def estimates(self, u: Array, v: Array) -> Floats:
        a, b = self.cluster[u], self.cluster[v]
        if self.above is not None:
            between = self.above.estimates(a, b)
        else:
            assert self.table is not None
            between = np.where(a == b, 0, self.table[self.slot[a], self.slot[b]])
        return np.where(u == v, 0.0, self.radius[u] + self.radius[v] + between)

    def walk(self, u: int, v: int) -> list[int]:
        if u == v:
            return [u]
        a, b = int(self.cluster[u]), int(self.cluster[v])
        stops = self.medians[[a, b] if self.above is None else self.above.walk(a, b)].tolist()
        csr = gate.length_csr(self.graph, self.distance, symmetric=True)
        nodes = self._to_median(u)
        for here, there in itertools.pairwise(stops):
            nodes += path_kernels.shortest_path(csr, here, there, Run()).tolist()[1:]
        return nodes + self._to_median(v)[-2::-1]

    def _to_median(self, v: int) -> list[int]:
        nodes = [v]
        while (v := int(self.parent[v])) >= 0:
            nodes.append(v)
        return nodes


class DistanceOracle(Result):
    """An index that estimates distances from above. With repeats, the fields describe the first.

    Attributes
    ----------
    graph : Graph
    medians : numpy.ndarray
        Their labels.
    median_of, radius : numpy.ndarray
        Each node's nearest median, and its distance to it.
    cost : float
        The sum of the radii.
    clusters : Graph
        The medians, joined where their clusters touch, with the edge column "distance".
    """

    graph: Graph
    medians: Array
    median_of: Array
    radius: Floats
    cost: float
    clusters: Graph
    indexes: tuple[_Index, ...] = dataclasses.field(repr=False)

    def distance(self, source: Label, target: Label) -> float:
        """Return the estimate for one pair; infinite if no path joins them."""
        return float(self.distances([(source, target)])[0])

    def distances(self, pairs: Any) -> Floats:
        """Return the estimate for each of some pairs of labels."""
        u, v = gate.pair_positions(self.graph, pairs).reshape(-1, 2).T
        return np.asarray(np.min([index.estimates(u, v) for index in self.indexes], axis=0))

    def walk(self, source: Label, target: Label) -> list[Any]:
        """Return the labels along a walk of the estimated length; empty if there is none."""
        u, v = gate.pair_positions(self.graph, [(source, target)]).T
        best = min(self.indexes, key=lambda index: float(index.estimates(u, v)[0]))
        joined = math.isfinite(best.estimates(u, v)[0])
        labels: list[Any] = self.graph.labels[
            best.walk(u.item(), v.item()) if joined else []
        ].tolist()
        return labels


def distance_oracle(
    g: Graph,
    k: int | None = None,
    *,
    distance: Distance = None,
    start: str | None = None,
    refine: int = 0,
    levels: int = 1,
    repeats: int = 1,
    ignore_direction: bool = False,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> DistanceOracle:
    """Build an index that estimates any distance in O(1), after Wu, Garland and Han.

    An estimate goes from one node to its median, on to the other's median and to the other. With
    one level it is too long by at most twice the two radii: good where paths pass through hubs, and
    poor for close pairs and on roads. Takes k searches, and O(n + k²) memory.

    Parameters
    ----------
    g : Graph
    k : int, optional
        The number of medians, by default the root of n. A component without one gets one more.
    distance : str or array, optional
        Edge lengths, none negative. The default counts hops.
    start : {"degree", "uniform"}, optional
        The medians are the nodes of highest degree, or random ones, as by default with `repeats`.
    refine : int
        The most rounds in which medians move to a neighbour that is nearer their cluster's members,
        by paths within it. The cost never rises.
    levels : int
        Above 1, the graph of clusters is indexed in turn: less memory, and more error.
    repeats : int
        Build this many indexes, and answer with the least of their estimates.
    ignore_direction : bool
        A directed graph is refused unless this is true.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    DistanceOracle

    Examples
    --------
    >>> oracle = tk.summarize.distance_oracle(tk.datasets.florentine_families(), 3)
    >>> oracle.distance("Pazzi", "Strozzi"), oracle.walk("Pazzi", "Strozzi")
    (4.0, ['Pazzi', 'Salviati', 'Medici', 'Ridolfi', 'Strozzi'])
    """
    gate.length_csr(g, distance, symmetric=True)
    if g.directed and not ignore_direction:
        raise ValueError("the oracle needs an undirected graph; pass ignore_direction=True")
    repeats, levels = checks.integer("repeats", repeats, 1), checks.integer("levels", levels, 1, 32)
    start = checks.choice(
        "start", start or ("uniform" if repeats > 1 else "degree"), ("degree", "uniform")
    )
    if start == "degree" and repeats > 1:
        raise ValueError('repeats of start="degree" would all be the same; use start="uniform"')
    k = None if k is None else checks.integer("k", k, min(g.num_nodes, 1))
    checks.fits_in_memory(repeats * 24 * g.num_nodes, f"{repeats:,} indexes", "ask for fewer")
    rng = np.random.default_rng(checks.seed_bits(seed))
    builder = _Builder(
        rng if start == "uniform" else None,
        checks.integer("refine", refine),
        Run(threads, progress, "distance oracle"),
    )
    distance = distance if distance is None or isinstance(distance, str) else np.array(distance)
    indexes = tuple(builder.index(g, distance, k, levels) for _ in range(repeats))
    builder.run.finish(True)
    first = indexes[0]
    medians = g.labels[first.medians]
    return DistanceOracle(
        g,
        medians,
        medians[first.cluster],
        first.radius,
        float(first.radius.sum()),
        first.clusters,
        indexes,
    )


@dataclasses.dataclass
class _Builder:
    rng: np.random.Generator | None
    refine: int
    run: Run

    def index(self, g: Graph, distance: Distance, k: int | None, levels: int) -> _Index:
        csr, run = gate.length_csr(g, distance, symmetric=True), Run(self.run.threads)
        component = graph_kernels.weak_components(csr, run)
        medians = self._first_medians(csr, component, k)
        ends = graph_kernels.arc_ends(csr, run)
        cluster, radius, parent = kernels.nearest_medians(csr, medians, run)
        for _ in range(self.refine):
            within = (cluster[ends[:, 0]] == cluster[ends[:, 1]]) & (ends[:, 0] < ends[:, 1])
            lengths = csr.values[within] if csr.weighted else csr.values
            inside = graph_kernels.build_csr(
                g.num_nodes, ends[within], lengths, False, Combine.MIN, run
            )
            moved = np.sort(kernels.better_medians(inside, medians, run))
            if np.array_equal(moved, medians):
                break
            medians = moved
            cluster, radius, parent = kernels.nearest_medians(csr, medians, run)
        sides = cluster[ends]
        touching, _ = distinct_pairs(sides[sides[:, 0] < sides[:, 1]], len(medians), directed=True)
        linked = np.unique(touching)
        slot = np.full(len(medians), len(linked), dtype=np.int32)
        slot[linked] = np.arange(len(linked))
        table, lengths = self._between(csr, medians[linked], slot[touching], whole=levels == 1)
        clusters = pair_graph(g.labels[medians], touching, {LENGTH: lengths})
        above = None
        if levels > 1:
            above = self.index(clusters, LENGTH, _root(len(linked)), levels - 1)
        return _Index(g, distance, medians, cluster, radius, parent, clusters, slot, table, above)

    def _first_medians(self, csr: Csr, component: Nodes, k: int | None) -> Nodes:
        n, degree = csr.num_nodes, np.diff(csr.offsets)
        k = min(_root(n) if k is None else k, n)
        chosen = largest(degree, k) if self.rng is None else self.rng.choice(n, k, replace=False)
        unserved = np.flatnonzero(~np.isin(component, component[chosen]))
        unserved = unserved[largest(degree[unserved], len(unserved))]
        added = unserved[np.unique(component[unserved], return_index=True)[1]]
        return np.sort(np.concatenate([chosen, added])).astype(np.int32)

    def _between(
        self, csr: Csr, medians: Nodes, pairs: Nodes, *, whole: bool
    ) -> tuple[Floats | None, Floats]:
        """Return the table of all distances, if wanted, and the distances of the sorted pairs."""
        k = len(medians)
        checks.fits_in_memory(
            8 * k * k * whole, f"a table of {k:,} medians", "lower k or give levels=2"
        )
        table = np.full((k + 1, k + 1), np.inf) if whole else None
        lengths = np.empty(len(pairs))
        step = max(2 * self.run.threads, 2**21 // max(csr.num_nodes, 1))
        for first in range(0, k, step):
            rows = path_kernels.distances(csr, medians[first : first + step], Run(self.run.threads))
            rows = rows.reshape(-1, csr.num_nodes)[:, medians]
            here = slice(*pairs[:, 0].searchsorted([first, first + step]))
            lengths[here] = rows[pairs[here, 0] - first, pairs[here, 1]]
            if table is not None:
                table[first : first + len(rows), :k] = rows
            self.run.report(first / k)
        return table, lengths


def _root(n: int) -> int:
    return math.ceil(math.sqrt(n))
