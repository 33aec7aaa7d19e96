"""Who matters: centrality, prestige and ranking."""

__all__: list[str] = []
