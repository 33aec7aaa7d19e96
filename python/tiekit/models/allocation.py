"""Rules that divide a network's value among its nodes."""

import math
from collections.abc import Callable

import numpy as np

from tiekit._core import models as kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Floats, Mask, Progress
from tiekit.graph import Graph, gate
from tiekit.models.games import Game, set_up
from tiekit.models.inputs import with_ties
from tiekit.structure import components

MAX_EXACT = 16
SAMPLES = 200


def allocate(
    g: Graph,
    value: Game | Callable[[Graph], float],
    rule: str = "myerson",
    *,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Divide a network's value among its nodes.

    Parameters
    ----------
    g : Graph
    value : callable or Game
        From a subgraph to its worth. Under a game, a group is worth its members' utilities when
        only the links among them remain.
    rule : {"myerson", "egalitarian", "component"}
        "myerson" gives each node what it adds to the subgraph of those before it, averaged over
        all orders of arrival [1]_. The others split the whole value equally, or each component's.
    samples : int, optional
        For "myerson", average over this many random orders. By default the answer is exact up to
        16 nodes, and from 200 orders above. The payoffs always add up to the whole value.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        One payoff a node.

    References
    ----------
    .. [1] R. B. Myerson, "Graphs and cooperation in games", Mathematics of Operations Research
       2(3), 225-229, 1977.

    Examples
    --------
    >>> def connected_pairs(g):
    ...     sizes = tk.components(g).sizes
    ...     return (sizes * (sizes - 1) / 2).sum()
    >>> chain = tk.Graph.from_edges([("a", "b"), ("b", "c")])
    >>> tk.models.allocate(chain, connected_pairs).round(3).tolist()
    [0.833, 1.333, 0.833]
    """
    n = gate.rows_of(g).csr.num_nodes
    checks.choice("rule", rule, ("myerson", "egalitarian", "component"))
    rng = np.random.default_rng(checks.seed_bits(seed))
    orders = SAMPLES if samples is None else checks.integer("samples", samples, 1)
    with looping(threads, progress, "allocation") as (run, report):
        worth = _group_worth(g, value, run)
        if rule == "myerson":
            if samples is None and n <= MAX_EXACT:
                return _shapley(worth, n, report)
            return _sampled_shapley(worth, n, orders, rng, report)
        group = components(g).membership if rule == "component" else np.zeros(n, dtype=np.int32)
        sizes = np.bincount(group)
        shares: Floats = np.array([worth(group == number) for number in range(len(sizes))]) / sizes
        return shares[group]


def _group_worth(
    g: Graph, value: Game | Callable[[Graph], float], run: Run
) -> Callable[[Mask], float]:
    if isinstance(value, Game):
        game = set_up(g, value)[1].for_kernel(run)

        def under_game(members: Mask) -> float:
            inside = with_ties(g, g.edges[members[g.edges].all(axis=1)])
            return float(
                kernels.game_utilities(gate.as_csr(inside, loops=False), game, run) @ members
            )

        return under_game
    if not callable(value):
        raise ValueError(f"value must be a game or a function of a graph, not {brief(value)}")
    return lambda members: checks.real("a subgraph's value", value(g.subgraph(members)))


def _shapley(worth: Callable[[Mask], float], n: int, report: Callable[[float], None]) -> Floats:
    groups = (np.arange(2**n)[:, None] >> np.arange(n)) & 1 == 1
    worths = np.zeros(2**n)
    for number in range(1, 2**n):
        worths[number] = worth(groups[number])
        report(number / 2**n)
    # The chance that a node finds exactly one given group of each size before it.
    chances = np.array([1 / (n * math.comb(n - 1, size)) for size in range(n)])
    sizes, payoffs = groups.sum(axis=1), np.zeros(n)
    for node in range(n):
        before = np.flatnonzero(~groups[:, node])
        payoffs[node] = (chances[sizes[before]] * (worths[before + 2**node] - worths[before])).sum()
    return payoffs


def _sampled_shapley(
    worth: Callable[[Mask], float],
    n: int,
    orders: int,
    rng: np.random.Generator,
    report: Callable[[float], None],
) -> Floats:
    payoffs = np.zeros(n)
    for done in range(orders):
        arrival = rng.permutation(n)
        payoffs += np.diff([0, *(worth(arrival <= turn) for turn in range(n))])[arrival]
        report(done / orders)
    return payoffs / orders
