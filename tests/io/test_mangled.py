"""Damaged files give a graph or a one-line refusal. TIEKIT_FUZZ_ROUNDS makes this a long run."""

import os
import random

import pytest

import tiekit as tk
from support.io import read, written

ROUNDS = int(os.environ.get("TIEKIT_FUZZ_ROUNDS", "150"))
GRAPH = read("from,to,weight,time,tag\nA b,c,2.5,2024-01-31,x\nc,d,1,2024-02-01,y")
SEEDS = {
    ending: written(GRAPH.with_node_data(n=[1, 2, 3]), f"t.{ending}")
    for ending in ("csv", "txt", "gml", "graphml", "gexf", "net", "json", "npz", "parquet")
} | {
    "1.csv": b'Ties;;\r\n\r\nwho;whom;weight\r\n"a;b";c;2,5\r\nc;d;1\r\n;;',
    "2.csv": b",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n",
    "1.txt": b"% bip weighted\n% 3 2 2\n1 1 2 5\n2 1 1 6\n2 2 1 7\n",
    "2.txt": b"# Nodes: 3 Edges: 3\n4 3\n1 2 1\n2 3 1\n3 1 2\n",
    "3.txt": b"a b {'weight': 1}\nb c {}\n",
    "adjlist": b"a: b, c\nb: c\nd:\n",
    "paj": b'*Network n\n*Vertices 3 1\n1 "a" 0 0 box ic Red [1-3]\n*Arcs :1 "r"\n1: 1 2 2\n'
    b"*Edgeslist\n1 2 3\n*Matrix\n1 0\n*Vector v\n*Vertices 3\n1\n2\n3\n",
    "dl": b"dl n=2 nm=2 labels embedded\nlevel labels:\nx y\ndata:\n"
    b"a b\na 0 1\nb 1 0\na b a 0 2 b 0 0",
    "1.dl": b"dl nr=2 nc=2 format=edgelist2\nrow labels:\na,b\ndata:\n1 2 3\n2 1\n!\n",
    "graph": b"3 2 011 1\n1 2 5\n1 1 5 3 2\n4 2 2\n",
    "gr": b"c x\np sp 3 2\na 1 2 3\na 2 3 1\n",
    "mtx": b"%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1.5\n3 1 2\n",
}
PIECES = [bytes([c]) for c in b'\n\r\t ",;:#%*[]{}<>&-.!0129\0'] + [
    b"",
    b"",
    b"nan",
    b"9" * 25,
    "é".encode(),
]


def mangled(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        piece = rng.choice(PIECES) if rng.random() < 0.8 else data[other : other + 20]
        data = data[:at] + piece + data[at + rng.choice([0, 0, 1, 1, 3, 12, len(data)]) :]
    return data


@pytest.mark.parametrize("ending", SEEDS)
def test_mangled_files(ending, monkeypatch):
    monkeypatch.setattr("tiekit.base.checks.memory_limit", lambda: 2**23)
    rng = random.Random(0)
    for _ in range(ROUNDS):
        data = mangled(SEEDS[ending], rng)
        try:
            g = read(data, f"t.{ending}", two_mode=rng.random() < 0.1)
        except (ValueError, MemoryError) as error:
            message = str(error)
        else:
            assert len(set(g.labels.tolist())) == len(tk.degree(g)), data
            continue
        assert message.startswith("t."), data
        assert "\n" not in message, data
