"""Functions that take modules and change how their weights are kept, and modules of modules."""

from collections.abc import Callable
from typing import Any

from autotest.generation import scenarios
from autotest.generation.draw import Draw
from autotest.generation.extents import at_least, constant
from autotest.generation.hint import EXACT, Hint, Rule
from autotest.generation.layers import is_none, short_sizes
from autotest.generation.program import Program
from autotest.generation.roles import one_of, same_shaped
from autotest.generation.values import Domain, finite, positive
from autotest.worker.dtypes import FLOATING
from autotest.worker.program import Call, Constant, Make, Ref

_KERNELS = {"nn.Linear": 0, "nn.Conv1d": 1, "nn.ConvTranspose1d": 1, "nn.Conv2d": 2, "nn.Conv3d": 3}


def _layer_input_shape(draw: Draw) -> tuple[int, ...]:
    return (*draw["sizes"][:2], *[3] * _KERNELS[draw["layer"]])


def _converted(program: Program, name: str, path: str, *args: Any) -> Ref:
    module = program.function(name, path, *args)
    program.method(f"_{name}_converted", module, "to", Constant(program.draw.dtype))
    return module


def _new_layer(program: Program, name: str = "layer") -> Ref:
    path = program.draw["layer"]
    kernel = (2,) if _KERNELS[path] else ()
    return _converted(program, name, path, *program.draw["sizes"][1:], *kernel)


def _live_as_module(program: Program, module: Ref, prefix: str = "") -> None:
    program.module = module
    scenarios.live(program, {"input": program.draw["input"]}, prefix)
    program.module = None


def _wrap(program: Program) -> None:
    """The first weights are known, so what the wrapper makes of them can be compared."""
    layer = _new_layer(program)
    if program.draw["keeps_weights"]:
        scenarios.load_state(program, layer, "_plain")
    module = program.invoke("module", program.arguments, watch="")
    if program.draw["keeps_weights"]:
        program.method("wrapped_state", module, "state_dict", watch="state")
    scenarios.load_state(program, module)
    _live_as_module(program, module)


def _unwrapping(wrapper: str) -> Callable[[Program], None]:
    def steps(program: Program) -> None:
        wrapped = program.function("wrapped", f"nn.utils.{wrapper}", _new_layer(program))
        scenarios.load_state(program, wrapped)
        _live_as_module(program, wrapped)
        _live_as_module(program, program.invoke("module", program.arguments, watch=""), "_after")

    return steps


def _ask_about_wrapped(program: Program) -> None:
    layer = _new_layer(program)
    if program.draw.flag("is wrapped"):
        program.function("wrapped", "nn.utils.parametrizations.weight_norm", layer)
    program.invoke("y", program.arguments)


def _transfer(program: Program) -> None:
    source = _new_layer(program, "source")
    program.function("wrapped", "nn.utils.parametrizations.weight_norm", source)
    _wrap(program)


def _fuse(program: Program) -> None:
    draw = program.draw
    norm = _converted(program, "norm", "nn.BatchNorm1d", draw["sizes"][2], draw["eps"])
    for module in (_new_layer(program), norm):
        scenarios.load_state(program, module, f"_{module.name}")
        program.method(f"_{module.name}_mode", module, "eval")
    _live_as_module(program, program.invoke("module", program.arguments, watch=""))


def _chain(program: Program) -> None:
    draw = program.draw
    _, features, outputs = draw["sizes"]
    layers = [
        program.function("first", "nn.Linear", features, outputs),
        program.function("second", draw.pick("second", ("nn.Tanh", "nn.PReLU", "nn.Identity"))),
        program.function("third", "nn.Linear", outputs, 2),
    ]
    program.module = program.function(
        "chain", "nn.Sequential", *layers[: draw.integer("layers", 1, 3)]
    )
    scenarios.module_life(program)


def _folded_weight(draw: Draw) -> Make:
    _, inputs, outputs = draw["sizes"]
    shape = (inputs, outputs) if draw.get("transpose", False) else (outputs, inputs)
    kernel = draw.small_shape("kernel") if "conv_w" in draw.parameters else ()
    return draw.tensor("input", (*shape, *kernel), domain=finite)


