"""A customer's network value, and the profit of marketing to some customers.

The linear model of M. Richardson and P. Domingos, "Mining knowledge-sharing sites for viral
marketing", KDD 2002.
"""

from typing import Literal, TypeAlias

import numpy as np

from tiekit._core import ConvergenceError
from tiekit.base import checks
from tiekit.base.result import Result, TableResult, brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Labels, Mask, PerNode, Weight
from tiekit.graph import Graph, gate
from tiekit.spread.influence import in_shares, number_or_per_node

PerCustomer: TypeAlias = float | PerNode
TOLERANCE = 1e-12
MAX_SWEEPS = 100_000


class CustomerValue(TableResult):
    """What marketing to each customer alone is worth.

    Attributes
    ----------
    label : numpy.ndarray
    effect : numpy.ndarray
        The purchases that everyone gains for each unit added to this customer's own chance.
    intrinsic, network, total : numpy.ndarray
        The lift in profit from the customer's own purchase less the cost, that from the others'
        purchases, and their sum.
    """

    label: Array
    effect: Floats
    intrinsic: Floats
    network: Floats
    total: Floats


class MarketingPlan(Result):
    """Whom to market to.

    Attributes
    ----------
    targets : numpy.ndarray
        Their labels.
    lift : float
        The expected profit over that of marketing to nobody.
    chance : numpy.ndarray
        Each customer's chance of buying under the plan.
    """

    targets: Array
    lift: float
    chance: Floats


class _Market:
    """Purchase chances P solve P = reliance * own chance + (1 - reliance) * W P."""

    def __init__(
        self,
        g: Graph,
        chance: PerCustomer,
        marketed_chance: PerCustomer | None,
        self_reliance: PerCustomer,
        revenue: float,
        marketed_revenue: float | None,
        cost: PerCustomer,
        weight: Weight,
    ) -> None:
        listens = gate.as_scipy(in_shares(g, gate.chosen_weight(g, weight), Run())).T.tocsr()
        reliance = number_or_per_node(g, self_reliance, "self_reliance", 0, 1)
        if not reliance.all():
            raise ValueError(
                f"node {brief(g.labels[reliance.argmin()])} has self_reliance 0; it must be above 0"
            )
        self.reliance = np.where(listens.sum(axis=1) > 0, reliance, 1)
        listens.data *= np.repeat(1 - self.reliance, np.diff(listens.indptr))
        self._listens = listens
        own = number_or_per_node(g, chance, "chance", 0, 1)
        marketed = (
            np.minimum(2 * own, 1)
            if marketed_chance is None
            else number_or_per_node(g, marketed_chance, "marketed_chance", 0, 1)
        )
        self.revenue = checks.real("revenue", revenue)
        self.markup = 0.0
        if marketed_revenue is not None:
            self.markup = checks.real("marketed_revenue", marketed_revenue) - self.revenue
        self.cost = number_or_per_node(g, cost, "cost", 0)
        self.push = self.reliance * (marketed - own)
        self.before = self.settle(self.reliance * own)
        self.reach = self.settle(np.ones(g.num_nodes), backwards=True)

    def settle(self, inflow: Floats, *, backwards: bool = False) -> Floats:
        """Return the sum of the inflow and all its echoes."""
        matrix = self._listens.T if backwards else self._listens
        total, echo = inflow.copy(), inflow
        enough = TOLERANCE * abs(inflow).max(initial=0) * self.reliance.min(initial=1)
        for _ in range(MAX_SWEEPS):
            if abs(echo).max(initial=0) <= enough:
                return total
            echo = np.asarray(matrix @ echo)
            total += echo
        raise ConvergenceError(
            f"purchase chances did not settle in {MAX_SWEEPS:,} sweeps; raise self_reliance"
        )

    def gains(self, chances: Floats, echoes: float | Floats) -> Floats:
        """Return what each customer adds as a target; `echoes` is its effect on the targets."""
        marked_up = self.markup * (chances + self.push * echoes)
        return self.revenue * self.push * self.reach + marked_up - self.cost

    def search(self, *, best_first: bool) -> Mask:
        """Add targets while one raises the profit: the best, or else the next in turn."""
        chosen = np.zeros(len(self.push), dtype=bool)
        chances, to_targets = self.before.copy(), np.zeros(len(chosen))
        # A push comes back to its own customer from 1 to 1 / reliance times. The better end
        # stands in for the true figure until that customer is tried.
        own_echo = np.where(self.markup * self.push > 0, 1 / self.reliance, 1)
        at = 0
        while True:
            gains = np.where(chosen, 0, self.gains(chances, own_echo + to_targets))
            hopeful = np.flatnonzero(gains > 0)
            if not len(hopeful):
                return chosen
            in_turn = hopeful[hopeful.searchsorted(at) % len(hopeful)]
            at = int(gains.argmax() if best_first else in_turn)
            unit = np.zeros(len(chosen))
            unit[at] = 1
            echoes = self.settle(unit)
            gains[at] += self.markup * self.push[at] * (echoes[at] - own_echo[at])
            own_echo[at] = echoes[at]
            if gains[at] > 0 and (not best_first or gains.argmax() == at):
                chosen[at] = True
                chances += self.push[at] * echoes
                to_targets += self.settle(unit, backwards=True)


