"""Text, Markdown, JUnit and CSV, each read back by a parser of its own."""

import csv
import io
from xml.etree import ElementTree

import pytest
import sample_results as sample
from markdown_it import MarkdownIt
from sample_results import HOSTILE, of_every_kind, report, timed

from reports.comment import MOST_BYTES, Circumstances, format_comment
from reports.junit import format_junit
from reports.markdown import format_markdown
from reports.report_text import format_text
from reports.spreadsheet import format_csv


def markup(text):
    """All of the Markdown but the content of its code."""
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    flat = [each for token in tokens for each in token.children or [token]]
    return [(each.type, "" if each.tag == "code" else each.content) for each in flat]


def test_text_has_every_kind_of_result():
    text = format_text(report(of_every_kind()))
    for part in ("x = 'needle'", "lacks keepdim", "layer1.conv", "Op speed", "Failed: vgg"):
        assert part in text
    assert "❌ Relative speed: 0.50" in text
    assert "mish time" not in text


@pytest.mark.parametrize("write", [format_text, format_markdown, format_junit, format_csv])
def test_no_control_character_gets_through(write):
    text = write(report(of_every_kind(HOSTILE)))
    assert "everyone" in text
    assert all(each.isprintable() or each in "\r\n" for each in text)


@pytest.mark.parametrize(
    "text", [HOSTILE, "`", "` x", "\n" + "`" * 300 + "\n<b>", "x" * 290 + "``" * 9]
)
def test_text_from_results_makes_no_markup(text):
    def comment(text):
        run, about = of_every_kind(text), Circumstances(f"job{text}", (f"label{text}",))
        return format_comment(
            report(run, baseline=[timed(1.0), sample.results(speed=run.speed)]), about
        )

    assert markup(comment(text)) == markup(comment("plain"))
    assert "@everyone" not in comment(text)


def test_the_comment_has_its_parts_in_order():
    about = Circumstances("speed", ("automerge",), "0123456789", "https://ci.invalid/a (1)")
    text = format_comment(report(of_every_kind(), baseline=[timed(4.0)]), about)
    parts = [
        "### Speed stats: ❌ The gate failed",
        "The job `speed` failed. The label `automerge` was removed.",
        "| 4.00 | 2.00 | ❌ -50.0% |",
        "New differences: 1",
        "<details>\n<summary>Speed stats</summary>",
        "[Full report](https://ci.invalid/a%20%281%29) · Commit `0123456`",
    ]
    positions = [text.index(part) for part in parts]
    assert positions == sorted(positions) and positions[0] == 0


def test_a_comment_without_a_baseline_says_so():
    assert "has no stored results yet" in format_comment(report(timed(2.0)), Circumstances())


def test_a_difference_that_the_baseline_has_is_not_new():
    text = format_markdown(report(of_every_kind(), baseline=[of_every_kind()]))
    assert "No new differences." in text
    assert "Differences that the baseline has too: 1" in text


@pytest.mark.parametrize("most_bytes", [MOST_BYTES, 4000])
def test_an_oversized_comment_is_shortened_whole(most_bytes):
    findings = [sample.finding(f"torch.op{n}", "😀" * 500, "@x\n" * 1300) for n in range(300)]
    run = sample.results(
        conformance=sample.conformance(*(sample.form(each.form, each) for each in findings)),
        speed=sample.Speed(tuple(sample.row(0.5, n, "模型" * 200) for n in range(1, 300))),
    )
    about = Circumstances(report_url="https://ci.invalid/1")
    text = format_comment(report(run), about, most_bytes)
    assert len(text.encode()) <= most_bytes
    assert "New differences: 300" in text and "more in the full report" in text
    assert text.count("<details>") == text.count("</details>")
    assert ("text", "Full report") in markup(text)[-3:]


def test_junit_passes_only_what_was_compared():
    root = ElementTree.fromstring(format_junit(report(of_every_kind())))
    results = {case.get("name"): [each.tag for each in case] for case in root.iter("testcase")}
    assert results == {
        "torch.abs": [],
        "torch.relu": ["failure"],
        "nn.Mish": ["skipped"],
        "torch.empty": ["skipped"],
        "torch.sum": ["failure"],
        "convnet": ["failure"],
        "resnet50 (input_shape=[1, 3])": [],
        "resnet50 (input_shape=[2, 3], slow)": ["failure"],
        "resnet50 (input_shape=[4, 3])": ["skipped"],
        "mish (input_shape=[1000, 3], forward only)": [],
        "benchmark": ["failure"],
    }
    assert [root.get(each) for each in ("tests", "failures", "skipped")] == ["12", "5", "3"]


def test_junit_holds_markup_as_text():
    root = ElementTree.fromstring(format_junit(report(of_every_kind(HOSTILE))))
    assert "</details> ]]> & @everyone" in next(root.iter("failure")).text


def test_junit_has_an_error_for_a_threshold_that_matches_nothing():
    thresholds = [sample.Threshold(bench="absent", min_relative_speed=1.0)]
    root = ElementTree.fromstring(format_junit(report(timed(2.0), thresholds=thresholds)))
    assert "matches no row" in next(root.iter("error")).get("message")


def test_csv_has_the_figures():
    text = format_csv(report(of_every_kind(), baseline=[timed(2.5)]))
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(text))}
    resnet = rows["resnet50 (input_shape=[1, 3])"]
    figures = "target_ms", "pytorch_ms", "relative_speed", "baseline_relative_speed"
    assert [float(resnet[each]) for each in figures] == pytest.approx([100, 200, 2, 2.5])
    assert float(resnet["interval_low"]) < 2 < float(resnet["interval_high"])
    assert float(rows["mish (input_shape=[1000, 3], forward only)"]["bytes_per_second"]) == 1e9
    assert (rows["nn.Mish"]["status"], rows["nn.Mish"]["outcome"]) == ("", "known difference")


@pytest.mark.parametrize("delimiter", [",", ";"])
@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1+1", "@SUM(1)", "\t=1", "a\r\n=1", "a;=1", "a; =1"]
)
def test_csv_holds_no_formula(text, delimiter):
    forms = sample.conformance(sample.form(text, sample.finding(text, text)))
    written = format_csv(report(sample.results(text, conformance=forms), thresholds=()))
    cells = [cell for row in csv.reader(io.StringIO(written), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r"))]
    assert written.count("\n") == 2
