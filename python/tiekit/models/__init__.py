"""Models of why ties form: statistical ones fitted to a network, and games that people play.

All ignore weights, self-loops and repeated rows.
"""

from tiekit.models.actor_fit import ActorFit, actor_model
from tiekit.models.actor_simulation import actor_simulate, actor_statistics
from tiekit.models.allocation import allocate
from tiekit.models.ergm_fit import ErgmFit, ergm
from tiekit.models.ergm_goodness import GoodnessOfFit
from tiekit.models.ergm_simulation import ErgmSample, ergm_simulate, ergm_statistics
from tiekit.models.estimates import DegenerateModelError
from tiekit.models.games import (
    Game,
    buyer_seller_game,
    coauthor_game,
    connections_game,
    free_trade_game,
    labor_market_game,
    market_sharing_game,
    spatial_game,
)
from tiekit.models.latent_dynamic import DynamicLatentSpace, dynamic_latent_space
from tiekit.models.latent_static import LatentPosterior, LatentSpace, latent_space
from tiekit.models.stability import (
    Efficiency,
    ImprovingPath,
    Stability,
    efficiency,
    improving_path,
    pairwise_stability,
    stable_networks,
    utilities,
)

__all__ = [
    "ActorFit",
    "DegenerateModelError",
    "DynamicLatentSpace",
    "Efficiency",
    "ErgmFit",
    "ErgmSample",
    "Game",
    "GoodnessOfFit",
    "ImprovingPath",
    "LatentPosterior",
    "LatentSpace",
    "Stability",
    "actor_model",
    "actor_simulate",
    "actor_statistics",
    "allocate",
    "buyer_seller_game",
    "coauthor_game",
    "connections_game",
    "dynamic_latent_space",
    "efficiency",
    "ergm",
    "ergm_simulate",
    "ergm_statistics",
    "free_trade_game",
    "improving_path",
    "labor_market_game",
    "latent_space",
    "market_sharing_game",
    "pairwise_stability",
    "spatial_game",
    "stable_networks",
    "utilities",
]
