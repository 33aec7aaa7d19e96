"""Every public function, timed against its stated cost. See `python -m benchmarks.survey -h`."""
