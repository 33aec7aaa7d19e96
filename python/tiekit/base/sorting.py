"""NumPy's slow sorts, in a form that Ctrl-C can leave."""

from typing import Any

import numpy as np

from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Ints


def argsort(keys: Array) -> Ints:
    """Return the order of rising keys, in which ties keep theirs."""
    return interruptible(lambda: keys.argsort(kind="stable"), len(keys))


def lexsort(*keys: Array) -> Ints:
    """Return the order by the last of the keys, with ties settled by those before it."""
    return interruptible(lambda: np.lexsort(keys), len(keys[0]))


def unique(values: Array, **wanted: Any) -> tuple[Array, ...]:
    """Return the distinct values, and what ``np.unique``'s options ask for."""
    return tuple(interruptible(lambda: np.unique(values, **wanted), values.size))
