"""Reading and writing files, and converting to and from other libraries."""

from tiekit.io.reading import read

__all__ = ["read"]
