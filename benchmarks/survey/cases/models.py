from functools import partial

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case

models = tk.models
EFFECTS = "outdegree + reciprocity + transitive_triplets"
CONNECTIONS = models.connections_game(0.5, 0.3)
# For work that follows the degrees of each tie's ends.
TWO_STEPS = {"star": 2, "dense": 1.5}


def arcs(g):
    return tk.Graph.from_edges(g.edges, num_nodes=g.num_nodes, directed=True)


def fit_ergm(g):
    grouped = g.with_node_data(group=np.arange(g.num_nodes) // 2 % 2)
    return partial(models.ergm, grouped, "edges + nodematch(group)")


def simulate_ergm(g):
    as_dense = np.log(g.num_edges / g.num_nodes**2)
    options = {"draws": 1, "burn_in": g.num_edges // 4, "seed": 0}
    return partial(models.ergm_simulate, g, "edges + gwesp", [as_dense, 0.2], **options)


def fit_actors(g):
    # A tenth of the arcs go, and as many are returned.
    edges = np.concatenate([g.edges[g.num_edges // 10 :], g.edges[::10, ::-1]])
    after = tk.Graph.from_edges(edges, num_nodes=g.num_nodes, directed=True)
    return partial(models.actor_model, [arcs(g), after], "outdegree", draws=200, seed=0)


def played(function, game=lambda n: CONNECTIONS, power=1, **options):
    return Case(
        lambda g: partial(function, g.to_undirected(), game(g.num_nodes), **options), power=power
    )


def market(n):
    return models.buyer_seller_game(np.where(np.arange(n) % 2, np.arange(n) % 97, np.nan))


CASES = {
    "models.ergm": Case(fit_ergm, power=2),
    "models.ergm_statistics": Case(on={"dense": 1.5}),
    "models.ergm_simulate": Case(simulate_ergm, on=TWO_STEPS),
    "models.actor_statistics": Case(
        lambda g: partial(models.actor_statistics, arcs(g), EFFECTS), on=TWO_STEPS
    ),
    "models.actor_simulate": Case(
        lambda g: partial(models.actor_simulate, arcs(g), EFFECTS, [-2, 1, 0.1], rate=2), power=2
    ),
    "models.actor_model": Case(fit_actors, power=2),
    "models.latent_space": Case(power=2),
    "models.dynamic_latent_space": Case(
        lambda g: partial(models.dynamic_latent_space, [g, g]), power=2
    ),
    "models.utilities": played(models.utilities, power=2),
    "models.pairwise_stability": played(models.pairwise_stability, power=3),
    "models.improving_path": played(models.improving_path, power=3, max_steps=20),
    "models.efficiency": played(models.efficiency, power=2),
    "models.stable_networks": Case(power=0),
    "models.allocate": Case(power=2),
    # A game does its work when it is played.
    "models.connections_game": played(models.utilities, power=2),
    "models.spatial_game": played(
        models.utilities, lambda n: models.spatial_game(0.5, np.arange(n) / n), power=2
    ),
    "models.coauthor_game": played(models.utilities, lambda n: models.coauthor_game()),
    "models.free_trade_game": played(models.utilities, lambda n: models.free_trade_game()),
    "models.market_sharing_game": played(models.utilities, lambda n: models.market_sharing_game()),
    "models.labor_market_game": played(
        models.utilities, lambda n: models.labor_market_game(0.3, 0.1)
    ),
    "models.buyer_seller_game": played(models.utilities, market, power=2),
}
