"""One module a domain, each with a list named BENCHMARKS."""
