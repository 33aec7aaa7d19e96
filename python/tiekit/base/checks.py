"""Checks of plain arguments. Each returns the value, or raises an error that names it."""

import importlib
import math
import operator
import os
from collections.abc import Collection
from numbers import Real
from typing import Any, TypeVar

from tiekit.base.machine import memory_limit

T = TypeVar("T")


def integer(name: str, value: Any, low: int = 0, high: int = 2**63 - 1) -> int:
    """Check a whole number from `low` to `high`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise ValueError(f"{name} must be a whole number, not {value!r}") from None
    if number < low:
        raise ValueError(f"{name} must be at least {low:,}, not {number:,}")
    if number > high:
        raise ValueError(f"{name} must be at most {high:,}, not {number:,}")
    return number


def real(
    name: str, value: Any, low: float = -math.inf, high: float = math.inf, *, strict: bool = False
) -> float:
    """Check a finite number from `low` to `high`; with `strict`, the ends are excluded."""
    if not (isinstance(value, (float, int, Real)) and math.isfinite(value)):
        raise ValueError(f"{name} must be a finite number, not {value!r}")
    number = float(value)
    if number < low or (strict and number == low):
        raise ValueError(f"{name} must be {'above' if strict else 'at least'} {low}, not {value}")
    if number > high or (strict and number == high):
        raise ValueError(f"{name} must be {'below' if strict else 'at most'} {high}, not {value}")
    return number


def choice(name: str, value: T, options: Collection[Any]) -> T:
    """Check that the value is one of the options."""
    for option in options:
        if isinstance(value, type(option)) and value == option:
            return value
    raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")


def seed_bits(seed: int | None) -> int:
    """Return the 64 bits that key a kernel's random streams; fresh ones for ``None``."""
    return int.from_bytes(os.urandom(8)) if seed is None else integer("seed", seed, 0, 2**64 - 1)


def fits_in_memory(num_bytes: float, what: str, instead: str) -> None:
    """Refuse, before allocating, what this process could never hold."""
    # Asking for the limit is a system call, which small requests are spared.
    if num_bytes > 2**20 and num_bytes > memory_limit():
        raise MemoryError(
            f"{what} would take {num_bytes / 2**30:,.1f} GiB, and this process can use "
            f"{memory_limit() / 2**30:,.1f} GiB; {instead}"
        )


def require(module: str, extra: str) -> Any:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {module.partition('.')[0]}, which comes with tiekit's {extra!r} extra: "
            f'run pip install ".[{extra}]" in the tiekit folder',
            name=error.name,
        ) from error
