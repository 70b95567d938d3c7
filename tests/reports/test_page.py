"""The HTML report, in a real browser."""

import shutil

import pytest
import sample_results as sample
from playwright.sync_api import sync_playwright
from sample_results import HOSTILE, of_every_kind, report, timed

from reports.page import format_page

BROWSER = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


@pytest.fixture(scope="module")
def browser():
    if BROWSER is None:
        pytest.skip("neither Chromium nor Chrome is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, which may load nothing else and must raise no error."""
    page, path = browser.new_page(offline=True), tmp_path / "report.html"
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", lambda error: events.append(error))

    def open_report(contents):
        path.write_text(format_page(contents), encoding="utf-8")
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert set(events) == {path.as_uri()}


def listed(page):
    return page.locator(".finding:visible summary code").all_inner_texts()


def test_the_page_shows_every_kind_of_result(visit):
    page = visit(report(of_every_kind()))
    assert page.inner_text("h1").startswith("The gate failed")
    assert page.locator("h2").all_inner_texts() == ["Speed", "Coverage", "Findings", "Models"]
    total = page.locator("#coverage table").first.locator("tr").last
    assert total.inner_text().split() == ["all", "4", "3", "1", "1", "2"]
    assert "layer1.conv" in page.inner_text("#models")
    assert "50%" in page.inner_text("table.ops")


def test_findings_are_searched_and_filtered(visit):
    page = visit(report(of_every_kind()))
    assert listed(page) == ["torch.relu", "nn.Mish", "torch.sum"]
    page.fill("#search", "NEEDLE relu")
    assert (listed(page), page.inner_text("#count")) == (["torch.relu"], "1 of 3 match")
    page.click(".finding:visible summary")
    assert page.inner_text(".finding:visible pre") == "x = 'needle'\n"
    page.fill("#search", "")
    page.select_option("#state", "known")
    assert listed(page) == ["nn.Mish"]


def test_a_long_list_comes_in_pages_and_is_searched_whole(visit):
    forms = [sample.form(f"torch.op{n}", sample.finding(f"torch.op{n}")) for n in range(60)]
    page = visit(report(sample.results(conformance=sample.conformance(*forms))))
    assert len(listed(page)) == 25
    page.click("#more")
    assert len(listed(page)) == 60 and page.is_hidden("#more")
    page.fill("#search", "op59")
    assert listed(page) == ["torch.op59"]


def test_bars_and_whiskers_are_drawn_to_scale(visit):
    contents = report(timed(2.0, 0.5))
    page = visit(contents)
    fast, slow = (page.locator(f"rect.{look}").bounding_box() for look in ("passed", "failed"))
    assert fast["width"] / slow["width"] == pytest.approx(4, rel=0.01)
    ends = page.locator(".ci path").last.evaluate(
        "(path) => { const box = path.getBBox(); return [box.x, box.x + box.width]; }"
    )
    zero, two = page.locator("rect.passed").evaluate(
        "(bar) => { const box = bar.getBBox(); return [box.x, box.x + box.width]; }"
    )
    drawn = [2 * (end - zero) / (two - zero) for end in ends]
    assert drawn == pytest.approx(contents.verdict.rows[0].speed.interval, rel=0.01)


def test_trends_run_from_the_oldest_result(visit):
    page = visit(report(timed(1.5, day=2), timed(2.0, day=3), baseline=[timed(1.2, day=1)]))
    assert "from 1.20 to 2.00, over 3 results" in page.inner_text("#trends figcaption")
    heights = [dot.bounding_box()["y"] for dot in page.locator("#trends .dot").all()]
    assert heights == sorted(heights, reverse=True) and len(heights) == 3
    assert page.locator("#speed table:visible").count() == 1


def test_text_from_results_stays_text(visit):
    def structure(text):
        run = of_every_kind(text)
        page = visit(report(run, run))
        return page, page.evaluate("[...document.querySelectorAll('*')].map((e) => e.tagName)")

    _, plain = structure("plain")
    page, hostile = structure(HOSTILE)
    assert hostile == plain
    assert '<img src=x onerror="document.title=7"></pre></script>' in page.text_content("pre")


def test_a_narrow_screen_needs_no_sideways_scrolling(visit):
    page = visit(report(of_every_kind("long" * 40), baseline=[timed(2.0)]))
    page.set_viewport_size({"width": 340, "height": 700})
    page.click(".finding summary")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_timings_without_a_threshold_get_no_verdict():
    assert "<h1>No verdict: no threshold is set.</h1>" in format_page(
        report(timed(2), thresholds=())
    )
