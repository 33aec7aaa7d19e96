from support.contract import Case

CASES = {
    "generate.rewire": Case(size=(1000, 5000)),
    "generate.null_test": Case(
        arguments=lambda g: {"statistic": lambda h: h.edges.prod(axis=1).sum(), "samples": 5},
        size=(500, 2000),
    ),
}
