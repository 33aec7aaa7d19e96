"""What every fit shares: the table of estimates, its errors, and Newton's method."""

import dataclasses
from collections.abc import Callable, Sequence

import numpy as np

from tiekit._core import ConvergenceError
from tiekit.base.result import TableResult, format_table
from tiekit.base.types import Array, Floats
from tiekit.graph.labels import object_array


class DegenerateModelError(ConvergenceError, ValueError):
    """The model has no usable estimate for these data, however long the fit runs."""


class Estimates(TableResult):
    """Coefficients with their standard errors, in the order of `terms`."""

    terms: list[str] = dataclasses.field(repr=False)
    coefficients: Floats
    covariance: Floats

    @property
    def standard_errors(self) -> Floats:
        """Each coefficient's standard error."""
        return np.sqrt(np.diag(self.covariance))

    @property
    def p_values(self) -> Floats:
        """The two-sided Wald test that each coefficient is 0."""
        from scipy.special import ndtr

        return 2 * ndtr(-np.abs(self.coefficients / self.standard_errors))

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return {
            "term": object_array(self.terms),
            "coefficient": self.coefficients,
            "standard_error": self.standard_errors,
            "p_value": self.p_values,
        }

    def _heading(self) -> str:
        return type(self).__name__

    def __repr__(self) -> str:
        return f"{self._heading()}\n{format_table(self.columns(), len(self.terms))}"


def involved(names: Sequence[str], direction: Floats) -> str:
    """Name the terms that make up a direction."""
    size = np.abs(direction)
    return ", ".join(name for name, s in zip(names, size, strict=True) if s > 1e-3 * size.max())


def whitening(rows: Floats, names: Sequence[str], complaint: str) -> Floats:
    """Return W such that the columns of ``rows @ W`` are orthonormal, or name those that cannot be.

    `complaint` is the error's text, with a place for the names.
    """
    sizes = np.linalg.norm(rows, axis=0)
    sizes[sizes == 0] = 1
    triangle = np.linalg.qr(rows / sizes, mode="r") if len(rows) else rows
    _, spreads, axes = np.linalg.svd(np.vstack([triangle, np.zeros((len(names),) * 2)]))
    if spreads[-1] < 1e-9:
        flat = np.linalg.norm(axes[spreads < 1e-9], axis=0)
        raise DegenerateModelError(complaint.format(involved(names, flat)))
    whitener: Floats = axes.T / spreads / sizes[:, None]
    return whitener


def maximize_concave(
    evaluate: Callable[[Floats, Floats], tuple[float, Floats, Floats]],
    rows: Floats,
    whitener: Floats,
    names: Sequence[str],
) -> tuple[Floats, Floats, float]:
    """Return the maximum of a log-likelihood in ``rows @ theta``, its covariance and its value.

    `evaluate(rows, theta)` gives the value, the gradient, and the information matrix.
    """
    white = rows @ whitener
    theta = np.zeros(len(names))
    value, gradient, information = evaluate(white, theta)
    initial = np.linalg.norm(information, 2)
    for _ in range(100):
        curvatures, axes = np.linalg.eigh(information)
        # Where the maximum is at infinity, the surface flattens on the way there.
        if not curvatures[0] > 1e-12 * initial:
            break
        step = np.linalg.solve(information, gradient)
        if np.abs(white @ step).max() < 1e-10:
            covariance = whitener @ np.linalg.inv(information) @ whitener.T
            return whitener @ (theta + step), covariance, value
        floor = value - 1e-9 * (1 + abs(value))
        while not (found := evaluate(white, theta + step))[0] >= floor:
            step /= 2
        theta += step
        value, gradient, information = found
    runaway = (whitener @ axes[:, 0]) * np.linalg.norm(rows, axis=0)
    raise DegenerateModelError(
        f"the estimate is infinite for {involved(names, runaway)}: the network is as extreme in "
        "that as it could be (separation); drop the term, or merge rare categories"
    )
