"""Comparing a network with simulated ones in what the model was not told."""

from collections.abc import Iterable

import numpy as np

from tiekit._core import models as kernels
from tiekit.base.result import TableResult, format_table
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats
from tiekit.generate.null_model import tail_shares
from tiekit.graph import Graph
from tiekit.graph.labels import object_array
from tiekit.models.inputs import ties_of
from tiekit.models.terms import Model
from tiekit.paths import distance_histogram


class GoodnessOfFit(TableResult):
    """Counts in the observed network beside their spread over simulated ones.

    Attributes
    ----------
    statistic, value : numpy.ndarray
        What a row counts: nodes by "degree" (or "in_degree" and "out_degree"), ties by
        "shared_partners", pairs by "distance" (infinite if unreachable), or a "model" term.
    observed, mean : numpy.ndarray
    low, high : numpy.ndarray
        The middle 95% of the simulated counts.
    p_value : numpy.ndarray
        Twice the smaller tail. A small one marks a feature that the model misses.
    """

    statistic: Array
    value: Array
    observed: Floats
    mean: Floats
    low: Floats
    high: Floats
    p_value: Floats

    def __repr__(self) -> str:
        return format_table(self.columns(), 200)


def _profile(g: Graph, model: Model, run: Run) -> dict[tuple[str, object], float]:
    csr = ties_of(g)
    degrees = np.diff(csr.offsets)
    spreads = {"out_degree" if g.directed else "degree": degrees}
    if g.directed:
        spreads["in_degree"] = np.bincount(csr.targets, minlength=g.num_nodes)
    spreads["shared_partners"] = kernels.shared_partners(csr, run)
    counts: dict[tuple[str, object], float] = {}
    for name, values in spreads.items():
        counts |= {(name, v): count for v, count in enumerate(np.bincount(values).tolist())}
    paths = distance_histogram(g, threads=run.threads, progress=False)
    counts |= {("distance", h): c for h, c in zip(paths.hops.tolist(), paths.pairs, strict=True)}
    counts["distance", np.inf] = paths.unreachable
    terms = kernels.ergm_statistics(csr, model.for_kernel(), run) + model.baseline
    return counts | {("model", name): value for name, value in zip(model.names, terms, strict=True)}


def compare(g: Graph, simulated: Iterable[Graph], model: Model, run: Run) -> GoodnessOfFit:
    """Return g's counts beside those of the simulated graphs."""
    own = _profile(g, model, run)
    others = [_profile(other, model, run) for other in simulated]
    families = list(dict.fromkeys(name for name, _ in own))
    keys = sorted(
        dict.fromkeys(key for profile in [own, *others] for key in profile),
        key=lambda key: (families.index(key[0]), 0 if key[0] == "model" else key[1]),
    )
    observed = np.array([own.get(key, 0) for key in keys], dtype=np.float64)
    table = np.array([[other.get(key, 0) for key in keys] for other in others], dtype=np.float64)
    low, high = np.quantile(table, [0.025, 0.975], axis=0)
    names, values = map(object_array, zip(*keys, strict=True))
    p_value = tail_shares(observed, table)[0]
    return GoodnessOfFit(names, values, observed, table.mean(axis=0), low, high, p_value)
