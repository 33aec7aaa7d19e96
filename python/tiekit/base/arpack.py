"""The one call of ARPACK's symmetric eigensolver."""

from typing import Any, Literal

from tiekit._core import ConvergenceError
from tiekit.base.types import Floats


def lanczos(
    operator: Any,
    count: int,
    which: Literal["LA", "LM"],
    start: Floats,
    tol: float,
    restarts: int,
) -> tuple[Floats, Floats]:
    """Return the largest eigenvalues, by value (LA) or size (LM), and their vectors, unsorted."""
    from scipy.sparse import linalg

    width = min(len(start) - 1, 2 * count + 24)
    try:
        return linalg.eigsh(
            operator, count, which=which, v0=start, ncv=width, maxiter=restarts, tol=tol
        )
    except linalg.ArpackError:
        raise ConvergenceError(
            f"the top {count} values of the spectrum lie too close together to be told apart in "
            f"{restarts:,} restarts, as on a long path or a large grid"
        ) from None
