"""Fitting an exponential random graph model."""

import dataclasses
from collections.abc import Iterator

import numpy as np

from tiekit._core import ConvergenceError
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress
from tiekit.graph import Graph
from tiekit.models import ergm_monte_carlo
from tiekit.models.ergm_goodness import GoodnessOfFit, compare
from tiekit.models.ergm_simulation import ErgmSample, chosen_interval, simulate
from tiekit.models.ergm_terms import PAIR_KINDS, ergm_model
from tiekit.models.estimates import DegenerateModelError, Estimates
from tiekit.models.inputs import ties_of
from tiekit.models.pseudolikelihood import pair_table
from tiekit.models.terms import Covariates, Formula, Model

_HEADINGS = {
    "exact": "exact maximum likelihood",
    "mple": "maximum pseudolikelihood; ties depend on one another, so its errors are unreliable",
    "mcmle": "Monte Carlo maximum likelihood",
}


class ErgmFit(Estimates):
    """A fitted ERGM.

    Attributes
    ----------
    terms : list of str
    coefficients, standard_errors, p_values, covariance : numpy.ndarray
        A coefficient is the log-odds that one unit of its statistic adds to a tie.
    method : {"exact", "mple", "mcmle"}
    log_likelihood : float or None
        For "mple", the log-pseudolikelihood; unknown for "mcmle".
    t_ratios : numpy.ndarray or None
        For "mcmle", how many standard deviations the last sample's mean lay from the observed.
    interval : int
        The proposals between draws, as the fit left it.
    """

    method: str
    log_likelihood: float | None
    t_ratios: Floats | None
    interval: int
    graph: Graph = dataclasses.field(repr=False)
    _model: Model = dataclasses.field(repr=False)

    def simulate(
        self,
        draws: int = 100,
        *,
        graphs: bool = False,
        seed: int | None = None,
        threads: int | None = None,
        progress: Progress = None,
    ) -> ErgmSample:
        """Draw networks from the fitted model, as :func:`ergm_simulate` does."""
        run = Run(threads, progress, "ERGM simulation")
        return self._draw(draws, graphs, seed, run)

    def goodness_of_fit(
        self,
        draws: int = 100,
        *,
        seed: int | None = None,
        threads: int | None = None,
        progress: Progress = None,
    ) -> GoodnessOfFit:
        """Compare degrees, shared partners, distances and the terms with simulated networks'."""
        with looping(threads, progress, "goodness of fit") as (run, report):

            def simulated() -> Iterator[Graph]:
                for done, g in enumerate(self._draw(draws, True, seed, run).graphs):
                    report(done / draws)
                    yield g

            return compare(self.graph, simulated(), self._model, run)

    def _draw(self, draws: int, graphs: bool, seed: int | None, run: Run) -> ErgmSample:
        # The fit made do with draws that are alike; here there are few, so they lie further apart.
        schedule = None, 4 * self.interval
        bits = checks.seed_bits(seed)
        return simulate(
            self.graph, self._model, self.coefficients, draws, graphs, *schedule, bits, run
        )

    def _heading(self) -> str:
        known = f", log-likelihood {self.log_likelihood:.6g}" if self.method == "exact" else ""
        return f"ERGM by {_HEADINGS[self.method]}{known}"


def ergm(
    g: Graph,
    terms: Formula,
    *,
    method: str = "auto",
    covariates: Covariates = None,
    draws: int = 1024,
    interval: int | None = None,
    max_iterations: int = 60,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> ErgmFit:
    r"""Fit an exponential random graph (p*) model [1]_.

    .. math:: P(Y = y) \propto \exp(\theta \cdot g(y))

    Parameters
    ----------
    g : Graph
        Weights and self-loops are ignored.
    terms : list of str, or str joined by "+"
        As in R's ergm: ``edges``, ``mutual``, ``kstar(r)``, ``istar(r)``, ``ostar(r)``,
        ``degree(d)``, ``idegree(d)``, ``odegree(d)``, ``isolates``, ``triangle``, ``ttriple``,
        ``ctriple``; for a node column x, ``nodecov(x)``, ``nodeocov(x)``, ``nodeicov(x)``,
        ``nodefactor(x)``, ``nodematch(x)``, ``nodematch(x, diff=True)``, ``absdiff(x)``;
        ``edgecov(name)``; and with a fixed decay, by default 0.5, ``gwesp(decay)``, ``gwdsp``,
        ``gwdegree``, ``gwidegree`` and ``gwodegree``.
    method : {"auto", "mple", "mcmle"}
        "auto" is maximum likelihood: exact when no tie's odds depend on other ties, otherwise by
        Monte Carlo ("mcmle"). "mple" is the quick pseudolikelihood.
    covariates : dict, optional
        For ``edgecov``: by name, an n x n matrix in node order, or a Graph or data frame.
    draws : int
        The networks simulated in an iteration. The last takes four times as many.
    interval : int, optional
        The proposals between draws. It is doubled while they are too alike.
    max_iterations : int
    seed, threads, progress
        See :mod:`tiekit`.

    Raises
    ------
    DegenerateModelError
        If terms are collinear, an estimate is infinite, or simulated networks collapse.
    tiekit.ConvergenceError
        If the Monte Carlo fit does not settle.

    References
    ----------
    .. [1] D. R. Hunter and M. S. Handcock, "Inference in curved exponential family models for
       networks", Journal of Computational and Graphical Statistics 15(3), 565-583, 2006.

    Examples
    --------
    >>> fit = tk.models.ergm(tk.datasets.karate(), ["edges", "nodematch(club)"])
    >>> fit.coefficients.round(2).tolist()
    [-3.23, 2.11]
    """
    csr, model = ties_of(g), ergm_model(g, terms, covariates)
    checks.choice("method", method, ("auto", "mple", "mcmle"))
    draws = checks.integer("draws", draws, 64, 10**7)
    max_iterations = checks.integer("max_iterations", max_iterations, 1)
    interval, bits = chosen_interval(csr, interval), checks.seed_bits(seed)
    independent = np.array([statistic.kind in PAIR_KINDS for statistic in model.statistics])
    with looping(threads, progress, "ERGM") as (run, report):
        table = pair_table(csr, model, run)
        if method == "mple" or (method == "auto" and independent.all()):
            theta, covariance, value = table.fit()
            method = "exact" if independent.all() else "mple"
            return ErgmFit(model.names, theta, covariance, method, value, None, interval, g, model)
        table.whitener()
        safe = np.zeros(len(independent))
        if independent.any():
            safe[independent] = table.select(independent).fit()[0]
        # The likelihood can have a maximum where the pseudolikelihood has none.
        try:
            start, separation = table.fit()[0], None
        except DegenerateModelError as error:
            start, separation = safe, error
        sampler = ergm_monte_carlo.Sampler(csr, model, interval, bits, run)
        try:
            found = ergm_monte_carlo.fit(sampler, start, safe, draws, max_iterations, report)
        except ConvergenceError as error:
            raise separation or error from None
    theta, covariance, t_ratios = found
    return ErgmFit(
        model.names, theta, covariance, "mcmle", None, t_ratios, sampler.interval, g, model
    )
