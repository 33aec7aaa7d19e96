import math

import networkx as nx
import pytest
from playwright.sync_api import expect

import tiekit as tk
from support.browser import chromium, column, opened, place_of, settle
from support.contract import SAMPLES
from support.data import data_path


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def show(browser, tmp_path):
    def show(g, **options):
        tk.report.build(g, **options).save(tmp_path / "report.html")
        return opened(browser, tmp_path / "report.html")

    return show


def test_search_and_click(show):
    g = tk.datasets.les_miserables()
    with show(g) as page:
        page.fill("#search", "THÉNAR")
        expect(page.locator("#panel li .link")).to_have_text(["Thenardier", "MmeThenardier"])
        page.press("#search", "Enter")
        expect(page.locator("#panel h3")).to_have_text(["Thenardier", "Tied to 16 nodes"])
        page.fill("#search", "nobody")
        expect(page.locator("#panel h3")).to_have_text("No node found")
        page.click("text=Whole network")
        page.mouse.click(*place_of(page, g.index("Myriel")))
        expect(page.locator("#panel h3").first).to_have_text("Myriel")
        contacts = page.locator("#panel ul").last.locator(".link").all_text_contents()
        assert sorted(contacts) == sorted(nx.les_miserables_graph()["Myriel"])
        page.click("#communities tbody .link")
        expect(page.locator("#panel h3")).to_have_text("Community 1")


def test_sorting_and_paging(show):
    brokers = nx.betweenness_centrality(nx.karate_club_graph())
    with show(tk.datasets.karate()) as page:
        page.click("#nodes th >> text=Betweenness")
        assert column(page, "#nodes", 0) == list(
            map(str, sorted(brokers, key=brokers.get)[:-13:-1])
        )
        assert column(page, "#nodes", 3)[0] == "43.8%"
        page.click("#nodes th >> text=Node")
        page.click("#nodes >> text=Next")
        assert column(page, "#nodes", 0) == list(map(str, range(12, 24)))
        page.click("#communities th >> text=Nodes")
        page.click("#communities th >> text=Nodes")
        assert column(page, "#communities", 1) == ["5", "6", "11", "12"]
        page.select_option("#color-by", "club")
        expect(page.locator("#panel li").first).to_contain_text("17 nodes")


def test_pan_and_zoom(show):
    def color_at(node):
        return page.evaluate(
            """v => { const {above, x, y} = explorer.view.painter;
                      return [...above.getImageData(x[v], y[v], 1, 1).data]; }""",
            node,
        )

    with show(tk.datasets.karate()) as page:
        (x, y), other = place_of(page, 33), place_of(page, 2)
        assert color_at(33) == [0x00, 0x72, 0xB2, 255]
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 40, y - 30, steps=3)
        page.mouse.up()
        assert place_of(page, 33) == pytest.approx((x + 40, y - 30), abs=1)
        expect(page.locator("#panel h3")).to_have_text("Colours")
        page.evaluate("void (window.turned = new Promise(done => addEventListener('wheel', done)))")
        page.mouse.wheel(0, -100)
        page.evaluate("turned.then(() => null)")
        assert place_of(page, 33) == pytest.approx((x + 40, y - 30), abs=1)
        assert math.dist(place_of(page, 33), place_of(page, 2)) > 1.2 * math.dist((x, y), other)
        page.click("#zoom-fit")
        assert place_of(page, 33) == pytest.approx((x, y), abs=1)


def test_labels_stay_text(show):
    labels = [
        "</script><img src=x onerror=alert(1)>",
        "<!--<script>",
        "$script &amp; \u2028 \"'",
        "__proto__",
        "<b>Zoë</b> 🙂",
    ]
    ring = list(zip(labels, labels[1:] + labels[:1], strict=True))
    g = tk.Graph.from_edges(ring, time=range(5)).with_node_data(
        **{labels[0]: labels[:2] * 2 + [""]}
    )
    with show(g, title=labels[0]) as page:
        assert page.title() == page.text_content("h1") == labels[0]
        assert sorted(column(page, "#nodes", 0)) == sorted(labels)
        page.select_option("#color-by", index=1)
        page.mouse.click(*place_of(page, 0))
        assert page.text_content("#panel h3") == labels[0]
        assert page.locator("img, b").count() == 0
        assert page.locator("script").count() == 2


@pytest.mark.parametrize("name", ["empty", "one node", "edgeless", "directed", "two-mode"])
def test_odd_graphs(show, name):
    g = SAMPLES.get(name) or tk.datasets.davis_women()
    with show(g) as page:
        assert page.text_content(".card strong") == str(g.num_nodes)
        assert not {"NaN", "undefined", "null", "nan"} & set(page.inner_text("main").split())
        if g.num_nodes:
            page.mouse.click(*place_of(page, 0))
            expect(page.locator("#panel h3").first).to_have_text(str(g.labels[0]))


def test_change_over_time(show):
    times = ["2020-01-05", "2020-01-09", "2020-03-01", "2022-06-30"]
    with show(tk.Graph.from_edges([(0, 1), (0, 1), (1, 2), (0, 1)], time=times)) as page:
        bars = page.locator(".charts svg").first.locator("rect").all_text_contents()
        assert (len(bars), bars[:3]) == (30, ["2020-01: 2", "2020-02: 0", "2020-03: 1"])


def test_a_notebook_frame_works(browser, tmp_path):
    path = tmp_path / "notebook.html"
    path.write_text(tk.report.build(tk.datasets.karate())._repr_html_(), "utf-8-sig")
    with opened(browser, path) as page:
        expect(page.frame_locator("iframe").locator(".card strong").first).to_have_text("34")


def test_a_large_network_is_whole_and_keeps_the_document_small(show):
    with show(tk.read(data_path("graphs/email-Enron.txt.gz"))) as page:
        page.fill("#search", "5038")
        page.press("#search", "Enter")
        expect(page.locator("#panel h3")).to_have_text(["5038", "Tied to 1,383 nodes"])
        page.click("#nodes th >> text=Ties")
        assert column(page, "#nodes", 2)[:2] == ["1,383", "1,367"]
        settle(page)
        assert page.locator("*").count() < 2000
