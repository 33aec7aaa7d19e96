"""Which networks a formation game keeps, which are best, and how players get there."""

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import models as kernels
from tiekit._core.models import GameKind
from tiekit.base import checks
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Floats, Mask, Nodes, Progress
from tiekit.generate import erdos_renyi
from tiekit.graph import Graph
from tiekit.models.games import GameLike, Rules, set_up
from tiekit.models.inputs import with_ties

# All the pairs of seven nodes.
MAX_PAIRS = 21


class Stability(Result):
    """Whether a network is pairwise stable; it is true or false as `stable` is.

    Attributes
    ----------
    stable : bool
    cut, add : numpy.ndarray
        As pairs of labels: the links that an end would cut, and those that both ends would add.
    """

    stable: bool
    cut: Array
    add: Array

    def __bool__(self) -> bool:
        return self.stable


class Efficiency(Result):
    """A network's total utility beside the best possible; it is true or false as `efficient` is.

    Attributes
    ----------
    efficient : bool
    value, best_value : float
    best : Graph
        One network that reaches `best_value`.
    """

    efficient: bool
    value: float
    best_value: float
    best: Graph

    def __bool__(self) -> bool:
        return self.efficient


class ImprovingPath(Result):
    """Where one improving move after another leads.

    Attributes
    ----------
    moves : numpy.ndarray
        Pairs of labels, in order.
    added : numpy.ndarray
        Whether each move added its link or cut it.
    graph : Graph
        The last network.
    stable : bool
        False if the path was cut short by `max_steps`.
    cycled : bool
        Whether some network came round again.
    """

    moves: Array
    added: Mask
    graph: Graph
    stable: bool
    cycled: bool


def utilities(
    g: Graph, game: GameLike, *, threads: int | None = None, progress: Progress = None
) -> Floats:
    """Return what each node gets from the network. The sum is the network's value.

    Parameters
    ----------
    g : Graph
        Undirected. Weights and self-loops are ignored.
    game : Game or callable
        One from a ``_game`` function, or your own function from a graph to each node's utility.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.models.utilities(tk.Graph.from_edges([(0, 1), (1, 2)]), tk.degree).tolist()
    [1.0, 2.0, 1.0]
    """
    csr, rules = set_up(g, game)
    run = Run(threads, progress, "utilities")
    return kernels.game_utilities(csr, rules.for_kernel(run), run)


def pairwise_stability(
    g: Graph, game: GameLike, *, threads: int | None = None, progress: Progress = None
) -> Stability:
    """Test whether no one gains by cutting a link, and no two by adding one.

    A link is added if one end gains and the other does not lose. Every pair is tried.

    Parameters
    ----------
    g, game
        As for :func:`utilities`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> chain = tk.Graph.from_edges([("a", "b"), ("b", "c")])
    >>> tk.models.pairwise_stability(chain, tk.models.connections_game(0.5, 0.2)).add.tolist()
    [['a', 'c']]
    """
    csr, rules = set_up(g, game)
    run = Run(threads, progress, "pairwise stability")
    moves = kernels.improving_moves(csr, rules.for_kernel(run), run)
    linked = _linked(csr, moves)
    cut, add = interruptible(
        lambda: [g.labels.take(moves.compress(kind, axis=0)) for kind in (linked, ~linked)],
        moves.size,
    )
    return Stability(len(moves) == 0, cut, add)


