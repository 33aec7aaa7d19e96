"""Reading and writing files, and converting to and from other libraries."""

__all__: list[str] = []
