from typing import final

from tiekit._core import Csr, Run
from tiekit.base.types import Floats, Ints, Nodes

@final
class PairRule:
    def __init__(self, least: float, best: int, max_pairs: int, /) -> None: ...

@final
class TopicSettings:
    def __init__(
        self,
        people: int,
        words: int,
        topics: int,
        communities: int,
        alpha: float,
        beta: float,
        gamma: float,
        coupling: float,
        topic_first: bool,
        sweeps: int,
        /,
    ) -> None: ...

@final
class MatrixProduct:
    @staticmethod
    def of(matrix: Csr, gram: bool, run: Run, /) -> MatrixProduct: ...
    def times(self, x: Floats, run: Run, /) -> Floats: ...

def extend_basis(rows: Floats, x: Floats, run: Run, /) -> tuple[float, float]: ...
def mix_rows(rows: Floats, shares: Floats, run: Run, /) -> None: ...
def matrix_arcs(offsets: Ints, columns: Nodes, values: Floats, size: int, run: Run, /) -> Csr: ...
def product_pairs(holds: Csr, actors: int, rule: PairRule, run: Run, /) -> tuple[Nodes, Floats]: ...
def block_pairs(
    scores: Floats, first: int, actors: int, rule: PairRule, run: Run, /
) -> tuple[Nodes, Floats]: ...
def agreeing_pairs(
    holds: Csr, actors: int, shared_only: bool, rule: PairRule, run: Run, /
) -> tuple[Nodes, Floats]: ...
def belief_overlaps(holds: Csr, pairs: Nodes, run: Run, /) -> tuple[Floats, Floats]: ...
def window_members(
    actor_of_record: Nodes, actors: int, begins: Ints, ends: Ints, max_size: int, run: Run, /
) -> tuple[Nodes, Nodes]: ...
def sample_topics(
    token_offsets: Ints,
    words: Nodes,
    people_offsets: Ints,
    people: Nodes,
    settings: TopicSettings,
    seed: int,
    chains: int,
    run: Run,
    /,
) -> tuple[Nodes, Nodes, Nodes, Floats]: ...
