"""Layers and wrappers that normalize, and keep state from call to call."""

from typing import Any

from autotest.generation import scenarios
from autotest.generation.draw import Draw
from autotest.generation.hint import Hint, Rule
from autotest.generation.layers import bias, spatial_rank
from autotest.generation.program import Program
from autotest.generation.roles import main_operand, one_of
from autotest.generation.values import Domain, finite, positive
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Constant, Ref


def _batch_shape(draw: Draw) -> tuple[int, ...]:
    spatial = spatial_rank(draw)
    return draw.shape(2 if spatial < 2 else spatial + 2, spatial + 2 if spatial else 5)


def _running(name: str, domain: Domain) -> Rule:
    def rule(draw: Draw) -> Any:
        if draw["training"] and draw.pick("without running statistics", (False, False, True)):
            return None
        shape = (draw["num_features"],)
        return draw.tensor(name, shape, domain=domain, written=True, requires_grad=False)

    return rule


def _layer_sizes(draw: Draw) -> tuple[int, ...]:
    return tuple(max(size, 1) for size in draw.sizes(3))


def _layer_name(draw: Draw) -> str:
    return draw.pick("layer", ("nn.Linear", "nn.Conv1d", "nn.ConvTranspose1d"))


def _layer_input_shape(draw: Draw) -> tuple[int, ...]:
    shape = draw["sizes"][:2]
    return shape if _layer_name(draw) == "nn.Linear" else (*shape, 3)


def _new_layer(program: Program) -> Ref:
    draw = program.draw
    path = _layer_name(draw)
    kernel = () if path == "nn.Linear" else (2,)
    layer = program.function("layer", path, *draw["sizes"][1:], *kernel)
    program.method("_converted", layer, "to", Constant(draw.dtype))
    return layer


def _live_as_module(program: Program, module: Ref, prefix: str = "") -> None:
    program.module = module
    scenarios.live(program, {"input": program.draw["input"]}, prefix)
    program.module = None


def _wrap(program: Program) -> None:
    _new_layer(program)
    module = program.invoke("module", program.arguments, watch="")
    scenarios.load_state(program, module)
    _live_as_module(program, module)


def _wrap_and_unwrap(program: Program) -> None:
    wrapped = program.function("wrapped", "nn.utils.spectral_norm", _new_layer(program))
    scenarios.load_state(program, wrapped)
    _live_as_module(program, wrapped)
    _live_as_module(program, program.invoke("module", program.arguments, watch=""), "_after")


WRAPPER = Hint(dtypes=FLOATING).where(
    sizes=_layer_sizes,
    input_shape=_layer_input_shape,
    input=lambda draw: draw.tensor("input", draw["input_shape"], domain=finite),
    module=lambda draw: Ref("layer"),
    name=lambda draw: "weight",
)

HINTS = {
    "batch_norm": Hint(dtypes=FLOATING, state="fixed").where(
        input_shape=_batch_shape,
        input=lambda draw: main_operand(draw, finite),
        num_features=lambda draw: draw["input_shape"][1],
        running_mean=_running("running_mean", finite),
        running_var=_running("running_var", positive),
        weight=lambda draw: draw.tensor("weight", (draw["num_features"],), domain=finite),
        bias=lambda draw: bias(draw, draw["num_features"]),
        momentum=one_of("momentum", 0.1, 0.5, 1.0, 0.0),
    ),
    "spectral_norm": WRAPPER.but(program=_wrap).where(
        n_power_iterations=one_of("n_power_iterations", 1, 2, 5),
        eps=one_of("eps", 1e-12, 1e-3),
        dim=one_of("dim", 0, 1),
    ),
    "remove_spectral_norm": WRAPPER.but(program=_wrap_and_unwrap),
}
