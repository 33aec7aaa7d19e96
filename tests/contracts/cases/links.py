from support.contract import Case

CASES = {
    "links.score": Case(arguments=lambda g: {"pairs": g.labels[g.edges[::3]]}),
    "links.top": Case(arguments=lambda g: {"k": 300}),
    "links.top_per_node": Case(arguments=lambda g: {"k": 3}, size=(600, 4000)),
}
