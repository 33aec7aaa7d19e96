"""The link scores by name, and the checks of their arguments."""

from collections.abc import Callable, Mapping
from typing import Any

from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Nodes, PerEdge
from tiekit.graph import Graph, gate
from tiekit.links import hitting, local, routes, walks
from tiekit.links.scorer import GivenScorer, Scorer
from tiekit.links.two_mode import AcrossSides, ThreeSteps, sides_of

LOCAL: dict[str, type[Scorer]] = {
    "common_neighbors": local.CommonNeighbors,
    "jaccard": local.Jaccard,
    "adamic_adar": local.AdamicAdar,
    "resource_allocation": local.ResourceAllocation,
    "preferential_attachment": local.PreferentialAttachment,
}
METHODS: dict[str, type[Scorer]] = LOCAL | {
    "distance": routes.Distance,
    "min_cut": routes.MinCut,
    "katz": walks.Katz,
    "rooted_pagerank": walks.RootedPageRank,
    "hitting_time": hitting.HittingTime,
    "normed_hitting_time": hitting.NormedHittingTime,
    "commute_time": hitting.CommuteTime,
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
    ranks_all: bool = False,
) -> Scorer:
    """Return the named score; with `ranks_all`, one that is the same for both orders of a tie."""
    method = method_name(method)
    for option in options if weight is None else ("weight", *options):
        if option not in options_of(method):
            raise ValueError(f"{method} takes {', '.join(options_of(method))}, but not {option}")
    if (sides := sides_of(g)) is None:
        return _one_mode_scorer(
            g, method, weight, options, run, ranks_all and not g.directed, False
        )
    symmetric = not sides.both_ways
    unordered = ranks_all and symmetric
    inner = _one_mode_scorer(g, method, weight, options, run, unordered, symmetric)
    return (ThreeSteps if isinstance(inner, local.Overlap) else AcrossSides)(inner, sides)


def given_scorer(g: Graph, function: Callable[[Nodes], Floats], run: Run) -> Scorer:
    """Return a function of pairs of positions as a score that ranks all of a graph's candidates."""
    csr = gate.as_csr(g, loops=False)
    if (sides := sides_of(g)) is None:
        return GivenScorer(csr, run, function, unordered=not g.directed)
    inner = GivenScorer(csr, run, lambda pairs: function(sides.listed(pairs)), unordered=False)
    return AcrossSides(inner, sides)


def ranking_methods(g: Graph) -> list[str]:
    """Return the methods that can tell a graph's absent links apart."""
    return [method for method in METHODS if method != "simrank" or not g.two_mode]


def check_ranks(g: Graph, method: str) -> None:
    """Refuse a method that gives all of a graph's absent links one score."""
    if method_name(method) not in (usable := ranking_methods(g)):
        raise ValueError(
            f"{method} is 0 for every pair across the sides of a two-mode graph; use one of "
            f"{', '.join(usable)}, or compare the nodes of one side on tk.project(g)"
        )


def _one_mode_scorer(
    g: Graph,
    method: str,
    weight: PerEdge | None,
    options: Mapping[str, Any],
    run: Run,
    unordered: bool,
    symmetric: bool,
) -> Scorer:
    if method == "distance":
        lengths = gate.length_csr(g, options.get("distance"), symmetric=symmetric)
        return routes.Distance(lengths, run, unordered=unordered)
    csr = gate.valued_csr(g, weight, gate.STRENGTH, symmetric=symmetric, loops=False)
    if csr.weighted:
        low, high = WEIGHT_RANGE
        if csr.values.max() > high or csr.values.min(initial=1, where=csr.values > 0) < low:
            raise ValueError(f"link scores take weights of 0 or from {low} to {high}; rescale them")
    return METHODS[method](csr, run, unordered=unordered, **options)