def network_value(
    g: Graph,
    *,
    chance: PerCustomer = 0.1,
    marketed_chance: PerCustomer | None = None,
    self_reliance: PerCustomer = 0.5,
    revenue: float = 1.0,
    marketed_revenue: float | None = None,
    cost: PerCustomer = 0.0,
    weight: Weight = None,
) -> CustomerValue:
    """Return what each customer is worth as the one target of marketing [1]_.

    A customer's chance of buying blends their own with the mean chance of those who influence
    them. The small part of a customer's influence that echoes back to them counts as network value.

    Parameters
    ----------
    g : Graph
        An arc runs from the one who influences to the one who listens. Self-loops are ignored.
    chance, marketed_chance : float or per-node values
        A customer's own chance of buying, without and with marketing; the second is by default
        twice the first, up to 1.
    self_reliance : float or per-node values
        The weight of one's own chance, above 0 and at most 1. It is 1 for those who hear nobody.
    revenue, marketed_revenue : float
        From a sale without and with marketing, which differ if there is a discount.
    cost : float or per-node values
        Of marketing to one customer.
    weight : str or array, optional
        How much each influence counts; equally by default.

    Returns
    -------
    CustomerValue

    References
    ----------
    .. [1] M. Richardson and P. Domingos, "Mining knowledge-sharing sites for viral marketing",
       KDD 2002.

    Examples
    --------
    >>> tk.spread.network_value(tk.datasets.karate()).effect[[0, 11, 33]].round(3).tolist()
    [2.598, 0.581, 2.719]
    """
    market = _Market(
        g, chance, marketed_chance, self_reliance, revenue, marketed_revenue, cost, weight
    )
    total = market.gains(market.before, 1)
    network = market.revenue * market.push * (market.reach - 1)
    return CustomerValue(g.labels, market.reliance * market.reach, total - network, network, total)


def marketing_plan(
    g: Graph,
    targets: Labels = None,
    *,
    method: Literal["single_pass", "greedy", "hill_climbing"] = "greedy",
    chance: PerCustomer = 0.1,
    marketed_chance: PerCustomer | None = None,
    self_reliance: PerCustomer = 0.5,
    revenue: float = 1.0,
    marketed_revenue: float | None = None,
    cost: PerCustomer = 0.0,
    weight: Weight = None,
) -> MarketingPlan:
    """Return the expected lift in profit of a marketing plan, given or searched for.

    Parameters
    ----------
    targets : label or list of labels, optional
        The plan. By default one is chosen.
    method : {"single_pass", "greedy", "hill_climbing"}
        Take all whose total value is above 0; sweep the customers, keeping each that raises the
        profit; or always add the best. With equal revenues all three give the best plan at once.
        Otherwise the last two solve the model twice for each target.
    g, chance, marketed_chance, self_reliance, revenue, marketed_revenue, cost, weight
        As for :func:`network_value`.

    Returns
    -------
    MarketingPlan

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> plan = tk.spread.marketing_plan(g, cost=0.15)
    >>> len(plan.targets), round(plan.lift, 3)
    (5, 0.285)
    >>> round(tk.spread.marketing_plan(g, g.labels, cost=0.15).lift, 3)
    -1.7
    """
    market = _Market(
        g, chance, marketed_chance, self_reliance, revenue, marketed_revenue, cost, weight
    )
    checks.choice("method", method, ("single_pass", "greedy", "hill_climbing"))
    if targets is not None:
        chosen = np.zeros(g.num_nodes, dtype=bool)
        chosen[gate.positions(g, targets)] = True
    elif method == "single_pass" or market.markup == 0:
        chosen = market.gains(market.before, 1) > 0
    else:
        chosen = market.search(best_first=method == "hill_climbing")
    gained = market.settle(market.push * chosen)
    chances = market.before + gained
    lift = market.revenue * gained.sum() + (market.markup * chances - market.cost)[chosen].sum()
    return MarketingPlan(g.labels[chosen], float(lift), chances)
