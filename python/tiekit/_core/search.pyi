from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from tiekit._core import Csr, Run
from tiekit.base.types import Floats, Ints, Nodes

_Walks: TypeAlias = tuple[Ints, NDArray[np.uint8], Nodes, Nodes]

@final
class Referrals:
    def __init__(
        self,
        sociability_weight: float,
        least_match: float,
        fan_out: int,
        max_depth: int,
        answers: int,
        /,
    ) -> None: ...

def random_pairs(n: int, count: int, seed: int, run: Run, /) -> Nodes: ...
def greedy_routes(
    g: Csr,
    coordinates: Floats,
    periods: Floats,
    euclidean: bool,
    pairs: Nodes,
    max_hops: int,
    keep: bool,
    seed: int,
    first: int,
    run: Run,
    /,
) -> _Walks: ...
def identity_network(
    group_size: int,
    branching: int,
    levels: int,
    hierarchies: int,
    homophily: float,
    num_edges: int,
    seed: int,
    run: Run,
    /,
) -> tuple[Nodes, Nodes]: ...
def identity_routes(
    g: Csr,
    groups: Nodes,
    branching: int,
    pairs: Nodes,
    max_hops: int,
    keep: bool,
    seed: int,
    run: Run,
    /,
) -> _Walks: ...
def high_degree_walks(
    g: Csr,
    radius: int,
    at_random: bool,
    pairs: Nodes,
    max_hops: int,
    keep: bool,
    seed: int,
    run: Run,
    /,
) -> _Walks: ...
def referral_search(
    g: Csr,
    rules: Referrals,
    topics: int,
    expertise: Floats,
    estimates: Floats,
    sociability: Floats,
    queries: Floats,
    askers: Nodes,
    run: Run,
    /,
) -> tuple[Ints, Ints, Ints, Nodes]: ...
