"""Each example finds what is planted in its sample data, and takes a user's files."""

import re
import runpy
import sys
from pathlib import Path

import pytest

from support.data import data_path

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(EXAMPLES)

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        return capsys.readouterr().out

    return run


def rows_under(title, output):
    return [line.split() for line in output.split(f"\n{title}\n")[1].split("\n\n")[0].splitlines()]


def test_mail_finds_the_office_and_the_teams(example):
    output = example("organization_mail")
    assert rows_under("Brokers", output)[1][0] == "office"
    assert sorted(int(row[1]) for row in rows_under("Groups", output)[2:]) == [25, 25, 25, 26]
    for source, target, _ in rows_under("Next ties", output)[1:]:
        assert source.split("-")[0] == target.split("-")[0]
    assert rows_under("Whom to seed", output)[-4][0] == "office"
    assert Path("mail.png").read_bytes().startswith(b"\x89PNG")


def test_mail_takes_the_enron_log(example):
    output = example("organization_mail", data_path("tasks/enron/enron-log.csv.gz"))
    assert output.startswith("Graph(184 nodes, 3,129 edges, directed")
    assert [row[0] for row in rows_under("Brokers", output)[1:3]] == ["82", "107"]


def test_words_and_citations_together_classify_best(example):
    accuracy = dict(line.split() for line in example("classify_papers").splitlines()[1:])
    words, citations, both = (float(accuracy[name]) for name in ("words", "citations", "both"))
    assert 0.6 < min(words, citations) <= max(words, citations) < both


def test_a_cited_paper_without_a_row_is_left_out(example):
    Path("p.cites").write_text("".join(f"{p}\t{p + 2}\n" for p in range(40)))
    rows = (f"{p}\t{p % 2}\t{1 - p % 2}\t{('even', 'odd')[p % 2]}\n" for p in range(40))
    Path("p.content").write_text("".join(rows))
    output = example("classify_papers", "p.cites", "p.content")
    assert output.startswith("40 papers, 38 citations")
    assert "both      1.000" in output


def test_trust_tells_cheats_from_the_honest(example):
    advice = re.findall(r"^honest-\d+ should (\w+) (\w+)-", example("trust_network"), re.M)
    assert advice == [("trust", "honest")] * 3 + [("avoid", "cheat")] * 3


def test_trust_takes_the_bitcoin_ratings(example):
    output = example("trust_network", data_path("tasks/soc-sign-bitcoinotc.csv.gz"))
    right, always = map(float, re.findall(r"([\d.]+)%", output))
    assert right > always > 85


def test_web_finds_the_fans(example):
    assert example("web_graph").endswith("more\n12 fans: jazz-0 jazz-1 jazz-2 jazz-3\n")


def test_web_names_pages_by_address(example):
    output = example("web_graph", data_path("graphs/California.net.gz"))
    assert rows_under("Authorities", output)[0][1] == "http://www.ca.gov/"


def test_summary_keeps_the_story_and_drops_the_asides(example):
    output = example("summarize_text")
    assert len(output.splitlines()) == 3
    assert "closed the cracked bridge" in output
    assert not re.search("heron|rained|repainted", output)


def test_summary_takes_a_file(example):
    Path("t.txt").write_text("Cats purr. Cats chase\ndogs, e.g. in cafés! Dogs bark.\n", "utf-8")
    assert example("summarize_text", "t.txt", 1) == "Cats chase dogs, e.g. in cafés!\n"


def test_interest_curves_find_the_lag(example):
    first, *behind = example("interest_curves").splitlines()
    assert first == "Orbit II is most like Orbit (Jaccard 0.75)"
    assert [line.split(":")[0] for line in behind] == ["south, period 3", "south, period 4"]


def test_interest_curves_take_files_and_count_a_missing_row_as_none(example):
    Path("a.csv").write_text("item,attribute\n1,red\n2,blue\n3,red\n")
    Path("q.csv").write_text(
        "item,region,period,count\n1,NA,1,5\n1,EU,1,5\n1,NA,2,5\n1,EU,2,5\n2,EU,1,9\n"
        "3,NA,9,10\n3,EU,9,10\n3,EU,10,10\n"
    )
    assert example("interest_curves", "a.csv", "q.csv", 3).splitlines() == [
        "3 is most like 1 (Jaccard 1.00)",
        "NA, period 2: 0.0% of its queries, against 25.0%",
    ]
