"""Counting an ERGM's statistics, and drawing networks from it."""

import dataclasses
from typing import Any

import numpy as np

from tiekit._core import Csr
from tiekit._core import models as kernels
from tiekit.base import checks
from tiekit.base.machine import memory_limit
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Progress
from tiekit.generate.common import count_pairs
from tiekit.graph import Graph
from tiekit.models.ergm_terms import ergm_model
from tiekit.models.inputs import ties_of, with_ties
from tiekit.models.terms import Covariates, Formula, Model

CHAINS = 4
BURN_IN_INTERVALS = 16
MAX_STEPS = 10**10


class ErgmSample(TableResult):
    """Networks drawn from an ERGM.

    Attributes
    ----------
    terms : list of str
    statistics : numpy.ndarray
        One row a draw, one column a term.
    graphs : list of Graph
        Empty unless they were asked for.
    """

    terms: list[str] = dataclasses.field(repr=False)
    statistics: Floats
    graphs: list[Graph] = dataclasses.field(repr=False)

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return dict(zip(self.terms, self.statistics.T, strict=True))


def count_ties(csr: Csr) -> int:
    """Return the number of edges of a CSR without self-loops."""
    return csr.num_arcs // (1 if csr.directed else 2)


def chosen_interval(csr: Csr, interval: int | None) -> int:
    """Return the proposals between draws."""
    if interval is None:
        return max(1024, 2 * count_ties(csr))
    return checks.integer("interval", interval, 1, MAX_STEPS)


def ergm_statistics(
    g: Graph,
    terms: Formula,
    *,
    covariates: Covariates = None,
    threads: int | None = None,
    progress: Progress = None,
) -> dict[str, float]:
    """Return the value of each ERGM term in a network.

    Parameters
    ----------
    g, terms, covariates
        As for :func:`ergm`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.models.ergm_statistics(tk.datasets.karate(), "edges + triangle + nodematch(club)")
    {'edges': 78.0, 'triangle': 45.0, 'nodematch(club)': 67.0}
    """
    csr, model = ties_of(g), ergm_model(g, terms, covariates)
    counts = kernels.ergm_statistics(csr, model.for_kernel(), Run(threads, progress, "statistics"))
    return dict(zip(model.names, (counts + model.baseline).tolist(), strict=True))


def ergm_simulate(
    g: Graph,
    terms: Formula,
    coefficients: Any,
    *,
    covariates: Covariates = None,
    draws: int = 100,
    graphs: bool = False,
    burn_in: int | None = None,
    interval: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> ErgmSample:
    """Draw networks from an ERGM, by Metropolis-Hastings with the tie / no-tie proposal [1]_.

    The draws come from four chains, one after another in the result. A proposal takes time
    proportional to the degrees of its two nodes.

    Parameters
    ----------
    g : Graph
        The nodes with their columns, and where the chains start.
    terms, covariates
        As for :func:`ergm`.
    coefficients : list of float
        One for each statistic.
    draws : int
    graphs : bool
        Keep the networks as well as their statistics.
    burn_in, interval : int, optional
        The proposals before the first draw, and between draws. The default interval is twice the
        number of ties, and at least 1,024; the default burn-in is 16 intervals. Both take the ties
        that the model produces, if that is more than `g` has.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] M. Morris, M. S. Handcock and D. R. Hunter, "Specification of exponential-family random
       graph models", Journal of Statistical Software 24(4), 2008.

    Examples
    --------
    >>> nobody_tied = tk.Graph.from_edges([], num_nodes=50)
    >>> sample = tk.models.ergm_simulate(nobody_tied, ["edges", "gwesp"], [-4, 0.5], seed=0)
    >>> sample.statistics.shape
    (100, 2)
    """
    ties_of(g)
    model = ergm_model(g, terms, covariates)
    theta, run = model.coefficients(coefficients), Run(threads, progress, "ERGM simulation")
    return simulate(g, model, theta, draws, graphs, burn_in, interval, checks.seed_bits(seed), run)


def simulate(
    g: Graph,
    model: Model,
    theta: Floats,
    draws: int,
    graphs: bool,
    burn_in: int | None,
    interval: int | None,
    seed: int,
    run: Run,
) -> ErgmSample:
    """Draw from a model that is already built."""
    csr, terms = ties_of(g), model.for_kernel()
    draws = checks.integer("draws", draws, 1, 10**8)
    checks.fits_in_memory(24 * draws * len(theta), f"{draws:,} draws", "ask for fewer")
    chains, pairs = min(CHAINS, draws), count_pairs(g.num_nodes, g.directed)
    # The most ties that the chains, and the kept graphs, have room for.
    room = min(memory_limit() // (100 * chains + 50 * draws * graphs), 2**31 - 2)
    steps = chosen_interval(csr, interval)
    if burn_in is not None:
        burn_in = checks.integer("burn_in", burn_in, 0, MAX_STEPS)
    while True:
        # A chain that outgrows the default interval stops, and starts again with a longer one.
        most = room if interval is not None else min(room, steps)
        warm_up = BURN_IN_INTERVALS * steps if burn_in is None else burn_in
        schedule = warm_up, steps, chains, -(-draws // chains)
        counts, ties, edges = kernels.ergm_sample(
            csr, terms, theta, *schedule, 0, most, graphs, seed, run
        )
        if ties.max() <= most:
            break
        if most == room:
            raise MemoryError(
                f"the model produces over {room:,} ties, too many to hold; it may be degenerate. "
                "Lower the coefficients, or keep fewer graphs"
            )
        steps = min(4 * steps, 2 * pairs)
    kept = np.split(edges, np.cumsum(ties))[:draws] if graphs else []
    statistics = counts.reshape(-1, len(theta))[:draws] + model.baseline
    return ErgmSample(model.names, statistics, [with_ties(g, part) for part in kept])
