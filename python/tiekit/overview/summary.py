"""A network at a glance: its headline figures, and which model it resembles."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import Result, TableResult, counted, format_table
from tiekit.base.types import Array, Mask, Progress
from tiekit.graph import Graph, gate
from tiekit.graph.labels import object_array
from tiekit.overview.degrees import PowerLaw, power_law, ties_per_node
from tiekit.paths import distance_histogram, distances, eccentricity, mean_distance
from tiekit.structure import (
    average_clustering,
    components,
    core_number,
    degree_assortativity,
    density,
    reciprocity,
    transitivity,
)

# Nodes times nodes and edges: all distances of a graph this large take seconds.
_EXACT_UP_TO = 10**10
_SOURCES = 1024


class Description(TableResult):
    """The headline figures. Look one up by name, or pass the whole to ``dict``.

    Attributes
    ----------
    figure, value, note : numpy.ndarray
        The note says how a figure was estimated, or is empty.
    """

    figure: Array
    value: Array
    note: Array

    def keys(self) -> list[str]:
        """Return the names of the figures."""
        return list(self.figure)

    def __iter__(self) -> Iterator[str]:
        return iter(self.figure)

    def __getitem__(self, name: str) -> Any:
        if name not in self.keys():
            raise KeyError(f"there is no figure {name!r}; there are: {', '.join(self.figure)}")
        return self.value[self.keys().index(name)]

    def __repr__(self) -> str:
        values = [_readable(value) for value in self.value]
        width = max(map(len, values))
        rows = zip(self.figure, values, self.note, strict=True)
        return "\n".join(f"{name:<26}{text:>{width}}  {note}".rstrip() for name, text, note in rows)


def _readable(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) or abs(value) >= 1000:
        return f"{value:,.0f}"
    return "undefined" if math.isnan(value) else f"{value:.4g}"


def describe(
    g: Graph, *, seed: int | None = 0, threads: int | None = None, progress: Progress = None
) -> Description:
    """Return one table of a network's size, connection, clustering and distances.

    Weights are ignored, and self-loops are only counted. Clustering, cores and assortativity ignore
    direction; distances follow arcs, and cover the pairs that a path joins. In a large graph the
    distances are estimated, and the table says so.

    Parameters
    ----------
    g : Graph
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Description

    Examples
    --------
    >>> figures = tk.describe(tk.datasets.karate())
    >>> figures["edges"], figures["diameter"], round(figures["mean clustering"], 2)
    (78, 5, 0.57)
    """
    ties = ties_per_node(g)
    n, undirected = g.num_nodes, g.to_undirected()
    if g.num_loops:
        undirected = undirected.filter_edges(undirected.edges[:, 0] != undirected.edges[:, 1])
    figures: dict[str, Any] = {
        "nodes": n,
        "edges": g.num_edges,
        "directed": g.directed,
        "self-loops": g.num_loops,
        "repeated rows": g.num_rows - g.num_edges,
        "density": density(g, loops=False),
        "mean degree": float(ties.mean()) if n else math.nan,
        "largest degree": int(ties.max(initial=0)),
        "isolates": int((ties == 0).sum()),
    }
    for kind in ["component", "strong component"][: 1 + g.directed]:
        sizes = components(g, strong=kind != "component", threads=threads).sizes
        figures |= {f"{kind}s": len(sizes), f"largest {kind}": int(sizes.max(initial=0))}
    if g.directed:
        figures["reciprocity"] = reciprocity(g, loops=False, threads=threads)
    samples = _samples_for(g)
    histogram = distance_histogram(
        g, samples=samples, seed=seed, threads=threads, progress=progress
    )
    figures |= {
        "mean clustering": average_clustering(undirected, threads=threads),
        "transitivity": transitivity(undirected, threads=threads),
        "degree assortativity": degree_assortativity(undirected, threads=threads),
        "deepest core": int(core_number(undirected, threads=threads).max(initial=0)),
        "mean distance": histogram.mean,
        "effective diameter": histogram.effective_diameter(),
        "diameter": len(histogram.hops),
    }
    notes = dict.fromkeys(figures, "")
    if samples:
        notes |= dict.fromkeys(["mean distance", "effective diameter"], f"from {samples:,} sources")
        notes["diameter"] = "at least; tk.diameter is exact"
        # The node farthest from a hub is usually an end of a longest path.
        hops = distances(g, g.labels[ties.argmax()], threads=threads)
        remote = g.labels[np.nan_to_num(hops, posinf=0).argmax()]
        longest = eccentricity(g, remote, direction="in", threads=threads)[0]
        figures["diameter"] = max(figures["diameter"], int(longest))
    return Description(*map(object_array, (figures, figures.values(), notes.values())))


def _samples_for(g: Graph) -> int | None:
    return _SOURCES if g.num_nodes * (g.num_nodes + g.num_edges) > _EXACT_UP_TO else None


class NetworkType(Result):
    """Which of four models a network resembles, and why.

    Attributes
    ----------
    kind : str
        The first of `kinds` that fits, or "none of these".
    kinds, fits, evidence : numpy.ndarray
        For "scale-free", "small-world", "regular" and "random": whether it fits, and the figures.
    dispersion : float
        The variance of the degrees, over that in a random graph of the same size and density.
    clustering, random_clustering, distance, random_distance : float
        Mean clustering and mean distance, here and as expected in that random graph.
    power_law : PowerLaw or None
        None if the degrees are too few or too alike to fit.
    """

    kind: str
    kinds: Array
    fits: Mask
    evidence: Array
    dispersion: float
    clustering: float
    random_clustering: float
    distance: float
    random_distance: float
    power_law: PowerLaw | None

    def __repr__(self) -> str:
        fits = np.where(self.fits, "yes", "no")
        table = format_table({"kind": self.kinds, "fits": fits, "evidence": self.evidence})
        return f"NetworkType({self.kind})\n{table}"


def network_type(
    g: Graph,
    *,
    samples: int = 200,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress = None,
) -> NetworkType:
    """Say whether a network looks scale-free, small-world, regular or random, with the evidence.

    These are our rules of thumb, against a random graph of the same size and density. Direction,
    weights and self-loops are ignored.

    - Scale-free: degree variance over twice random's, and a power law with alpha below 3.5 that
      covers 50 nodes or more and is not rejected (p above 0.1).
    - Small-world: mean clustering of 0.1 or more and over twice random's, with a mean distance
      under three times random's.
    - Regular: degree variance at most a quarter of random's.
    - Random: degree variance within a factor of two of random's, with such short distances and
      without such clustering.

    Parameters
    ----------
    g : Graph
    samples : int
        For the p-value of :func:`power_law`.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    NetworkType

    Examples
    --------
    >>> tk.network_type(tk.datasets.karate()).kind
    'small-world'
    """
    gate.rows_of(g)
    samples = checks.integer("samples", samples, 1)
    g = g.to_undirected()
    ties, n = ties_per_node(g), g.num_nodes
    mean = float(ties.sum() / max(n, 1))
    chance = mean / max(n - 1, 1)
    dispersion = float(ties.var() / (mean * (1 - chance))) if 0 < chance < 1 else 0.0
    clustering = average_clustering(g, threads=threads)
    distance = mean_distance(
        g, samples=_samples_for(g), seed=seed, threads=threads, progress=progress
    )
    # Fronczak, Fronczak and Hołyst, Physical Review E 70, 056110, 2004.
    expected = (math.log(n) - np.euler_gamma) / math.log(mean) + 0.5 if mean > 1 else math.nan
    law = None
    if np.count_nonzero(ties) >= 10 and len(np.unique(ties[ties > 0])) > 1:
        law = power_law(ties, samples=samples, seed=seed, threads=threads, progress=False)

    is_short = distance < 3 * expected
    is_clustered = clustering >= 0.1 and clustering > 2 * chance
    has_tail = law is not None and law.alpha < 3.5 and law.tail_size >= 50 and law.p_value > 0.1
    spread = f"degree variance {dispersion:.3g} times random's"
    closure = f"clustering {clustering:.3g} (random {chance:.3g})"
    paths = f"distance {distance:.3g} (random {expected:.3g})"
    tail = "no power law can be fitted"
    if law is not None:
        tail = f"alpha {law.alpha:.3g} on {counted(law.tail_size, 'node')}, p = {law.p_value:.2f}"
    verdicts = {
        "scale-free": (dispersion > 2 and has_tail, f"{spread}; {tail}"),
        "small-world": (is_clustered and is_short, f"{closure}; {paths}"),
        "regular": (dispersion <= 0.25, spread),
        "random": (
            0.5 <= dispersion <= 2 and is_short and not is_clustered,
            f"{spread}; {closure}",
        ),
    }
    fits, evidence = zip(*verdicts.values(), strict=True)
    return NetworkType(
        kind=next((kind for kind, (holds, _) in verdicts.items() if holds), "none of these"),
        kinds=object_array(verdicts),
        fits=np.array(fits),
        evidence=object_array(evidence),
        dispersion=dispersion,
        clustering=clustering,
        random_clustering=chance,
        distance=distance,
        random_distance=expected,
        power_law=law,
    )
