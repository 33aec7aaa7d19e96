import os

# Test processes share the cores, and BLAS threads that spin against each other crawl.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

import tiekit as tk
from tiekit.base.machine import SIMD_LEVELS, set_simd_level

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(params=SIMD_LEVELS)
def each_simd_level(request):
    before = tk.simd_level()
    set_simd_level(request.param)
    try:
        if tk.simd_level() != request.param:
            pytest.skip(f"this processor has no {request.param}")
        yield request.param
    finally:
        set_simd_level(before)
