"""What the tests share: generated graphs, real data and conversions to the peers."""
