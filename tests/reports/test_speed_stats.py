from bench.hardware import Hardware
from bench.results import Round, Row, Span, Speed, Workload
from reports.results import Results, TargetRecord
from reports.speed_stats import format_speed_stats


def lines_for(workload, rounds, hardware):
    results = Results(
        torch_version="2",
        target=TargetRecord("mylib", "MyLib"),
        seed=0,
        hardware=hardware,
        speed=Speed((Row(workload, rounds),)),
    )
    return format_speed_stats(results).split("\n")


def test_rounds_are_summed_and_the_ratio_is_taken_before_rounding():
    rounds = Round(Span(0.0051, 5), Span(0.0098, 5)), Round(Span(0.0053, 5), Span(0.0098, 5))
    workload = Workload("resnet50", input_shape=(4, 3, 224, 224))
    assert lines_for(workload, rounds, Hardware(cpu="Chip")) == [
        "Speed stats:",
        "",
        "CPU Name: Chip ",
        "",
        "MyLib resnet50 time: 1.0ms (= 10.4ms / 10, input_shape=[4, 3, 224, 224])",
        "PyTorch resnet50 time: 2.0ms (= 19.6ms / 10, input_shape=[4, 3, 224, 224])",
        "Relative speed: 1.88 (= 2.0ms / 1.0ms)",
    ]


def test_a_dataloader_row_is_in_seconds_and_a_gpu_replaces_the_cpu():
    workload = Workload("swin dataloader", "dataloader", "load", num_workers=4)
    rounds = (Round(Span(30.0, 200), Span(10.0, 200)),)
    assert lines_for(workload, rounds, Hardware(cpu="Chip", gpu="Card"))[2:] == [
        "GPU Name: Card ",
        "",
        "MyLib swin dataloader time: 0.150s (= 30.000s / 200, num_workers=4)",
        "PyTorch swin dataloader time: 0.050s (= 10.000s / 200, num_workers=4)",
        "Relative speed: 0.333 (= 0.050s / 0.150s)",
    ]
