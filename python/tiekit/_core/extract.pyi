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
