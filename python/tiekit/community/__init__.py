"""Finding groups, and judging them."""

from tiekit.community.modularity import modularity

__all__ = ["modularity"]
