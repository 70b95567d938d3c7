"""Small made-up results of every kind, for the tests of reports and comments."""

from datetime import UTC, datetime

from autotest.api.results import ApiEntry, ApiReport
from autotest.results import Conformance, Finding, FormResult, Outcome
from bench.gate import Threshold
from bench.hardware import Hardware
from bench.results import (
    Departure,
    LayerDeparture,
    LayerReport,
    Round,
    Row,
    Span,
    Speed,
    Traffic,
    Untimed,
    Workload,
)
from flowcheck.gating import judge
from reports.inputs import Inputs
from reports.report import Report
from reports.results import Results, TargetRecord

AT_LEAST_AS_FAST = (Threshold(min_relative_speed=1.0),)
HOSTILE = (
    '=1+1 <img src=x onerror="document.title=7"></pre></script></details> ]]> & @everyone #1 '
    "[link](https://example.invalid) **bold** `tick` a\\|b | c\n```\n# heading\n\x00\x1b[31m\u202e"
)


def results(name="MyLib", day=1, **sections):
    return Results(
        created=datetime(2027, 1, day, tzinfo=UTC),
        torch_version="2.13.0",
        target=TargetRecord("mylib", name, "1.0"),
        seed=0,
        hardware=Hardware(cpu="Test CPU", cores=2),
        **sections,
    )


def finding(form, summary="result values", script="print('wrong')\n", **more):
    facts = {"outcome": Outcome.DIFFERS, "expected": "[1.0]", "actual": "[2.0]", "needs": ()}
    return Finding(
        **{**facts, **more},
        cause=summary,
        summary=summary,
        occurrences=3,
        script=script,
        case={},
        id=f"{form}-{summary}",
        form=form,
    )


def form(name, *findings, compared=10):
    return FormResult(name, 10, compared, 0, (), ("result",), 0.1, findings, (), 0.5)


def conformance(*forms, **more):
    return Conformance("MyLib", "1.0", "2.13.0", 0, False, (), forms, **more)


def row(speed, batch=1, bench="resnet50", traffic=None, **workload):
    """Four processes, which differ by a few percent."""
    rounds = [
        Round(Span(1.0, 10), Span(speed * luck, 10), process)
        for process, luck in enumerate((0.98, 1.02, 0.99, 1.01))
    ]
    return Row(Workload(bench, input_shape=(batch, 3), **workload), tuple(rounds), traffic=traffic)


def timed(*speeds, **more):
    rows = [row(speed, batch) for batch, speed in enumerate(speeds, 1)]
    return results(speed=Speed(tuple(rows)), **more)


def of_every_kind(text=""):
    """With `text` in each place where results hold words of a user's or a target's."""
    wrong = finding(
        f"torch.relu{text}", f"values{text}", f"x = 'needle'{text}\n", actual=f"2{text}"
    )
    forms = [
        form("torch.abs"),
        form("torch.relu" + text.replace(".", ""), wrong),
        form("nn.Mish", finding("nn.Mish", f"gradient{text}", is_known=True)),
        form("torch.empty", compared=0),
    ]
    names = [
        ApiEntry("torch", "abs", "matches"),
        ApiEntry("torch", f"sum{text}", "differs", (f"lacks keepdim{text}",)),
    ]
    departure = LayerDeparture(1, f"layer1.conv{text}", "Conv2d", Departure("output", "is NaN"))
    rows = [
        row(2.0, bench=f"resnet50{text}"),
        row(0.5, 2, labels=(f"slow{text}",)),
        row(1.0, 4),
        row(3.0, 1000, f"mish{text}", Traffic(10**8, 2e9), kind="op", phase="forward"),
    ]
    return results(
        f"MyLib{text}",
        conformance=conformance(*forms, left_out={f"torch.save{text}": f"it writes{text}"}),
        api=ApiReport(tuple(names)),
        model=LayerReport(f"convnet{text}", 1, 20, (departure,)),
        speed=Speed(tuple(rows), untimed=(Untimed(Workload("vgg"), f"raised{text}", failed=True),)),
    )


def report(*runs, baseline=(), thresholds=AT_LEAST_AS_FAST):
    return Report(runs, tuple(baseline), judge(Inputs(runs), baseline, thresholds), thresholds)
