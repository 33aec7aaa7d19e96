"""The links and non-links that a supervised predictor learns from."""

import numpy as np

from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Mask, Nodes
from tiekit.links.periods import Task
from tiekit.links.scorer import absent_pairs, distinct_pairs
from tiekit.links.two_mode import Sides

MOST_LINKS_LEARNT = 50_000


def examples(task: Task, per_link: int, seed: int | None) -> tuple[Nodes, Mask]:
    """Return new links and random non-links among the core, each in random order."""
    rng = np.random.default_rng(checks.seed_bits(seed))
    links = task.new[rng.permutation(len(task.new))[:MOST_LINKS_LEARNT]]
    wanted, available = per_link * len(links), task.candidates - len(task.new)
    if not available:
        raise ValueError("every candidate pair becomes a link, so there is a single class to learn")
    core, once = np.flatnonzero(task.core).astype(np.int32), not task.linked.directed
    if task.sides is not None:
        others = _non_links_across(task, task.sides, wanted, rng)
    elif len(core) ** 2 < 4 * (task.linked.num_arcs + wanted):
        others = absent_pairs(task.linked, core, task.core, once=once)
    else:
        # At least three quarters of the draws are usable, and few of them repeat.
        draws = rng.choice(core, (2 * wanted + 64, 2))
        draws = distinct_pairs(np.sort(draws, axis=1) if once else draws)[0]
        usable = graph_kernels.find_arcs(task.linked, draws, Run()) < 0
        others = draws[usable & (draws[:, 0] != draws[:, 1])]
    pairs = np.concatenate([links, others[rng.permutation(len(others))[:wanted]]])
    return pairs, np.arange(len(pairs)) < len(links)


def _non_links_across(task: Task, sides: Sides, wanted: int, rng: np.random.Generator) -> Nodes:
    """Return distinct unlinked candidates of a two-mode graph: all, or `wanted` at least."""
    first, second = (np.flatnonzero(task.core & side) for side in (sides.first, ~sides.first))
    total = sides.count(task.core)
    linked = total - task.candidates + len(task.new)
    drawn = rng.choice(total, min(total, wanted + linked), replace=False)
    back, x, y = np.unravel_index(drawn, (2, len(first), len(second)))
    pairs = np.column_stack([first[x], second[y]]).astype(np.int32)
    pairs[back == 1] = pairs[back == 1, ::-1]
    return pairs.compress(graph_kernels.find_arcs(task.linked, pairs, Run()) < 0, axis=0)
