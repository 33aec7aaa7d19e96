"""What every layer shares: types, argument checks, running a kernel, and result objects."""
