from support.contract import Case

ALL_PAIRS = Case(size=(1100, 2000))

CASES = dict.fromkeys(
    [
        *("closeness", "harmonic", "top_closeness", "radiality", "integration", "reach"),
        *("eccentricity", "diameter", "radius", "center", "periphery"),
        *("distance_histogram", "effective_diameter", "mean_distance", "efficiency"),
        "local_efficiency",
    ],
    ALL_PAIRS,
)
