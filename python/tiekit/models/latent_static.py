"""The latent space model of one network."""

import dataclasses
import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import models as kernels
from tiekit._core import paths as path_kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Floats, Progress
from tiekit.graph import Graph, gate
from tiekit.models.embedding import aligned_with, centered, maximize, scaled_positions
from tiekit.models.estimates import Estimates
from tiekit.models.inputs import check_square_fits, ties_of
from tiekit.models.pseudolikelihood import pair_table
from tiekit.models.terms import Covariates, Model, Statistic, Subject, checked_covariates

# Nodes tend to meet, where their distance has a kink that stalls the climb. So a number is added to
# each squared distance, and lowered stage by stage; each with the tolerance of its stage.
STAGES = ((1e-1, 1e-7), (1e-2, 1e-7), (1e-3, 1e-7), (1e-4, 1e-7), (1e-6, 1e-7), (1e-8, 1e-8))


class LatentPosterior(Estimates):
    """Draws from a latent space model's posterior.

    Attributes
    ----------
    terms : list of str
    coefficients, standard_errors, covariance : numpy.ndarray
        The posterior means, standard deviations and covariance.
    coefficient_draws : numpy.ndarray
        (draw, term).
    position_draws : numpy.ndarray
        (draw, node, axis), each aligned with the fitted positions.
    """

    coefficient_draws: Floats
    position_draws: Floats


class LatentSpace(Result):
    """Nodes placed so that near ones are likely to be tied.

    Attributes
    ----------
    positions : numpy.ndarray
        One row a node. Only the distances mean anything.
    terms : list of str
        "intercept", then the covariates.
    coefficients : numpy.ndarray
    log_likelihood : float
    posterior : LatentPosterior or None
        With ``draws=``; it holds the standard errors.
    """

    positions: Floats
    terms: list[str]
    coefficients: Floats
    log_likelihood: float
    posterior: LatentPosterior | None = dataclasses.field(repr=False)
    _covariates: Floats = dataclasses.field(repr=False)

    def probabilities(self) -> Floats:
        """Return the n x n chances of a tie, in node order."""
        from scipy.spatial.distance import cdist
        from scipy.special import expit

        odds = self.coefficients[0] - cdist(self.positions, self.positions)
        chances: Floats = expit(odds + np.tensordot(self.coefficients[1:], self._covariates, 1))
        np.fill_diagonal(chances, 0)
        return chances


