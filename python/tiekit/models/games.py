"""Network formation games: rules that give each node a utility from the graph."""

import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tiekit._core import Csr
from tiekit._core import models as kernels
from tiekit._core.models import GameKind
from tiekit.base import checks
from tiekit.base.result import Result, brief
from tiekit.base.run import Run
from tiekit.base.types import Floats, Nodes, PerNode
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.graph import SIDE
from tiekit.models.inputs import pair_matrix, with_ties


class Rules(NamedTuple):
    """A game on one set of nodes, with the fields of the kernel's Game."""

    kind: GameKind
    settings: Any = ()
    costs: Any = 0.0
    values: Any = 1.0
    sides: Any = ()
    places: Any = ()
    custom: Callable[[Nodes], Floats] | None = None

    def for_kernel(self, run: Run) -> kernels.Game:
        """Return the game as kernels take it. A Python function keeps the run to one thread."""
        if self.custom is not None:
            run.threads = 1
        settings, costs, values, sides, places = (
            np.asarray(x, dtype=np.float64) for x in self[1:6]
        )
        return kernels.Game(self.kind, settings, costs, values, sides, places, self.custom)


class Game(Result):
    """A formation game, as the ``_game`` functions make them.

    Wherever one is taken, so is your own function from a Graph to one utility a node.
    """

    name: str
    _rules: Callable[[Graph], Rules] = dataclasses.field(repr=False)


GameLike: TypeAlias = Game | Callable[[Graph], PerNode]


def set_up(g: Graph, game: GameLike) -> tuple[Csr, Rules]:
    """Return a graph's links, and a game's rules for its nodes."""
    csr = gate.as_csr(g, loops=False)
    if g.directed:
        raise ValueError("links in a formation game need both ends' consent; use g.to_undirected()")
    if isinstance(game, Game):
        return csr, game._rules(g)
    if not callable(game):
        raise ValueError(
            "game must be one such as tk.models.coauthor_game(), or a function from a graph to "
            f"each node's utility, not {brief(game)}"
        )

    def custom(edges: Nodes) -> Floats:
        return gate.node_numbers(g, game(with_ties(g, edges)), "utility")

    sides = g.node_data[SIDE] if g.two_mode else ()
    return csr, Rules(GameKind.CUSTOM, sides=sides, custom=custom)


def _per_pair(g: Graph, given: Any, name: str) -> Any:
    if isinstance(given, Graph) or np.ndim(given):
        return pair_matrix(g, given, name, symmetric=False)
    return checks.real(name, given)


def connections_game(decay: float, cost: Any, value: Any = 1.0) -> Game:
    """Return the game in which friends of friends are worth less, and only links cost [1]_.

    A node gets ``value * decay ** hops`` from each other node, and pays `cost` for each link.

    Parameters
    ----------
    decay : float
        Between 0 and 1.
    cost, value : float or matrix
        In an n x n matrix, a row holds what that node pays or gets.

    References
    ----------
    .. [1] M. O. Jackson and A. Wolinsky, "A strategic model of social and economic networks",
       Journal of Economic Theory 71(1), 44-74, 1996.

    Examples
    --------
    >>> chain = tk.Graph.from_edges([("a", "b"), ("b", "c")])
    >>> tk.models.utilities(chain, tk.models.connections_game(0.5, cost=0.25)).tolist()
    [0.5, 0.5, 0.5]
    """
    settings = [checks.real("decay", decay, 0, 1, strict=True)]

    def rules(g: Graph) -> Rules:
        tables = _per_pair(g, cost, "cost"), _per_pair(g, value, "value")
        return Rules(GameKind.CONNECTIONS, settings, *tables)

    return Game("connections", rules)


def spatial_game(decay: float, locations: PerNode, cost: float = 1.0) -> Game:
    """Return the connections game in which a link costs more the further it reaches.

    After Johnson and Gilles (2000).

    Parameters
    ----------
    decay : float
        As for :func:`connections_game`.
    locations : str, array or dict
        Each node's place: a number, or a row of coordinates.
    cost : float
        For each unit of Euclidean distance.

    Examples
    --------
    >>> game = tk.models.spatial_game(0.5, {"a": 0.0, "b": 0.125})
    >>> tk.models.utilities(tk.Graph.from_edges([("a", "b")]), game).tolist()
    [0.375, 0.375]
    """
    settings, cost = [checks.real("decay", decay, 0, 1, strict=True)], checks.real("cost", cost, 0)

    def rules(g: Graph) -> Rules:
        points = numbers("locations", gate.node_values(g, locations, "locations"))
        if points.ndim > 2 or 0 in points.shape[1:]:
            raise ValueError("locations must hold a number, or a row of coordinates, for each node")
        for axis in np.atleast_2d(points.T):
            gate.node_numbers(g, axis, "location", low=-1e150, high=1e150)
        return Rules(GameKind.CONNECTIONS, settings, cost, places=points)

    return Game("spatial", rules)


