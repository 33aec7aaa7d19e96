"""Label propagation and MajorClust."""

import functools
from typing import Literal

from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Array, Nodes, Progress, Weight
from tiekit.community.arguments import UNLIMITED, count_limit
from tiekit.graph import Graph, Partition, gate


class Propagation(Partition):
    """A partition whose `origins` name, for each group, the node that its label spread from."""

    _origin_positions: Nodes

    @functools.cached_property
    def origins(self) -> Array:
        """For each group, the label of the node that it spread from."""
        return self.graph.labels.take(self._origin_positions)


def label_propagation(
    g: Graph,
    *,
    weight: Weight = ...,
    schedule: Literal["random", "synchronous", "colored"] = "random",
    iterations: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Propagation:
    """Return the groups that form when each node takes its neighbours' commonest label [1]_.

    The quickest method, but where groups are faint one label floods the graph. Self-loops are
    ignored. An arc counts at both its ends, so a mutual pair counts twice.

    Parameters
    ----------
    g : Graph
    weight : str, array or None
        By default the "weight" column, if there is one.
    schedule : {"random", "synchronous", "colored"}
        "random" visits nodes in random order and draws among tied labels, unless the node's own is
        among them. So that sparse regions do not freeze into pairs, chains and meshes start as
        patches of some tens of nodes, and in the early rounds any other node whose neighbours'
        labels all weigh the same gives up its own too. "synchronous" updates all at once and takes
        the earliest node's label on a tie, as the Graphalytics benchmark does; it may end up
        alternating between two states. "colored" updates one colour of a greedy colouring at a
        time, as NetworkX's ``label_propagation_communities`` does. Only the first uses the seed.
    iterations : int, optional
        The most rounds. By default, until nothing new happens.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Propagation
        A Partition.

    References
    ----------
    .. [1] U. N. Raghavan, R. Albert and S. Kumara, "Near linear time algorithm to detect community
       structures in large-scale networks", Physical Review E 76, 036106, 2007.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5)])
    >>> tk.label_propagation(g, seed=0).membership.tolist()
    [0, 0, 0, 1, 1, 1]
    """
    csr = gate.strength_csr(g, weight)
    rounds, bits = count_limit("iterations", iterations), checks.seed_bits(seed)
    run = Run(threads, progress, "label propagation")
    if checks.choice("schedule", schedule, ("random", "synchronous", "colored")) == "random":
        membership, origins = kernels.propagate_randomly(csr, rounds, True, bits, run)
    elif schedule == "synchronous":
        membership, origins = kernels.propagate_together(csr, rounds if iterations else 0, run)
    else:
        membership, origins = kernels.propagate_by_color(csr, rounds, run)
    return Propagation(g, membership, origins, weight=weight)


def majorclust(
    g: Graph,
    *,
    weight: Weight = ...,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Partition:
    """Return clusters in which no node has more weight to another cluster than to its own [1]_.

    This is :func:`label_propagation`, whose `weight`, `seed`, `threads` and `progress` it takes,
    except that every node starts alone and always keeps its cluster on a tie, as in NetworkX's
    ``asyn_lpa_communities``.

    References
    ----------
    .. [1] B. Stein and O. Niggemann, "On the nature of structure and its identification",
       Graph-Theoretic Concepts in Computer Science, 1999.

    Examples
    --------
    >>> len(tk.majorclust(tk.Graph.from_edges([(0, 1), (2, 3)]), seed=0))
    2
    """
    csr, run = gate.strength_csr(g, weight), Run(threads, progress, "MajorClust")
    membership, _ = kernels.propagate_randomly(csr, UNLIMITED, False, checks.seed_bits(seed), run)
    return Partition(g, membership, weight=weight)
