"""Shortest paths and the distances of a whole network."""

from tiekit.paths.extremes import center, diameter, eccentricity, periphery, radius
from tiekit.paths.separation import (
    DistanceHistogram,
    distance_histogram,
    effective_diameter,
    efficiency,
    local_efficiency,
    mean_distance,
)
from tiekit.paths.shortest import distances, shortest_path

__all__ = [
    "DistanceHistogram",
    "center",
    "diameter",
    "distance_histogram",
    "distances",
    "eccentricity",
    "effective_diameter",
    "efficiency",
    "local_efficiency",
    "mean_distance",
    "periphery",
    "radius",
    "shortest_path",
]