def coauthor_game() -> Game:
    """Return Jackson and Wolinsky's game in which each new project takes time from the others.

    With degrees k, node i gets ``1/k[i] + 1/k[j] + 1/(k[i] * k[j])`` from each neighbour j.

    Examples
    --------
    >>> tk.models.utilities(tk.Graph.from_edges([(0, 1)]), tk.models.coauthor_game()).tolist()
    [3.0, 3.0]
    """
    return Game("co-author", lambda g: Rules(GameKind.COAUTHOR))


def free_trade_game() -> Game:
    """Return the game in which a link opens two countries' markets, after Goyal and Joshi (2006).

    A market with h firms gives its consumers ``(h / (h + 1)) ** 2 / 2``, and each firm
    ``1 / (h + 1) ** 2``. A country has one firm.

    Examples
    --------
    >>> apart = tk.Graph.from_edges([], num_nodes=2)
    >>> tk.models.utilities(apart, tk.models.free_trade_game()).tolist()
    [0.375, 0.375]
    """
    return Game("free trade", lambda g: Rules(GameKind.FREE_TRADE))


def market_sharing_game() -> Game:
    """Return the game in which linked firms keep out of each other's home markets.

    After Belleflamme and Bloch (2004). A market with h firms gives each ``1 / (h + 1) ** 2``.

    Examples
    --------
    >>> cartel = tk.Graph.from_edges([(0, 1)])
    >>> tk.models.utilities(cartel, tk.models.market_sharing_game()).tolist()
    [0.25, 0.25]
    """
    return Game("market sharing", lambda g: Rules(GameKind.MARKET_SHARING))


def labor_market_game(hear: float, lose: float, cost: float = 0.0) -> Game:
    """Return the game in which workers pass on jobs they do not need, after Calvó-Armengol (2004).

    A worker gets the chance of ending up employed, less the cost of their links.

    Parameters
    ----------
    hear, lose : float
        The chances to hear of a job, and to lose one.
    cost : float
        Of each link.

    Examples
    --------
    >>> game = tk.models.labor_market_game(hear=0.5, lose=0.5)
    >>> tk.models.utilities(tk.Graph.from_edges([(0, 1)]), game).tolist()
    [0.8125, 0.8125]
    """
    settings = [checks.real("hear", hear, 0, 1), checks.real("lose", lose, 0, 1, strict=True)]
    rules = Rules(GameKind.LABOR_MARKET, settings, checks.real("cost", cost, 0))
    return Game("labour market", lambda g: rules)


def buyer_seller_game(values: PerNode, cost: float = 0.0) -> Game:
    """Return the game in which buyers bid for one good from each seller they are linked to.

    After Kranton and Minehart (2001). Goods go where they are valued most. A buyer gets what the
    total would lose without them, and their seller the rest of their value.

    Parameters
    ----------
    values : str, array or dict
        What a good is worth to each buyer. Sellers have NaN, or are left out of a dict.
    cost : float
        What a buyer pays for each link to a seller.

    Examples
    --------
    >>> market = tk.Graph.from_edges([("mill", "Ana"), ("mill", "Bo")])
    >>> tk.models.utilities(market, tk.models.buyer_seller_game({"Ana": 3, "Bo": 5})).tolist()
    [3.0, 0.0, 2.0]
    """
    cost = checks.real("cost", cost, 0)

    def rules(g: Graph) -> Rules:
        worth = numbers("values", gate.node_values(g, values, "values", np.nan))
        gate.node_numbers(g, np.where(np.isnan(worth), 0, worth), "value", low=0)
        return Rules(GameKind.AUCTION, [cost], values=worth, sides=np.isnan(worth))

    return Game("buyers and sellers", rules)