def improving_path(
    g: Graph,
    game: GameLike,
    *,
    max_steps: int = 10_000,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> ImprovingPath:
    """Apply one improving move at a time, each drawn uniformly, after Jackson and Watts (2002).

    Parameters
    ----------
    g, game
        As for :func:`utilities`.
    max_steps : int
        Some games cycle for ever.
    seed, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> alone = tk.Graph.from_edges([], num_nodes=4)
    >>> tk.models.improving_path(alone, tk.models.coauthor_game(), seed=0).graph
    Graph(4 nodes, 6 edges, undirected)
    """
    csr, rules = set_up(g, game)
    settings = checks.integer("max_steps", max_steps, 0, 10**8), checks.seed_bits(seed)
    run = Run(threads, progress, "improving path")
    moves, added, edges, stable, cycled = kernels.improving_path(
        csr, rules.for_kernel(run), *settings, run
    )
    return ImprovingPath(g.labels[moves], added.view(bool), with_ties(g, edges), stable, cycled)


def stable_networks(
    g: Graph, game: GameLike, *, threads: int | None = None, progress: Progress = None
) -> list[Graph]:
    """Return every pairwise stable network on up to seven nodes.

    Parameters
    ----------
    g : Graph
        Only its nodes matter.
    game
        As for :func:`utilities`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> four = tk.Graph.from_edges([], num_nodes=4)
    >>> len(tk.models.stable_networks(four, tk.models.connections_game(0.5, 0.3)))
    7
    """
    run = Run(threads, progress, "stable networks")
    pairs, table = _tabulate(g, set_up(g, game)[1], run, "tk.models.improving_path finds one")
    found = kernels.stable_graphs(g.num_nodes, pairs, table, Run(threads))
    checks.fits_in_memory(3000 * len(found), f"{len(found):,} stable networks", "use fewer nodes")
    return [_numbered(g, pairs, number) for number in found.tolist()]


def efficiency(
    g: Graph, game: GameLike, *, threads: int | None = None, progress: Progress = None
) -> Efficiency:
    """Compare the network's total utility with the best that its nodes could reach.

    Up to seven nodes, every network is tried. Beyond that the best is known for the connections
    game with one cost and value, and for the co-author game on an even number of nodes.

    Parameters
    ----------
    g, game
        As for :func:`utilities`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> everyone = tk.generate.erdos_renyi(4, 1.0)
    >>> tk.models.efficiency(everyone, tk.models.coauthor_game())
    Efficiency(efficient=False, value=9.33333, best_value=12, best=Graph(4 nodes, 2 edges, ...))
    """
    rules, run = set_up(g, game)[1], Run(threads, progress, "efficiency")
    if g.num_nodes > 7 and (edges := _known_best(g.num_nodes, rules)) is not None:
        best = with_ties(g, edges)
    else:
        pairs, table = _tabulate(g, rules, run, "no formula gives this game's best network")
        totals = table.reshape(2 ** len(pairs), g.num_nodes).sum(axis=1)
        best = _numbered(g, pairs, int(totals.argmax()))
    value, best_value = (
        float(utilities(h, game, threads=threads, progress=progress).sum()) for h in (g, best)
    )
    return Efficiency(
        value >= best_value - 1e-12 * max(1, abs(best_value)), value, best_value, best
    )


def _linked(csr: Csr, pairs: Nodes) -> Mask:
    return graph_kernels.find_arcs(csr, pairs, Run()) >= 0


def _known_best(n: int, rules: Rules) -> Nodes | None:
    """Return the edges of Jackson and Wolinsky's efficient network, where their results apply."""
    nodes = np.arange(n, dtype=np.int32)
    if rules.kind is GameKind.COAUTHOR and n % 2 == 0:
        return nodes.reshape(-1, 2)
    uniform = np.ndim(rules.costs) == np.ndim(rules.values) == len(rules.places) == 0
    if not (rules.kind is GameKind.CONNECTIONS and uniform and rules.values > 0):
        return None
    (decay,), cost = rules.settings, rules.costs / rules.values
    if cost < decay - decay**2:
        return erdos_renyi(n, 1.0, seed=0).edges
    star = np.stack([np.zeros_like(nodes[1:]), nodes[1:]], axis=1)
    return star if cost < decay + (n - 2) * decay**2 / 2 else star[:0]


def _tabulate(g: Graph, rules: Rules, run: Run, instead: str) -> tuple[Nodes, Floats]:
    """Return the pairs that can be linked, and the utilities in every network of them."""
    n, sides = g.num_nodes, np.asarray(rules.sides)
    count = int(sides.sum()) * int(n - sides.sum()) if len(sides) else n * (n - 1) // 2
    if count > MAX_PAIRS or n > MAX_PAIRS + 1:
        raise ValueError(
            f"{n:,} nodes have too many networks to try them all, which stops at {MAX_PAIRS} "
            f"possible links (7 nodes); {instead}"
        )
    pairs = np.stack(np.triu_indices(n, 1), axis=1).astype(np.int32)
    if len(sides):
        pairs = pairs[sides[pairs[:, 0]] != sides[pairs[:, 1]]]
    return pairs, kernels.tabulate_game(n, pairs, rules.for_kernel(run), run)


def _numbered(g: Graph, pairs: Nodes, number: int) -> Graph:
    return with_ties(g, pairs[(number >> np.arange(len(pairs))) & 1 == 1])
