"""The HTML report in a real browser."""

import shutil

import pytest
from browser import chromium
from harness import Faultline
from report_data import HOSTILE, cascade_table, edge, plant, random_graph

ROWS = "#explorer tbody a"
ARROWS = ".flow .edge > .line"
PANEL = ".evidence > h3"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    faultline = Faultline(tmp_path_factory.mktemp("pages"))
    faultline("run", faultline.write("events.csv", cascade_table(HOSTILE)), "--report", "hostile.html")
    types = [("ecc", "gpu", "error"), ("hang", "gpu", "critical"), ("flap", "interconnect", "warning")]
    types.append(("killed", "scheduler", "error"))
    plant(faultline.db, types, [edge("ecc", "hang"), edge("hang", "killed"), edge("flap", "killed", tier=2)])
    faultline("report", "-o", "small.html")
    plant(faultline.db, *random_graph(150, 500))
    faultline("report", "-o", "large.html")
    return faultline.folder


@pytest.fixture
def show(browser, pages):
    """Opens a page, and checks afterwards that it logged nothing and fetched nothing."""
    opened = []

    def open_page(name, **options):
        opened.append(pages / f"{name}.html")
        browser.open(opened[0], **options)
        return browser

    yield open_page
    assert browser.problems() == []
    assert browser.requests() == [opened[0].as_uri()]


def test_the_tier_filter_hides_arrows_and_rows(show):
    page = show("small")
    assert len(page.visible(ARROWS)) == 3
    page.click("input[name=tier][value='1']")
    assert page.visible(ROWS) == ["flap → killed"]
    assert len(page.visible(ARROWS)) == 1
    page.click("#reset")
    assert len(page.visible(ROWS)) == 3


def test_search_finds_types_and_subsystems(show):
    page = show("small")
    page.click("#search")
    page.type("GPU")
    assert sorted(page.visible(ROWS)) == ["ecc → hang", "hang → killed"]
    page.type(" kill")
    assert page.visible(ROWS) == ["hang → killed"]
    assert page.visible("#shown") == ["1 of 3 edges"]


@pytest.mark.parametrize("scripts", [True, False])
def test_clicking_an_arrow_opens_its_evidence(show, scripts):
    page = show("small", scripts=scripts)
    assert len(page.visible(".controls")) == scripts
    assert page.visible(PANEL) == []
    page.click(".flow .edge[data-edge='1'] text")
    assert page.visible(PANEL) == ["1. ecc → hang"]
    assert len(page.visible(".lags rect")) == 4
    assert len(page.visible(".evidence .quote")) == 2
    page.click("#edge-1 .close")
    assert page.visible(PANEL) == []


def test_the_keyboard_reaches_everything(show):
    page = show("small")
    page.press("/")
    for _ in range(12):
        if not page.js("document.activeElement.matches('.type')"):
            page.press("Tab")
    page.press("ArrowRight")
    page.press("ArrowRight")
    page.press("Enter")
    assert page.visible(ROWS) == ["flap → killed"]
    for _ in range(3):
        if not page.js("document.activeElement.matches('td a')"):
            page.press("Tab")
    page.press("Enter")
    assert page.visible(PANEL) == ["3. flap → killed"]
    assert page.js("document.activeElement.id") == "edge-3"
    page.press("Escape")
    assert page.visible(PANEL) == []
    assert page.js("document.activeElement.textContent") == "flap → killed"
    page.press("Escape")
    assert len(page.visible(ROWS)) == 3


def test_print_shows_the_evidence_and_no_controls(show):
    page = show("small", media="print")
    assert len(page.visible(PANEL)) == 3
    assert page.visible(".controls, nav, .close") == []


def test_a_large_graph_keeps_its_names_legible_and_can_be_narrowed(show):
    page = show("large")
    sizes = page.js(
        "[...document.querySelectorAll('.type text')].map(text => parseFloat(getComputedStyle(text).fontSize)"
        " * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b))"
    )
    assert len(sizes) >= 150
    assert min(sizes) >= 9
    assert page.js("document.documentElement.scrollWidth <= innerWidth")
    name = page.js("document.querySelector('.ring .type title').textContent")
    expected = [row for row in page.visible(ROWS) if name in row.split(" → ")]
    page.click(".ring .type circle")
    assert page.visible(ROWS) == expected
    assert len(page.visible(".ring .edge > .line")) == len(expected) > 0
    width = "document.querySelector('.ring').getBoundingClientRect().width"
    before = page.js(width)
    page.click("#zoom-in")
    assert page.js(width) > 1.3 * before


def test_hostile_names_run_nothing(show):
    page = show("hostile")
    page.click(ROWS)
    assert page.js("document.title") == "Root-cause report"
    assert HOSTILE[0] in page.js("document.body.innerText")


def test_the_policy_would_stop_a_script_that_slipped_through(browser, pages):
    page = shutil.copy(pages / "small.html", pages / "tampered.html")
    page.write_text(page.read_text().replace("<main>", "<main><script>document.title = 'ran'</script>"))
    browser.open(page)
    assert browser.js("document.title") == "Root-cause report"
    assert "Content Security Policy" in str(browser.problems())
