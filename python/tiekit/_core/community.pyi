from tiekit._core import Csr, Run
from tiekit.base.types import Floats, Nodes

def modularity(g: Csr, membership: Nodes, resolution: float, run: Run, /) -> float: ...
def cnm(g: Csr, resolution: float, run: Run, /) -> tuple[Nodes, int]: ...
def apply_merges(n: int, merges: Nodes, run: Run, /) -> Nodes: ...
def merge_sizes(n: int, merges: Nodes, run: Run, /) -> Nodes: ...
def merge_modularities(g: Csr, merges: Nodes, resolution: float, run: Run, /) -> Floats: ...
def multilevel(
    g: Csr,
    masses: Floats,
    resolution: float,
    initial: Nodes,
    refine: bool,
    iterations: int,
    max_levels: int,
    tolerance: float,
    seed: int,
    run: Run,
    /,
) -> tuple[Nodes, Nodes, Nodes]: ...
