"""Node classification that uses the links as well as each node's own features."""

from tiekit.classify.inference import Classification, collective, relational, vote

__all__ = ["Classification", "collective", "relational", "vote"]
