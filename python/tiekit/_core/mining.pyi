import numpy as np
from numpy.typing import NDArray

from tiekit._core import Csr, Run
from tiekit.base.types import Floats, Ints, Mask, Nodes

def ball_statistics(g: Csr, centres: Nodes, radius: int, chosen: Mask, run: Run, /) -> Floats: ...
def pair_statistics(g: Csr, pairs: Nodes, run: Run, /) -> Floats: ...
def friend_statistics(g: Csr, offsets: Ints, friends: Nodes, run: Run, /) -> Floats: ...
def chosen_statistics(
    g: Csr, component: Nodes, chosen: Mask, caps: Floats, run: Run, /
) -> Floats: ...
def greedy_colors(g: Csr, run: Run, /) -> Nodes: ...
def jaro_winkler(
    letters: NDArray[np.uint32], offsets: Ints, pairs: Nodes, run: Run, /
) -> Floats: ...
def rare_triangles(names: Csr, holders: Nodes, run: Run, /) -> Nodes: ...
def resolve_references(
    together: Csr,
    name_of: Nodes,
    alike: Csr,
    known: Nodes,
    likely: Nodes,
    in_full: Mask,
    alpha: float,
    threshold: float,
    rare_first: bool,
    run: Run,
    /,
) -> Nodes: ...
def frequent_patterns(
    g: Csr,
    labels: Nodes,
    starts: Nodes,
    by_images: bool,
    min_support: int,
    max_edges: int,
    limit: int,
    run: Run,
    /,
) -> tuple[Nodes, Nodes, Nodes, Floats, Nodes]: ...
def find_patterns(
    patterns: Csr,
    pattern_labels: Nodes,
    pattern_starts: Nodes,
    g: Csr,
    labels: Nodes,
    starts: Nodes,
    run: Run,
    /,
) -> NDArray[np.uint8]: ...
def refine_colors(
    g: Csr, labels: NDArray[np.int32], rounds: int, run: Run, /
) -> NDArray[np.uint64]: ...
