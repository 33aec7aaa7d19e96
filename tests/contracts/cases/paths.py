from support.contract import Case

CASES = {
    "distances": Case(arguments=lambda g: {"source": g.labels[:5]}),
}
