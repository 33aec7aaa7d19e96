from support.contract import Case


def between_even_and_odd(g):
    return g.filter_edges(g.edges.sum(axis=1) % 2 == 1)


SPARSE = (3000, 9000)

CASES = {
    "project": Case(
        prepare=between_even_and_odd, arguments=lambda g: {"nodes": g.labels[::2]}, size=SPARSE
    ),
    "cocitation": Case(size=SPARSE),
    "bibliographic_coupling": Case(size=SPARSE),
    "cliques": Case(size=SPARSE),
}
