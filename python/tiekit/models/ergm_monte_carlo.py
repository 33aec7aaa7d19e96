"""Monte Carlo maximum likelihood (Geyer and Thompson 1992; Hunter and Handcock 2006).

Damped Newton steps on simulated moments bring the model to the observed statistics. A larger sample
then confirms that, and importance sampling on it gives the estimate and its covariance.
"""

from collections.abc import Callable

import numpy as np

from tiekit._core import ConvergenceError, Csr
from tiekit._core import models as kernels
from tiekit.base.run import Run
from tiekit.base.types import Floats
from tiekit.generate.common import count_pairs
from tiekit.models.ergm_simulation import BURN_IN_INTERVALS, CHAINS, count_ties
from tiekit.models.estimates import DegenerateModelError, maximize_concave, whitening
from tiekit.models.terms import Model

MAX_COLLAPSES = 8
MAX_SLOWDOWN = 64
# A step moves the mean by at most this many standard deviations, so it stays within the sample.
MAX_STEP = 2.0
_ADVICE = "Try gwesp, gwdsp or gwdegree in place of triangles and stars, or a smaller decay"
_STUCK = "the model is degenerate: its simulated networks hardly vary in {}. " + _ADVICE


class Sampler:
    """Draws a model's statistics, as differences from the observed ones."""

    def __init__(self, csr: Csr, model: Model, interval: int, seed: int, run: Run) -> None:
        self.names = model.names
        self.interval = interval
        self._longest = MAX_SLOWDOWN * interval
        self._csr, self._terms, self._run = csr, model.for_kernel(), run
        self._seeds = np.random.SeedSequence(seed)
        self._observed = kernels.ergm_statistics(csr, self._terms, run)
        ties, pairs = count_ties(csr), count_pairs(csr.num_nodes, csr.directed)
        self._bounds = 0, pairs
        # Only a model with this term is bound to reproduce the number of ties.
        if "edges" in (name.lower().removesuffix("()") for name in self.names):
            self._bounds = ties // 5 - 10, min(5 * ties, (ties + pairs) // 2) + 50

    def draw(self, theta: Floats, draws: int) -> Floats:
        """Return (chain, draw, statistic), or raise if the networks collapse."""
        seed = int(self._seeds.spawn(1)[0].generate_state(1, np.uint64)[0])
        schedule = BURN_IN_INTERVALS * self.interval, self.interval, CHAINS, draws // CHAINS
        counts, ties, _ = kernels.ergm_sample(
            self._csr, self._terms, theta, *schedule, *self._bounds, False, seed, self._run
        )
        if np.isnan(counts).any():
            towards = "full" if ties.max() > self._bounds[1] else "empty"
            raise DegenerateModelError(
                f"the model is degenerate: its simulated networks run off towards the {towards} "
                f"graph instead of resembling the observed one. {_ADVICE}"
            )
        differences = counts.reshape(CHAINS, -1, len(theta)) - self._observed
        # Running sums gather rounding, which must not pass for variation.
        differences[np.abs(differences) < 1e-10 * (1 + np.abs(self._observed))] = 0
        return differences

    def slow_down(self) -> None:
        """Double the interval."""
        if self.interval >= self._longest:
            raise ConvergenceError(
                f"the fit did not converge: even {self.interval:,} proposals apart the simulated "
                f"networks are alike, as in a nearly degenerate model. {_ADVICE}, or raise interval"
            )
        self.interval *= 2


def effective_size(chains: Floats) -> float:
    """Return the independent draws that the worst statistic's are worth.

    Centring on the mean of all chains makes their disagreement count as autocorrelation.
    """
    length = chains.shape[1]
    spectrum = np.fft.rfft(chains - chains.mean(axis=(0, 1)), 2 * length, axis=1)
    covariances = np.fft.irfft(np.abs(spectrum) ** 2, axis=1)[:, :length].sum(axis=0)
    correlations = covariances / covariances[0]
    leading = np.logical_and.accumulate(correlations > 0, axis=0)
    return float(len(chains) * length / (2 * (correlations * leading).sum(axis=0) - 1).max())


def fit(
    sampler: Sampler,
    start: Floats,
    safe: Floats,
    draws: int,
    max_iterations: int,
    report: Callable[[float], None],
) -> tuple[Floats, Floats, Floats]:
    """Return the estimate, its covariance, and the t-ratios of the last sample.

    `safe` is a model that does not collapse, to fall back towards.
    """
    theta, confirming, collapses = start, False, []
    safe_excess = sampler.draw(safe, draws // 8).mean(axis=(0, 1))
    problem = "it had no iteration left to confirm the estimate"
    for iteration in range(max_iterations):
        report(iteration / max_iterations)
        try:
            chains = sampler.draw(theta, 4 * draws if confirming else draws)
            sample = chains.reshape(-1, len(theta))
            excess = sample.mean(axis=0)
            whitener = whitening((sample - excess) / np.sqrt(len(sample)), sampler.names, _STUCK)
        except DegenerateModelError as error:
            collapses.append(error)
            if len(collapses) == MAX_COLLAPSES:
                raise
            theta, confirming = (theta + safe) / 2, False
            continue
        # The likelihood's slope is minus the excess: go back if it now falls faster than it rose.
        if excess @ (theta - safe) > max(1, -safe_excess @ (theta - safe)):
            theta, confirming = (theta + safe) / 2, False
            continue
        safe, safe_excess = theta, excess
        t_ratios, size = excess / sample.std(axis=0), effective_size(chains)
        mixed = size >= draws / (5 if confirming else 10)
        # The second part allows for the sample's own noise.
        matched = mixed and np.abs(t_ratios).max() < 0.1 + 2 / np.sqrt(size)
        if matched and confirming:
            shift, covariance, _ = maximize_concave(
                _likelihood_ratio, sample, whitener, sampler.names
            )
            return theta + shift, covariance, t_ratios
        if not mixed and np.linalg.norm(excess @ whitener) < 2 * MAX_STEP:
            sampler.slow_down()
        if not matched:
            worst = np.abs(t_ratios).argmax()
            problem = f"{sampler.names[worst]} was off by {t_ratios[worst]:.2f} standard deviations"
        confirming = matched or (confirming and mixed)
        theta = theta + whitener @ _damped_step(sample @ whitener)
    if len(collapses) > 1:
        raise collapses[-1]
    raise ConvergenceError(
        f"the fit did not converge in {max_iterations} iterations: {problem}. "
        "Raise max_iterations or interval, or simplify the model"
    )


def _damped_step(white: Floats) -> Floats:
    """Return Newton's step for a sample of unit covariance, cut to what the sample supports."""
    excess = white.mean(axis=0)
    step: Floats = -excess / max(1, float(np.linalg.norm(excess)) / MAX_STEP)
    aim = step @ step
    # In a skewed sample the mean, once reweighted, can move much further than intended.
    while (-_likelihood_ratio(white, step)[1] - excess) @ step > 1.5 * np.sqrt(aim * (step @ step)):
        step *= 0.7
    return step


def _likelihood_ratio(sample: Floats, shift: Floats) -> tuple[float, Floats, Floats]:
    from scipy.special import logsumexp

    log_weights = sample @ shift
    log_total = float(logsumexp(log_weights))
    weights = np.exp(log_weights - log_total)
    mean = weights @ sample
    return -log_total, -mean, ((sample - mean).T * weights) @ (sample - mean)
