"""Shortest paths and the distances of a whole network."""

from tiekit.paths.shortest import distances, shortest_path

__all__ = ["distances", "shortest_path"]
