"""What this process may use: threads, memory and vector instructions."""

import functools
import os
import resource

from tiekit import _core

SIMD_LEVELS = ("baseline", "avx2", "avx512")
MAX_THREADS = 1024
default_threads = _core.default_threads


def _container_setting(name: str) -> list[int]:
    """Return the numbers in a cgroup file; none if it is absent or says "max"."""
    try:
        with open(f"/sys/fs/cgroup/{name}") as file:
            return [int(word) for word in file.read().split()]
    except (OSError, ValueError):
        return []


@functools.cache
def _installed_memory() -> int:
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min([physical, *_container_setting("memory.max")])


def memory_limit() -> int:
    """Return the most bytes this process could hold."""
    cap = resource.getrlimit(resource.RLIMIT_AS)[0]
    return _installed_memory() if cap == resource.RLIM_INFINITY else min(cap, _installed_memory())


def simd_level() -> str:
    """Return the vector instructions in use: "baseline", "avx2" or "avx512".

    The best that the processor has is chosen at import; ``TIEKIT_SIMD`` can lower it. Every level
    gives the same bits.

    Examples
    --------
    >>> tk.simd_level() in ("baseline", "avx2", "avx512")
    True
    """
    return SIMD_LEVELS[_core.simd_level()]


def set_simd_level(name: str) -> None:
    """Use the named level, or the best below it that the processor has."""
    if name not in SIMD_LEVELS:
        raise ValueError(f"TIEKIT_SIMD must be one of {', '.join(SIMD_LEVELS)}, not {name!r}")
    _core.set_simd_level(SIMD_LEVELS.index(name))


set_simd_level(os.environ.get("TIEKIT_SIMD", "").lower() or SIMD_LEVELS[-1])
