"""The C and Cython interface."""

from pathlib import Path

__all__ = ["get_include"]


def get_include() -> str:
    """Return the folder that holds ``tiekit.h``, for building an extension against tiekit.

    Examples
    --------
    >>> import os
    >>> "tiekit.h" in os.listdir(tk.get_include())
    True
    """
    return str(Path(__file__).parents[1] / "include")
