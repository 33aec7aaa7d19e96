"""Query incentive networks: how far a reward carries a question."""

import math

import numpy as np

from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.types import Floats, Ints


class Incentives(TableResult):
    """The equilibrium, one row for each depth. A row holds for all rewards up to the next row's.

    The figures are exact, so they have no standard errors.

    Attributes
    ----------
    reward : numpy.ndarray
        The least reward that carries the question to this depth.
    offer : numpy.ndarray
        What someone who is offered it offers in turn.
    depth : numpy.ndarray
    success_rate : numpy.ndarray
        The chance that an answer comes back.
    mean_hops : numpy.ndarray
        The mean depth of the nearest answer, when there is one.
    max_reward : int
    """

    reward: Ints
    offer: Ints
    depth: Ints
    success_rate: Floats
    mean_hops: Floats
    max_reward: int

    def depth_at(self, reward: int) -> int:
        """Return the depth that a reward reaches, which is also the number of its row."""
        checked = checks.integer("reward", reward, 0, self.max_reward)
        return int(self.reward.searchsorted(checked, "right")) - 1

    def least_reward(self, success_rate: float) -> int | None:
        """Return the least reward that succeeds this often; None if `max_reward` does not."""
        row = self.success_rate.searchsorted(checks.real("success_rate", success_rate, 0, 1))
        return int(self.reward[row]) if row < len(self.reward) else None


def incentives(
    children: int, presence: float, rarity: float, *, max_reward: int = 10**9
) -> Incentives:
    """Find how far a reward carries a question down a tree in which everyone takes a cut [1]_.

    Someone who cannot answer passes the question on with the offer that pays them best; relaying
    an answer costs 1. The reward needed grows like log(rarity) if ``children * presence`` is above
    2, and like a power of the rarity if it is between 1 and 2.

    Parameters
    ----------
    children : int
        Each node's children.
    presence : float
        The chance that a child takes part.
    rarity : float
        One node in this many holds the answer.
    max_reward : int
        The largest reward to consider.

    Returns
    -------
    Incentives

    References
    ----------
    .. [1] J. Kleinberg and P. Raghavan, "Query incentive networks", FOCS 2005.

    Examples
    --------
    >>> [tk.search.incentives(d, 0.5, 100).least_reward(0.5) for d in (6, 3)]
    [7, 583]
    """
    children = checks.integer("children", children, 1)
    presence = checks.real("presence", presence, 0, 1)
    holds = 1 / checks.real("rarity", rarity, 1)
    max_reward = checks.integer("max_reward", max_reward, 0, 10**12)
    rewards, rates = [0], [0.0]
    reward = 1
    while reward <= max_reward:
        one_child = presence * (holds + (1 - holds) * rates[-1])
        rate = -math.expm1(children * math.log1p(-one_child)) if one_child < 1 else 1.0
        gain = rate - rates[-1]
        rewards.append(reward)
        rates.append(rate)
        if gain <= 0:
            break
        # The next depth starts where offering this reward pays as well as offering the last.
        reward += 1 + math.ceil((reward - rewards[-2]) * rates[-2] / gain)
    depth, success = np.arange(len(rates)), np.array(rates)
    hops = np.cumsum(depth * np.diff(success, prepend=0)) / np.where(success > 0, success, math.nan)
    return Incentives(
        np.array(rewards), np.array([0, *rewards[:-1]]), depth, success, hops, max_reward
    )
