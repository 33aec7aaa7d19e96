"""Positions for drawing: an (n, 2) array in node order, inside the square from -1 to 1.

Direction and self-loops are ignored.
"""

from tiekit.layout.positions import force, grouped, spectral, two_mode

__all__ = ["force", "grouped", "spectral", "two_mode"]
