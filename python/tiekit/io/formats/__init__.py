"""One module a file format. Each has `parse`, and `write` if tiekit writes the format."""
