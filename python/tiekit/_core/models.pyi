from collections.abc import Callable
from enum import Enum
from typing import final

from tiekit._core import Csr, Run
from tiekit.base.types import Array, Floats, Ints, Nodes

class TermKind(Enum):
    SUM = 0
    MATCH = 1
    GAP = 2
    MATRIX = 3
    MUTUAL = 4
    DEGREE = 5
    ISOLATES = 6
    TRIPLES = 7
    EDGEWISE = 8
    DYADWISE = 9
    TRIPLETS = 10
    CYCLES = 11
    POPULARITY = 12
    ACTIVITY = 13

@final
class Terms:
    def add(self, kind: TermKind, data: Floats, /) -> None: ...

class GameKind(Enum):
    CONNECTIONS = 0
    COAUTHOR = 1
    FREE_TRADE = 2
    MARKET_SHARING = 3
    LABOR_MARKET = 4
    AUCTION = 5
    CUSTOM = 6

@final
class Game:
    def __init__(
        self,
        kind: GameKind,
        settings: Floats,
        costs: Floats,
        values: Floats,
        sides: Floats,
        places: Floats,
        custom: Callable[[Nodes], Floats] | None,
        /,
    ) -> None: ...

def ergm_statistics(g: Csr, terms: Terms, run: Run, /) -> Floats: ...
def shared_partners(g: Csr, run: Run, /) -> Nodes: ...
def ergm_pair_table(g: Csr, terms: Terms, run: Run, /) -> Floats: ...
def ergm_sample(
    g: Csr,
    terms: Terms,
    theta: Floats,
    burn_in: int,
    interval: int,
    chains: int,
    draws: int,
    fewest: int,
    most: int,
    keep: bool,
    seed: int,
    run: Run,
    /,
) -> tuple[Floats, Ints, Nodes]: ...
def actor_statistics(g: Csr, effects: Terms, run: Run, /) -> Floats: ...
def actor_evolve(
    g: Csr, effects: Terms, weights: Floats, rate: float, seed: int, run: Run, /
) -> Nodes: ...
def actor_moments(
    g: Csr,
    effects: Terms,
    weights: Floats,
    rate: float,
    first: int,
    runs: int,
    seed: int,
    run: Run,
    /,
) -> Floats: ...
def latent_likelihood(
    g: Csr, dimension: int, covariates: Floats, parameters: Floats, smoothing: float, run: Run, /
) -> tuple[float, Floats]: ...
def latent_posterior(
    g: Csr,
    dimension: int,
    covariates: Floats,
    parameters: Floats,
    position_variance: float,
    burn_in: int,
    interval: int,
    draws: int,
    seed: int,
    run: Run,
    /,
) -> Floats: ...
def radius_likelihood(
    g: Csr, dimension: int, positions: Floats, radii: Floats, noise: float, run: Run, /
) -> tuple[float, Floats]: ...
def radius_probabilities(distances: Floats, radii: Floats, noise: float, run: Run, /) -> Floats: ...
def game_utilities(g: Csr, game: Game, run: Run, /) -> Floats: ...
def improving_moves(g: Csr, game: Game, run: Run, /) -> Nodes: ...
def improving_path(
    g: Csr, game: Game, max_steps: int, seed: int, run: Run, /
) -> tuple[Nodes, Array, Nodes, bool, bool]: ...
def tabulate_game(n: int, pairs: Nodes, game: Game, run: Run, /) -> Floats: ...
def stable_graphs(n: int, pairs: Nodes, table: Floats, run: Run, /) -> Ints: ...
