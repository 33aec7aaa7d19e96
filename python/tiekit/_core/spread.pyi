from typing import final

import numpy as np
from numpy.typing import NDArray

from tiekit._core import Csr, Run
from tiekit.base.types import Floats, Ints, Nodes

@final
class Disease:
    def __init__(
        self,
        transmission: float,
        recovery: float,
        onset: float,
        latent: bool,
        reinfects: bool,
        discrete: bool,
        horizon: float,
        /,
    ) -> None: ...

def in_shares(g: Csr, run: Run, /) -> Csr: ...
def incoming_influence(g: Csr, run: Run, /) -> Csr: ...
def threshold_starts(g: Csr, common: float, run: Run, /) -> tuple[Floats, int, float]: ...
def cascade_trials(
    g: Csr,
    common: float,
    starts: Floats,
    seeds: Nodes,
    seed: int,
    first: int,
    last: int,
    run: Run,
    /,
) -> tuple[Ints, Nodes, NDArray[np.int32]]: ...
def seed_gains(
    g: Csr,
    common: float,
    starts: Floats,
    seeds: Nodes,
    seed: int,
    first: int,
    last: int,
    run: Run,
    /,
) -> Ints: ...
def cascade_rounds(
    g: Csr, common: float, starts: Floats, seeds: Nodes, seed: int, run: Run, /
) -> Nodes: ...
def fixed_threshold_rounds(
    g: Csr, common: float, seeds: Nodes, thresholds: Floats, run: Run, /
) -> Nodes: ...
def celf(
    g: Csr, common: float, starts: Floats, k: int, trials: int, seed: int, run: Run, /
) -> tuple[Nodes, Ints]: ...
def reverse_table(incoming: Csr, common: float, threshold: bool, run: Run, /) -> Floats: ...
def reverse_sets(
    incoming: Csr,
    common: float,
    threshold: bool,
    table: Floats,
    group_offsets: Ints,
    group_members: Nodes,
    seed: int,
    first: int,
    last: int,
    run: Run,
    /,
) -> tuple[Nodes, Nodes]: ...
def cover_sets(
    n: int, sizes: Nodes, members: Nodes, k: int, run: Run, /
) -> tuple[Nodes, Ints, int]: ...
def sets_added(n: int, sizes: Nodes, members: Nodes, seeds: Nodes, run: Run, /) -> Ints: ...
def epidemic_trials(
    g: Csr,
    disease: Disease,
    seeds: Nodes,
    immune: Nodes,
    step: float,
    seed: int,
    first: int,
    last: int,
    run: Run,
    /,
) -> tuple[Ints, Ints, Floats, Floats, NDArray[np.int32], Ints]: ...
def outbreak(
    g: Csr, disease: Disease, seeds: Nodes, immune: Nodes, seed: int, run: Run, /
) -> tuple[Nodes, Floats]: ...
def adoption_trials(
    g: Csr,
    for_new: float,
    for_old: float,
    tastes: Floats,
    beta: float,
    seeds: Nodes,
    times: Floats,
    enough: int,
    seed: int,
    first: int,
    last: int,
    run: Run,
    /,
) -> tuple[Nodes, Floats, NDArray[np.int32]]: ...
