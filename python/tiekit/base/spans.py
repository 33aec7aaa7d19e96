"""Runs of consecutive positions."""

import numpy as np

from tiekit.base.types import Array, Ints


def spanned(first: Array, sizes: Array) -> Ints:
    """Return the positions in runs of these sizes, one run after another."""
    return np.asarray(np.arange(sizes.sum()) + np.repeat(first - np.cumsum(sizes) + sizes, sizes))
