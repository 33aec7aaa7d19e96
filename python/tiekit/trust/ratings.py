"""Signed ratings as the trust kernels take them."""

import numpy as np

from tiekit._core import Csr
from tiekit.base.types import Weight
from tiekit.graph import Graph, gate

# The kernels multiply ratings together, and the products must neither overflow nor vanish.
RATING = gate.SIGNED_STRENGTH._replace(low=-1e50, high=1e50, rule="finite and below 1e50 in size")


def ratings_csr(g: Graph, weight: Weight, *, signs_only: bool = False) -> Csr:
    """Return the CSR with ratings along its arcs, and no self-loops."""
    given = gate.chosen_weight(g, weight)
    if signs_only and given is not None:
        given = np.sign(gate.edge_values(g, given, RATING))
    return gate.valued_csr(g, given, RATING, loops=False)
