"""Young's diffusion of innovations, and the cohesion that makes it fast."""

import math

import numpy as np

from tiekit._core import spread as kernels
from tiekit.base import checks
from tiekit.base.result import TableResult, brief
from tiekit.base.run import Run
from tiekit.base.trials import mean_and_stderr, share_stderr, trial_count
from tiekit.base.types import Array, Floats, Labels, PerNode, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.spread.influence import number_or_per_node

MAX_GROUP = 20


class Adoption(TableResult):
    """How an innovation fared. As a table it is the share of adopters over time.

    Attributes
    ----------
    times, share, share_stderr : numpy.ndarray
        The mean share of adopters over time, and its standard error.
    shares : numpy.ndarray
        The same for each trial, one row each.
    waits : numpy.ndarray
        For each trial, when the share first reached the goal; infinite if not by the horizon.
    reached, reached_stderr, wait, wait_stderr : float
        The share of the trials that reached the goal, and their mean wait, with standard errors.
    chance, chance_stderr : numpy.ndarray
        For each node, the share of the trials that it ended as an adopter, and its standard error.
    """

    times: Floats
    share: Floats
    share_stderr: Floats
    shares: Floats
    waits: Floats
    reached: float
    reached_stderr: float
    wait: float
    wait_stderr: float
    chance: Floats
    chance_stderr: Floats

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return {"time": self.times, "share": self.share, "share_stderr": self.share_stderr}


def innovation(
    g: Graph,
    payoffs: Array | list[list[float]],
    *,
    beta: float,
    horizon: float,
    adopters: Labels = None,
    taste: float | PerNode = 0.0,
    goal: float = 0.9,
    points: int = 101,
    weight: Weight = None,
    trials: int = 100,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Adoption:
    """Simulate people choosing between a new way and an old, each worth more when shared [1]_.

    Each node reconsiders at rate 1, and adopts with probability 1 / (1 + exp(-beta * advantage)).
    A trial costs about m times the horizon.

    Parameters
    ----------
    g : Graph
        A node plays with those that have arcs to it. Self-loops are ignored.
    payoffs : 2 x 2 array
        ``[[a, c], [d, b]]``: the first row is what the new way pays against the new and the old,
        and the second what the old way does. Matching must pay: a > d and b > c.
    beta : float
        How sharply people respond. At infinity they take the better way, and keep theirs in a tie.
    horizon : float
        When to stop.
    adopters : label or list of labels, optional
        Those who start with the new way.
    taste : float or per-node values
        What the new way is worth over the old to each person alone.
    goal : float
        The share of adopters whose first arrival is timed.
    points : int
        The number of even times to report, 0 and the horizon among them.
    weight : str or array, optional
        How much each edge counts; 1 by default.
    trials : int
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Adoption

    References
    ----------
    .. [1] H. P. Young, "The diffusion of innovations in social networks", 2000.

    Examples
    --------
    >>> ring = tk.Graph.from_edges([(v, (v + 1) % 30) for v in range(30)])
    >>> tk.spread.innovation(ring, [[3, 0], [0, 2]], beta=1, horizon=500, seed=0).reached
    1.0
    """
    csr = gate.strength_csr(g, weight, loops=False)
    table = numbers("payoffs", payoffs)
    if table.shape != (2, 2) or not (abs(table) < 1e100).all():
        raise ValueError(
            f"payoffs must be finite numbers as [[a, c], [d, b]], not {brief(payoffs)}"
        )
    (a, c), (d, b) = table.tolist()
    if a <= d or b <= c:
        raise ValueError(f"payoffs [[a, c], [d, b]] need a > d and b > c, not {table.tolist()}")
    beta = beta if beta == math.inf else checks.real("beta", beta, 0)
    times = np.linspace(
        0, checks.real("horizon", horizon, 0), checks.integer("points", points, 2, 10**7)
    )
    trials = trial_count(trials, 20 * len(times))
    enough = math.ceil(checks.real("goal", goal, 0, 1) * g.num_nodes * (1 - 1e-12))
    counts, waits, times_adopted = kernels.adoption_trials(
        csr,
        a - d,
        b - c,
        number_or_per_node(g, taste, "taste"),
        beta,
        gate.distinct_positions(g, [] if adopters is None else adopters),
        times,
        enough,
        checks.seed_bits(seed),
        0,
        trials,
        Run(threads, progress, "innovation"),
    )
    shares = counts.reshape(trials, -1) / max(g.num_nodes, 1)
    chance = times_adopted / trials
    return Adoption(
        times,
        shares.mean(axis=0),
        shares.std(axis=0) / math.sqrt(trials - 1 or math.nan),
        shares,
        waits,
        *mean_and_stderr(np.isfinite(waits)),
        *mean_and_stderr(waits[np.isfinite(waits)]),
        chance,
        share_stderr(chance, trials),
    )


def close_knittedness(g: Graph, nodes: Labels) -> float:
    """Return how well a small group can hold to an innovation on its own, from 0 to 1/2.

    It is the least, over the parts of the group, of the edges between the part and the group over
    the part's summed degrees. If everyone is in a small group with a value above
    (b - c) / (a - d + b - c), the wait in :func:`innovation` does not grow with the network.

    Parameters
    ----------
    g : Graph
        Direction, weights and self-loops are ignored.
    nodes : list of labels
        At most 20: every part is tried.

    Returns
    -------
    float
        NaN if no member has an edge.

    Examples
    --------
    >>> ring = tk.Graph.from_edges([(v, (v + 1) % 30) for v in range(30)])
    >>> tk.spread.close_knittedness(ring, range(5))
    0.4
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    group = gate.distinct_positions(g, nodes)
    if len(group) > MAX_GROUP:
        raise ValueError(f"nodes must name at most {MAX_GROUP} nodes, not {len(group):,}")
    # Entry t is for the part whose members are the bits of t.
    ties = degrees = np.zeros(1, dtype=np.int64)
    for v in group:
        neighbors = csr.targets[csr.offsets[v] : csr.offsets[v + 1]]
        inside = int((1 << np.flatnonzero(np.isin(group, neighbors))).sum())
        counted_already = np.bitwise_count(np.arange(len(ties)) & inside)
        ties = np.concatenate([ties, ties + inside.bit_count() - counted_already])
        degrees = np.concatenate([degrees, degrees + len(neighbors)])
    linked = degrees > 0
    return float((ties[linked] / degrees[linked]).min()) if linked.any() else math.nan
