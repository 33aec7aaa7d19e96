"""Arithmetic on arrays with a defined answer where NumPy's would warn."""

from typing import Any

import numpy as np

from tiekit.base.types import Floats


def ratio(part: Any, whole: Any, undefined: float = 0.0) -> Floats:
    """Return part / whole, or `undefined` where the whole is 0."""
    shares = np.full(np.broadcast(part, whole).shape, undefined)
    np.divide(part, whole, out=shares, where=whole != 0)
    return shares
