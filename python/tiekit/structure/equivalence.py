"""Structural equivalence: having the same ties to the same others."""

from collections.abc import Iterable
from typing import Any, Literal

import numpy as np

from tiekit._core import Csr
from tiekit._core import structure as kernels
from tiekit._core.graph import induced, transposed
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress, Weight
from tiekit.graph import Graph, Partition, gate

_MEASURES = {measure.name.lower(): measure for measure in kernels.Likeness}


def structural_equivalence(
    g: Graph,
    pairs: Any = None,
    *,
    measure: Literal["euclidean", "hamming", "correlation", "cosine"] = "euclidean",
    weight: Weight = None,
    relations: Iterable[Graph] = (),
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return how alike two nodes' ties to all third nodes are [1]_.

    In a directed graph both the ties sent and those received are compared.

    Parameters
    ----------
    g : Graph
    pairs : pairs of labels, optional
        By default all, as an n x n matrix, which suits up to some twenty thousand nodes.
    measure : {"euclidean", "hamming", "correlation", "cosine"}
        The first two are distances, and Hamming's counts the ties that differ. The others are
        similarities: NaN for a node whose ties are all the same, or all absent.
    weight : str or array, optional
        Compare these values, which may be negative, instead of presence. A column name applies to
        every relation.
    relations : list of Graph
        Further kinds of tie among the same nodes, to compare as well.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    numpy.ndarray
        The matrix in node order, or one value a pair.

    References
    ----------
    .. [1] F. Lorrain and H. C. White, "Structural equivalence of individuals in social networks",
       Journal of Mathematical Sociology 1(1), 49-80, 1971.

    Examples
    --------
    >>> tk.structural_equivalence(tk.datasets.karate(), [(0, 1), (17, 21)]).tolist()
    [3.0, 0.0]
    """
    run = Run(threads, progress, "structural equivalence")
    profiles = relation_profiles(g, relations, weight, run)
    likeness = _MEASURES[checks.choice("measure", measure, _MEASURES)]
    if pairs is not None:
        return kernels.compare_pairs(profiles, likeness, gate.pair_positions(g, pairs), run)
    n = g.num_nodes
    checks.fits_in_memory(
        8 * n * n, f"comparing all {n:,} nodes", "give pairs=, or call tk.equivalence_classes"
    )
    return kernels.compare_all(profiles, likeness, run).reshape(n, n)


def equivalence_classes(
    g: Graph,
    *,
    weight: Weight = None,
    relations: Iterable[Graph] = (),
    threads: int | None = None,
    progress: Progress = None,
) -> Partition:
    """Return the groups of nodes that are exactly structurally equivalent, in O(n + m).

    Two such nodes have the same ties to all others, and the same tie each way between them.

    Parameters
    ----------
    g : Graph
    weight, relations
        See :func:`structural_equivalence`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> [c.tolist() for c in tk.equivalence_classes(tk.datasets.karate()) if len(c) > 1]
    [[14, 15, 18, 20, 22], [17, 21]]
    """
    run = Run(threads, progress, "equivalence classes")
    return Partition(
        g, kernels.equivalence_classes(relation_profiles(g, relations, weight, run), run)
    )


def relation_profiles(g: Graph, relations: Iterable[Graph], weight: Weight, run: Run) -> list[Csr]:
    """Return each relation's arcs, out and then in, with the nodes in g's order."""
    profiles = []
    for relation in (g, *([relations] if isinstance(relations, Graph) else relations)):
        csr = gate.strength_csr(relation, weight, loops=False, signed=True)
        if relation is not g and not np.array_equal(relation.labels, g.labels):
            if relation.num_nodes != g.num_nodes:
                raise ValueError(
                    f"relations must all have the same {g.num_nodes:,} nodes, "
                    f"but one has {relation.num_nodes:,}"
                )
            csr = induced(csr, gate.positions(relation, g.labels), run)
        profiles += [csr, transposed(csr, run)] if csr.directed else [csr]
    return profiles
