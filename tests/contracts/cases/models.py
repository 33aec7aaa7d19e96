import numpy as np

import tiekit as tk
from support.contract import Case

NOTHING_TO_FIT = ("empty", "one node", "edgeless")
UNDIRECTED = (*NOTHING_TO_FIT, "connected", "disconnected", "self-loops")
EFFECTS = ["outdegree", "transitive_triplets"]


def game(g):
    return {"game": tk.models.connections_game(0.5, 0.3)}


def first_five(g):
    return g.subgraph(np.arange(g.num_nodes) < 5)


CASES = {
    "models.ergm": Case(
        lambda g: {"terms": "edges + gwdsp", "method": "mple"},
        refuses=NOTHING_TO_FIT,
        size=(300, 1000),
    ),
    "models.ergm_statistics": Case(lambda g: {"terms": "edges + gwesp"}),
    "models.ergm_simulate": Case(
        lambda g: {"terms": "edges + gwesp", "coefficients": [-3, 0.2], "draws": 5, "graphs": True},
        size=(100, 300),
    ),
    "models.actor_statistics": Case(
        lambda g: {"effects": EFFECTS}, refuses=UNDIRECTED, size=(200, 900)
    ),
    "models.actor_simulate": Case(
        lambda g: {"effects": EFFECTS, "coefficients": [-2, 0.1], "rate": 2},
        refuses=UNDIRECTED,
        size=(200, 900),
    ),
    "models.latent_space": Case(refuses=NOTHING_TO_FIT, size=(70, 400), same_bits=False),
    "models.utilities": Case(game, refuses=("directed",), size=(500, 2000)),
    "models.pairwise_stability": Case(game, refuses=("directed",), size=(60, 200)),
    "models.improving_path": Case(game, refuses=("directed",), size=(30, 60)),
    "models.stable_networks": Case(game, first_five, refuses=("directed",), size=(30, 60)),
    "models.efficiency": Case(game, refuses=("directed",), size=(6, 9)),
    "models.allocate": Case(
        lambda g: {"value": lambda h: h.num_edges**2, "samples": 3}, size=(20, 40)
    ),
}
