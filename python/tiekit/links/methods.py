"""The link scores by name, and the checks of their arguments."""

from collections.abc import Mapping
from typing import Any

from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import PerEdge
from tiekit.graph import Graph, gate
from tiekit.links import local, walks
from tiekit.links.scorer import Scorer

LOCAL: dict[str, type[Scorer]] = {
    "common_neighbors": local.CommonNeighbors,
    "jaccard": local.Jaccard,
    "adamic_adar": local.AdamicAdar,
    "resource_allocation": local.ResourceAllocation,
    "preferential_attachment": local.PreferentialAttachment,
}
METHODS: dict[str, type[Scorer]] = LOCAL | {
    "distance": walks.Distance,
    "min_cut": walks.MinCut,
    "katz": walks.Katz,
    "rooted_pagerank": walks.RootedPageRank,
    "hitting_time": walks.HittingTime,
    "normed_hitting_time": walks.NormedHittingTime,
    "commute_time": walks.CommuteTime,
    "simrank": walks.SimRank,
}
# Products of two weights must stay finite and above zero.
WEIGHT_RANGE = (1e-100, 1e100)


def method_name(method: Any) -> str:
    """Return a method's name as METHODS spells it."""
    if isinstance(method, str) and method not in METHODS:
        method = method.lower().replace("-", "_").replace(" ", "_").replace("bour", "bor")
    if isinstance(method, str) and method in METHODS:
        return method
    return str(checks.choice("method", method, METHODS))


def options_of(method: str) -> tuple[str, ...]:
    """Return the keyword arguments that a method takes."""
    return ("distance",) if method == "distance" else ("weight", *METHODS[method].options)


def make_scorer(
    g: Graph,
    method: str,
    weight: PerEdge | None,
    options: Mapping[str, Any],
    run: Run,
    *,
    unordered: bool = False,
) -> Scorer:
    """Return the named score on a graph."""
    method = method_name(method)
    for option in options if weight is None else ("weight", *options):
        if option not in options_of(method):
            raise ValueError(f"{method} takes {', '.join(options_of(method))}, but not {option}")
    if method == "distance":
        return walks.Distance(gate.length_csr(g, options.get("distance")), run, unordered=unordered)
    csr = gate.valued_csr(g, weight, gate.STRENGTH, loops=False)
    if csr.weighted:
        low, high = WEIGHT_RANGE
        if csr.values.max() > high or csr.values.min(initial=1, where=csr.values > 0) < low:
            raise ValueError(f"link scores take weights of 0 or from {low} to {high}; rescale them")
    return METHODS[method](csr, run, unordered=unordered, **options)
