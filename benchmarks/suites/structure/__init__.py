"""Cohesion, flows, local structure and derived networks."""

from benchmarks.suites.structure import cohesion, derived, flows, local, mixing

BENCHMARKS = [row for part in (cohesion, flows, local, mixing, derived) for row in part.BENCHMARKS]