def latent_space(
    g: Graph,
    dimension: int = 2,
    *,
    covariates: Covariates = None,
    variance: float = 10.0,
    restarts: int = 0,
    draws: int = 0,
    burn_in: int = 2000,
    interval: int = 10,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> LatentSpace:
    r"""Place the nodes in a space in which distance explains the ties [1]_. O(n^2) a step.

    .. math:: \operatorname{logit} P(y_{ij}) = \alpha + \beta \cdot x_{ij} - \|z_i - z_j\|

    Parameters
    ----------
    g : Graph
        Weights and self-loops are ignored.
    dimension : int
    covariates : dict, optional
        By name, an n x n matrix in node order, or a Graph or data frame.
    variance : float
        Of each coordinate's normal prior, which keeps components at a finite distance.
    restarts : int
        Further tries from disturbed positions, since there are local optima. The best is kept.
    draws : int
        If not 0, also sample the posterior, which gives standard errors.
    burn_in, interval : int
        The Metropolis sweeps before the first draw, and between draws.
    seed, threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] P. D. Hoff, A. E. Raftery and M. S. Handcock, "Latent space approaches to social network
       analysis", Journal of the American Statistical Association 97, 1090-1098, 2002.

    Examples
    --------
    >>> chances = tk.models.latent_space(tk.datasets.karate(), seed=0).probabilities()
    >>> bool(chances[0, 1] > 0.5 > chances[0, 33])
    True
    """
    csr = ties_of(g)
    n, dimension = g.num_nodes, checks.integer("dimension", dimension, 1, 100)
    variance = checks.real("variance", variance, 1e-6, 1e12)
    restarts = checks.integer("restarts", restarts)
    draws = checks.integer("draws", draws, 2 if draws else 0, 10**8)
    sweeps = (
        checks.integer("burn_in", burn_in, 0, 10**9),
        checks.integer("interval", interval, 1, 10**9),
    )
    checks.fits_in_memory(24 * draws * n * dimension, f"{draws:,} draws", "ask for fewer")
    subject, bits = Subject(g, checked_covariates(covariates)), checks.seed_bits(seed)
    check_square_fits(n, 2 + 3 * len(subject.covariates), "a latent space model")
    terms = ["intercept", *subject.covariates]
    tables = np.array([subject.matrix(name) for name in terms[1:]]).reshape(len(terms) - 1, n, n)

    with looping(threads, progress, "latent space") as (run, report):
        coefficients = _without_space(csr, subject, terms, tables, run)
        fitter = _Fitter(csr, dimension, tables, variance, run)
        first, rng = _hop_positions(g, dimension, run), np.random.default_rng(bits)
        tries = []
        for attempt in range(1 + restarts):
            start = first + rng.normal(scale=1 if attempt else 0.01, size=first.shape)
            share = functools.partial(report, attempt / (1 + restarts + bool(draws)))
            tries.append(fitter.climb(np.append(start, coefficients), share))
        best = max(tries, key=lambda found: fitter.objective(found, 0.0)[0])
        positions = centered(best[: first.size].reshape(first.shape))
        value = kernels.latent_likelihood(csr, dimension, tables, best, 0.0, run)[0]
        posterior = None
        if draws:
            sampled = kernels.latent_posterior(
                csr, dimension, tables, best, variance, *sweeps, draws, bits, run
            )
            posterior = _summarize(sampled.reshape(draws, -1), positions, terms)
    return LatentSpace(positions, terms, best[first.size :], value, posterior, tables)


def _without_space(
    csr: Csr, subject: Subject, terms: list[str], tables: Floats, run: Run
) -> Floats:
    """Return the logistic regression on the covariates, which also checks that one exists."""
    given = zip(tables, terms[1:], strict=True)
    statistics = [Statistic(kernels.TermKind.MATRIX, table, name) for table, name in given]
    return pair_table(csr, Model([subject.by_ends(1.0, 0.0, terms[0]), *statistics]), run).fit()[0]


def _hop_positions(g: Graph, dimension: int, run: Run) -> Floats:
    n = g.num_nodes
    everyone = np.arange(n, dtype=np.int32)
    squares = path_kernels.distances(gate.as_csr(g, symmetric=True), everyone, run).reshape(n, n)
    parts = [squares[part] for part in row_slices(n, n)]
    beyond = max(part.max(where=np.isfinite(part), initial=0) for part in parts) + 1
    for part in parts:
        np.square(np.minimum(part, beyond, out=part), out=part)
    return scaled_positions(lambda x: centered(squares @ centered(x)) / -2, n, dimension)


class _Fitter(NamedTuple):
    """The penalised likelihood, in the positions followed by the coefficients."""

    csr: Csr
    dimension: int
    tables: Floats
    variance: float
    run: Run

    def objective(self, parameters: Floats, smoothing: float) -> tuple[float, Floats]:
        value, gradient = kernels.latent_likelihood(
            self.csr, self.dimension, self.tables, parameters, smoothing, self.run
        )
        coordinates = parameters[: self.csr.num_nodes * self.dimension]
        gradient[: len(coordinates)] -= coordinates / self.variance
        return value - float(coordinates @ coordinates) / (2 * self.variance), gradient

    def climb(self, start: Floats, tick: Callable[[], None]) -> Floats:
        # Curvature grows with the ties that a parameter touches: put all on one scale.
        n, ties = self.csr.num_nodes, self.csr.num_arcs / 2
        degrees = np.diff(self.csr.offsets) + np.bincount(self.csr.targets, minlength=n)
        sizes = np.array([1, *(np.linalg.norm(table) / n for table in self.tables)])
        units = np.append(np.repeat(degrees / 2 + 1, self.dimension), ties * sizes**2) ** -0.5

        def rescaled(smoothing: float, x: Floats) -> tuple[float, Floats]:
            tick()
            value, gradient = self.objective(x * units, smoothing)
            return value, gradient * units

        best: Floats = start / units
        for smoothing, tol in STAGES:
            best = maximize(functools.partial(rescaled, smoothing), best, tol)
        return np.asarray(best * units)


def _summarize(sampled: Floats, positions: Floats, terms: list[str]) -> LatentPosterior:
    places, coefficients = sampled[:, : positions.size], sampled[:, positions.size :]
    turned = np.array([aligned_with(draw.reshape(positions.shape), positions) for draw in places])
    covariance = np.atleast_2d(np.cov(coefficients.T))
    return LatentPosterior(
        terms, coefficients.mean(axis=0), covariance, coefficients.copy(), turned
    )
