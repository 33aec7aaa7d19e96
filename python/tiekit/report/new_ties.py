"""The likeliest new ties, and how well the same guess does on ties that were held back."""

from typing import Any

import numpy as np

from tiekit import links
from tiekit._core import graph as kernels
from tiekit.base.result import counted
from tiekit.base.run import Run
from tiekit.graph import Graph, gate
from tiekit.links.periods import is_timed, split_last
from tiekit.report.measures import Settings, Weights
from tiekit.report.wording import percent
from tiekit.structure import degree

LISTED = 50
# In paths of two steps, all of which a test has to follow: a few seconds.
_TEST_WORK = 5 * 10**8


def likely_ties(g: Graph, weights: Weights, settings: Settings) -> dict[str, Any]:
    """Return the absent ties of highest Adamic-Adar score, column by column, with notes."""
    known = weights.friendly
    if g.two_mode:
        # Without its sides, so that the pairs are those of one kind.
        known = Graph(labels=known.labels, rows=gate.rows_of(known.to_undirected()))
    # A pair with a negative tie is absent from `known`, yet is no new tie.
    spare = g.num_edges - weights.friendly.num_edges
    found = links.top(known, "adamic_adar", LISTED + spare, **settings.during("new ties"))
    pairs = gate.pair_positions(g, found.pairs)
    absent = kernels.find_arcs(gate.as_csr(g), pairs, Run()) < 0
    best = np.flatnonzero(absent & (found.scores > 0))[:LISTED]
    shared = links.score(known, found.pairs[best], "common_neighbors", threads=settings.threads)
    return {
        "notes": _notes(g, known, settings) if len(best) else [_none_found(g)],
        "title": "Most alike pairs" if g.two_mode else "Likely new ties",
        "directed": known.directed,
        "source": found.pairs[best, 0].tolist(),
        "target": found.pairs[best, 1].tolist(),
        "shared": shared.astype(int).tolist(),
        "score": found.scores[best].tolist(),
    }


def _none_found(g: Graph) -> str:
    if g.directed and not g.two_mode:
        return "None: no node reaches another in two steps without being tied to it already."
    return "None: no two nodes share a contact without being tied already."


def _notes(g: Graph, known: Graph, settings: Settings) -> list[str]:
    score = "The score (Adamic-Adar) counts a shared contact for more if it has few ties."
    if g.two_mode:
        return [
            "Ties here run between the two kinds of node, so new ties are not predicted. These "
            f"are the pairs of one kind that have most contacts in common. {score}"
        ]
    pairs = "Pairs with no tie from the first to the second, but many contacts that lead there."
    if not g.directed:
        pairs = "Pairs that are not tied, but have many contacts in common."
    return [f"{pairs} {score}", _track_record(known, settings)]


def _track_record(g: Graph, settings: Settings) -> str:
    if np.square(degree(g), dtype=np.float64).sum() > _TEST_WORK:
        return "These are guesses, and were not tested, as the network is large."
    try:
        if is_timed(g):
            held, (past, future) = "the last quarter of the rows", split_last(g, 0.25)
        else:
            held, (past, future) = "a tenth of the ties", links.holdout(g, seed=settings.seed)
        test = links.evaluate(
            past,
            future,
            ["adamic_adar"],
            k=LISTED,
            min_events=0,
            seed=settings.seed,
            threads=settings.threads,
            progress=False,
        )
    except ValueError:
        return "These are guesses: the network has too few ties, or usable times, to test them."
    return (
        f"These are guesses. In a test with {held} held back, {percent(test.precision[0])} of the "
        f"top {counted(test.k, 'pair')} proved to be ties, against {percent(test.base_rate)} of "
        "all pairs." + " Hidden ties are easier to guess than future ones." * (not is_timed(g))
    )
