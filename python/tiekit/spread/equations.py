"""Epidemics without simulation: the compartment equations, and a network's thresholds."""

import math

import numpy as np

from tiekit._core import ConvergenceError
from tiekit.base import checks
from tiekit.base.result import Result, TableResult, brief
from tiekit.base.types import Array, Floats
from tiekit.centrality import spectral_radius
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.spread.epidemics import Disease, checked_rates


class Compartments(TableResult):
    """The shares of a well-mixed population over time.

    Attributes
    ----------
    time, susceptible, exposed, infectious, recovered : numpy.ndarray
    r0 : float
        The basic reproduction number, beta / gamma.
    final_size : float
        The share ever infected in the long run; for SIS, the share that stays infectious.
    peak, peak_time : float
        The largest infectious share up to the last time, and when it came.
    """

    time: Floats
    susceptible: Floats
    exposed: Floats
    infectious: Floats
    recovered: Floats
    r0: float
    final_size: float
    peak: float
    peak_time: float


class EpidemicThreshold(Result):
    """Where large epidemics become possible; infinite if they never do.

    Attributes
    ----------
    sir : float
        The chance of crossing one edge, beta / (beta + gamma) in continuous time, above which SIR
        takes off in a random network with these degrees.
    sis : float
        The value of beta / gamma below which SIS dies out quickly: 1 / the largest eigenvalue.
    """

    sir: float
    sis: float


def compartments(
    times: float | Array | list[float],
    *,
    beta: float,
    gamma: float,
    sigma: float | None = None,
    model: Disease = "sir",
    infectious: float = 0.001,
    exposed: float = 0.0,
    immune: float = 0.0,
) -> Compartments:
    """Solve the equations of an epidemic in which everyone meets everyone [1]_.

    Parameters
    ----------
    times : float or array
        The rising times to report, from 0 on; or the last of 201 even ones.
    beta : float
        The rate at which one person infects others. On a network that is about the rate along one
        edge times the mean degree.
    gamma, sigma, model
        As for :func:`epidemic`.
    infectious, exposed, immune : float
        The shares at time 0. The rest are susceptible, and the immune count as recovered.

    Returns
    -------
    Compartments

    References
    ----------
    .. [1] W. O. Kermack and A. G. McKendrick, "A contribution to the mathematical theory of
       epidemics", Proceedings of the Royal Society A 115, 700-721, 1927.

    Examples
    --------
    >>> course = tk.spread.compartments(160, beta=0.3, gamma=0.1)
    >>> round(course.final_size, 4), round(course.peak, 4), round(course.peak_time, 1)
    (0.9406, 0.3008, 38.4)
    """
    from scipy.integrate import solve_ivp

    beta, gamma, sigma = checked_rates(model, beta, gamma, sigma)
    given = {"exposed": exposed, "infectious": infectious, "immune": immune}
    shares = [checks.real(name, share, 0, 1) for name, share in given.items()]
    if sum(shares) > 1 + 1e-12:
        raise ValueError(f"infectious, exposed and immune sum to {sum(shares):g}, which is over 1")
    if exposed and model != "seir":
        raise ValueError('only model="seir" has an exposed share')
    start = np.array([max(1 - sum(shares), 0), *shares])
    at = _output_times(times)

    def slopes(_: float, state: Floats) -> Floats:
        s, e, i, _ = state
        caught, healed = beta * s * i, gamma * i
        onset = sigma * e if model == "seir" else caught
        returned = healed if model == "sis" else 0
        return np.array([returned - caught, caught - onset, onset - healed, healed - returned])

    # The absolute tolerance follows the first cases, whose growth sets the time of the peak.
    floor = max(1e-12 * (infectious + exposed), 1e-100)
    path = solve_ivp(slopes, (0, at[-1]), start, "LSODA", dense_output=True, rtol=1e-10, atol=floor)
    if not path.success or path.sol is None:
        raise ConvergenceError(f"the compartment equations could not be solved: {path.message}")
    solution = path.sol
    top = int(path.y[2].argmax())
    around = np.linspace(path.t[max(top - 1, 0)], path.t[min(top + 1, len(path.t) - 1)], 2001)
    heights = solution(around)[2]
    r0 = beta / gamma if gamma else math.inf if beta else 0.0
    s, e, i, r = np.clip(solution(at), 0, 1)
    stalled = model == "seir" and sigma == 0
    size = _final_size(start, r0, gamma, model, stalled)
    return Compartments(
        at, s, e, i, r, r0, size, float(heights.max()), float(around[heights.argmax()])
    )


def epidemic_threshold(g: Graph) -> EpidemicThreshold:
    """Estimate how contagious a disease must be to spread widely on a network.

    Parameters
    ----------
    g : Graph
        Direction, weights and self-loops are ignored.

    Returns
    -------
    EpidemicThreshold

    References
    ----------
    .. [1] M. E. J. Newman, "Spread of epidemic disease on networks", Physical Review E 66, 2002.

    Examples
    --------
    >>> tk.spread.epidemic_threshold(tk.datasets.karate())
    EpidemicThreshold(sir=0.147727, sis=0.148683)
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    if csr.num_arcs == 0:
        return EpidemicThreshold(math.inf, math.inf)
    simple = g.filter_edges(g.edges[:, 0] != g.edges[:, 1]) if g.num_loops else g
    simple = simple.to_undirected()
    degrees = np.diff(csr.offsets)
    onward = int(degrees @ (degrees - 1))
    return EpidemicThreshold(
        csr.num_arcs / onward if onward else math.inf, 1 / spectral_radius(simple)
    )


def _output_times(times: float | Array | list[float]) -> Floats:
    at = numbers("times", times)
    if at.ndim == 0:
        return np.linspace(0, checks.real("times", times, 0, strict=True), 201)
    if at.ndim > 1 or not (
        len(at) and at[0] >= 0 and 0 < at[-1] < math.inf and all(np.diff(at) > 0)
    ):
        raise ValueError(f"times must be finite, rise, and run from 0 or later, not {brief(at)}")
    return at.copy()


def _final_size(start: Floats, r0: float, gamma: float, model: Disease, stalled: bool) -> float:
    from scipy.optimize import brentq

    s, e, i, _ = start.tolist()
    carriers = i if stalled else e + i
    if carriers == 0 or r0 == 0:
        return 0.0 if model == "sis" and gamma else float(e + i)
    if model == "sis":
        return float(max(s + i - 1 / r0, 0))

    def excess(caught: float) -> float:
        return float(-s * math.expm1(-r0 * (carriers + (0 if stalled else caught))) - caught)

    return float(e + i + brentq(excess, 0, s, xtol=1e-300, maxiter=2000))
