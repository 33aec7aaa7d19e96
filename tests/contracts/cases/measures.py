from support.contract import Case

ALL_PAIRS = [
    *("closeness", "harmonic", "top_closeness", "radiality", "integration", "reach"),
    *("eccentricity", "diameter", "radius", "center", "periphery", "proximity_prestige"),
    *("distance_histogram", "effective_diameter", "mean_distance", "efficiency"),
    *("local_efficiency", "load", "centralization", "describe"),
]

CASES = dict.fromkeys(ALL_PAIRS, Case(size=(1100, 2000))) | {
    "approximate_betweenness": Case(arguments=lambda g: {"error": 0.1}, size=(2000, 5000)),
    "information": Case(size=(200, 400), same_bits=False),
    "current_flow_betweenness": Case(size=(200, 400), same_bits=False),
    "community_pagerank": Case(arguments=lambda g: {"nodes": [g.labels[0], g.labels[-1]]}),
    "tag_pagerank": Case(arguments=lambda g: {"triples": [("Ana", "jazz", g.labels[0])]}),
    "robustness": Case(arguments=lambda g: {"by": "random"}),
    "network_type": Case(arguments=lambda g: {"samples": 20}, size=(1100, 2000)),
}