def _per_output(name: str, domain: Domain = finite) -> Rule:
    def rule(draw: Draw) -> Make | None:
        return None if is_none(draw, name) else draw.tensor(name, draw["sizes"][2:], domain=domain)

    return rule


def _fold(program: Program) -> None:
    """The results are new parameters, and no gradient passes through them."""
    program.invoke("y", program.arguments)


WRAPPER = Hint(dtypes=FLOATING, program=_wrap).where(
    # A single weight is normalised to 1 or -1, so its gradient is nothing but rounding.
    sizes=lambda draw: at_least(2, draw.sizes(3)),
    layer=one_of("layer", "nn.Linear", "nn.Conv1d", "nn.ConvTranspose1d"),
    input_shape=_layer_input_shape,
    input=same_shaped("input", finite),
    module=constant(Ref("layer")),
    name=constant("weight"),
    tensor_name=constant("weight"),
    keeps_weights=constant(False),
    dim=one_of("dim", 0, 1),
)
WEIGHT_NORM = WRAPPER.where(keeps_weights=constant(True), dim=one_of("dim", 0, 1, None, -1))
FUSION = WRAPPER.but(program=_fuse).where(
    state_values=constant(("positive",)),
    conv=constant(Ref("layer")),
    linear=constant(Ref("layer")),
    bn=constant(Ref("norm")),
)

HINTS = {
    "spectral_norm parametrizations.spectral_norm": WRAPPER.where(
        n_power_iterations=one_of("n_power_iterations", 1, 2, 5), eps=one_of("eps", 1e-12, 1e-3)
    ),
    "weight_norm parametrizations.weight_norm": WEIGHT_NORM,
    "parametrizations.orthogonal": WRAPPER.but(numerics="cancelling").where(
        sizes=lambda draw: at_least(1, short_sizes(draw, 257, 9, 9)),
        layer=constant("nn.Linear"),
        state_values=constant(("unit",)),
        orthogonal_map=one_of("orthogonal_map", "matrix_exp", "cayley", "householder"),
    ),
    "register_parametrization": WRAPPER.where(
        keeps_weights=constant(True),
        parametrization=lambda draw: Call(
            "change", "function", draw.pick("change", ("nn.Tanh", "nn.Softplus"))
        ),
    ),
    "remove_spectral_norm": WRAPPER.but(program=_unwrapping("spectral_norm")),
    "remove_weight_norm": WRAPPER.but(program=_unwrapping("weight_norm")),
    "remove_parametrizations": WRAPPER.but(program=_unwrapping("parametrizations.spectral_norm")),
    "transfer_parametrizations_and_params": WRAPPER.but(program=_transfer).where(
        from_module=constant(Ref("wrapped")), to_module=constant(Ref("layer"))
    ),
    "is_parametrized type_before_parametrizations": WRAPPER.but(program=_ask_about_wrapped).where(
        tensor_name=one_of("tensor_name", "weight", "bias")
    ),
    **{
        f"convert_conv{dims}d_weight_memory_format": WRAPPER.where(
            layer=constant(f"nn.Conv{dims}d"),
            keeps_weights=constant(True),
            memory_format=one_of("format", Constant(last), Constant("contiguous_format")),
        )
        for dims, last in ((2, "channels_last"), (3, "channels_last_3d"))
    },
    "fuse_conv_bn_eval": FUSION.where(
        layer=lambda draw: "nn.ConvTranspose1d" if draw["transpose"] else "nn.Conv1d"
    ),
    "fuse_linear_bn_eval": FUSION.where(layer=constant("nn.Linear")),
    "fuse_conv_bn_weights fuse_linear_bn_weights": WRAPPER.but(program=_fold).where(
        conv_w=_folded_weight,
        linear_w=_folded_weight,
        bn_rv=_per_output("bn_rv", positive),
        bn_eps=one_of("eps", 1e-5, 1e-3, 0.5),
        **{name: _per_output(name) for name in ("conv_b", "linear_b", "bn_rm", "bn_w", "bn_b")},
    ),
    "sequential": WRAPPER.but(program=_chain).where(layer=constant("nn.Linear")),
    "identity": EXACT,
}
