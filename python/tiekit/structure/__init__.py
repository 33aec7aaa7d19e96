"""How a network is put together: degrees, components, cohesion and local structure."""

from tiekit.structure.components import components
from tiekit.structure.degree import degree, strength

__all__ = ["components", "degree", "strength"]
