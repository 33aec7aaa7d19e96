import json

import pytest

from support.cli import tiekit


@pytest.fixture
def ties(tmp_path):
    path = tmp_path / "ties.csv"
    path.write_text("sender,recipient,p\nAna,Bo,0.1\nAna,Cy,0.1\nAna,Di,0.1\nEd,Flo,1\n")
    return path


def test_seeds_follow_the_probabilities(ties):
    found = json.loads(tiekit("influence", ties, "-k", 1, "--json"))
    assert found["seeds"][0]["seed"] == "Ana"
    assert found["lower"] < found["spread"] == pytest.approx(4, abs=0.1)
    text = tiekit(
        "influence",
        ties,
        "-k",
        2,
        "--probability",
        "p",
        "--model",
        "LT",
        "-o",
        ties.with_name("out.csv"),
    )
    assert text.index("Ed") < text.index("Ana") < text.index("Expected spread: 3.3 nodes")
    assert ties.with_name("out.csv").read_text().count("\n") == 3


def test_errors_name_the_cause(ties):
    assert "number of nodes, 6" in tiekit("influence", ties, "-k", 7, ok=False)
    assert "probability must be at most 1" in tiekit(
        "influence", ties, "--probability", 2, ok=False
    )
