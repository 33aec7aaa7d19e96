import numpy as np

from support.contract import Case

NO_EDGES = ("empty", "one node", "edgeless")
SMALL = (150, 600)


def halves(g):
    return np.arange(g.num_nodes) % 2


def edge_values(g):
    return {"column": np.arange(g.num_edges) % 2 * 2 - 1, "known": np.arange(g.num_edges) % 3 > 0}


def classes(g):
    return {"classes": halves(g), "known": np.arange(g.num_nodes) % 3 < 2}


def learnt(arguments=lambda g: {}, refuses=NO_EDGES):
    return Case(arguments=arguments, refuses=refuses, size=SMALL, same_bits=False)


CASES = {
    "links.score": Case(arguments=lambda g: {"pairs": g.labels[g.edges[::3]]}),
    "links.top": Case(arguments=lambda g: {"k": 300}),
    "links.top_per_node": Case(arguments=lambda g: {"k": 3}, size=(600, 4000)),
    "links.train": learnt(),
    "links.gains": learnt(),
    "links.edge_type": learnt(edge_values),
    "links.edge_sign": learnt(edge_values),
    "links.edge_strength": learnt(edge_values),
    "links.edge_direction": learnt(lambda g: {"known": edge_values(g)["known"]}),
    "links.cardinality": learnt(lambda g: {"x": halves(g)}, ("empty",)),
    "links.relational_model": Case(arguments=lambda g: {"attributes": {"half": halves(g)}}),
    "features.nodes": Case(arguments=lambda g: {"positive": halves(g) == 0}, size=(400, 1200)),
    "features.pairs": Case(size=SMALL),
    "features.joining": Case(
        arguments=lambda g: {"before": [g.labels[::2]], "after": [g.labels[:5]]}, size=(600, 3000)
    ),
    "classify.collective": learnt(
        lambda g: classes(g) | {"x": np.arange(g.num_nodes) % 4}, ("empty", "one node")
    ),
    "classify.vote": Case(arguments=classes, refuses=("empty", "one node"), size=SMALL),
    "classify.relational": learnt(classes, ("empty", "one node")),
    "entities.resolve_nodes": Case(
        arguments=lambda g: {"names": [f"name {v // 2}" for v in range(g.num_nodes)]}, size=SMALL
    ),
    "entities.match": Case(
        arguments=lambda g: {"other": g, "names": halves(g), "other_names": halves(g)}, size=SMALL
    ),
    "recommend.social": Case(arguments=lambda g: {"ratings": [(g.labels[0], "film", 4)]}),
}
