"""Random graphs with given degrees."""

from typing import Any

import numpy as np

from tiekit._core import generate as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Nodes, Progress
from tiekit.generate.common import check_size, counts, numbered_graph
from tiekit.generate.null_model import SWAPS, swap_attempts
from tiekit.graph import Graph


def configuration(
    degrees: Any,
    in_degrees: Any = None,
    *,
    method: str = "simple",
    swaps: float = SWAPS,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return a random graph with the given degrees.

    Parameters
    ----------
    degrees : list of int
        One a node; with `in_degrees`, the out-degrees.
    in_degrees : list of int, optional
        Makes the graph directed.
    method : {"simple", "multigraph", "erased"}
        "simple" gives exactly these degrees: it builds one such graph and shuffles it as
        :func:`rewire` does. "multigraph" matches edge ends at random, which is far quicker, and
        keeps the self-loops and repeated rows. "erased" drops those, so hubs fall short.
    swaps : float
        For "simple", the swaps tried for each edge.
    seed, threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.degree(tk.generate.configuration([3, 2, 2, 2, 1], seed=0)).tolist()
    [3, 2, 2, 2, 1]
    """
    checks.choice("method", method, ("simple", "multigraph", "erased"))
    sent = counts("degrees", degrees)
    directed = in_degrees is not None
    received = counts("in_degrees", in_degrees if directed else [])
    if not directed:
        m, odd = divmod(int(sent.sum(dtype=np.int64)), 2)
        if odd:
            raise ValueError(f"the degrees add up to {2 * m + 1:,}, but every edge has two ends")
    elif len(sent) != len(received):
        raise ValueError(f"there are {len(sent):,} degrees but {len(received):,} in_degrees")
    else:
        m = matching_totals(degrees=sent, in_degrees=received)
    check_size(len(sent), m, 48)
    bits, run = checks.seed_bits(seed), Run(threads, progress, "configuration")
    attempts = swap_attempts(swaps, m)
    if method == "simple":
        ordered = kernels.realize_degrees(sent, received, Run(threads))
        edges = kernels.swap_edges(ordered, directed, attempts, bits, run)
    else:
        edges = kernels.match_stubs(sent, received, method == "erased", bits, run)
    return numbered_graph(len(sent), edges, threads, directed=directed)


def matching_totals(**lists: Nodes) -> int:
    """Return the sum that two lists of degrees must share."""
    first, second = (int(values.sum(dtype=np.int64)) for values in lists.values())
    if first != second:
        raise ValueError(f"{' and '.join(lists)} must have one sum, not {first:,} and {second:,}")
    return first
