"""Reading and writing files, and converting to and from other libraries."""

from tiekit.io.reading import read
from tiekit.io.writing import write

__all__ = ["read", "write"]
