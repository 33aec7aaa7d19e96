"""Shortest paths and the distances of a whole network."""

from tiekit.paths.extremes import center, diameter, eccentricity, periphery, radius
from tiekit.paths.routes import all_shortest_paths, bellman_ford, bellman_ford_path
from tiekit.paths.separation import (
    DistanceHistogram,
    distance_histogram,
    effective_diameter,
    efficiency,
    local_efficiency,
    mean_distance,
)
from tiekit.paths.shortest import distances, shortest_path
from tiekit.paths.tours import euler_path, hamilton_path

__all__ = [
    "DistanceHistogram",
    "all_shortest_paths",
    "bellman_ford",
    "bellman_ford_path",
    "center",
    "diameter",
    "distance_histogram",
    "distances",
    "eccentricity",
    "effective_diameter",
    "efficiency",
    "euler_path",
    "hamilton_path",
    "local_efficiency",
    "mean_distance",
    "periphery",
    "radius",
    "shortest_path",
]
