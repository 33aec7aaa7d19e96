from support.contract import Case

CASES = {
    "plot.network": Case(size=(300, 900)),
    "plot.communities": Case(size=(300, 900)),
    "plot.blockmodel": Case(lambda g: {"membership": [v % 2 for v in range(g.num_nodes)]}),
}
