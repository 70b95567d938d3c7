"""Runs a call once on torch itself, to learn whether it is valid, and what it costs."""

import re
import time
from typing import Any

from autotest.worker.adapter import Adapter
from bench.worker.op_program import OpProgram, Work, describe_failure
from bench.worker.task import Task

_IGNORES_VALUES = re.compile(r".*_like|new_.*|zero_|fill_?")
_WATCHED_BYTES = 1024
_MOST_EXPANSION = 8


class Probe(Task):
    def __init__(self, adapter: Adapter) -> None:
        super().__init__(adapter)
        adapter.library.ones(1, device=adapter.device)  # a bad device is no fault of the first op

    def facts(self, program: dict[str, list[Any]], backward: bool) -> dict[str, Any]:
        """The fields of an `op_sizing.Trial`, or else a `failure`."""
        reads_operand = not _IGNORES_VALUES.fullmatch(program["call"][0].callee)
        try:
            return self._facts(OpProgram(self._adapter, program, backward), backward, reads_operand)
        except Exception as error:
            return {"failure": describe_failure(self._adapter, error)}

    def _facts(self, program: OpProgram, backward: bool, reads_operand: bool) -> dict[str, Any]:
        program.set_up()
        work = program.forward()
        operands = self._operands(program)
        read = _bytes(operands) * reads_operand
        if backward:
            work, saved = self._backward(program, work)
            operands = program.leaves(program.variables["upstream"])
            # A formula may keep more than the operands, but none has to.
            read = _bytes(operands) + min(_bytes(saved), read)
        before = {_address(each): _start_of_memory(each) for each in operands}
        self._wait()
        started = time.thread_time()  # which a busy machine does not stretch
        results = program.leaves(program.answer(work()))
        self._wait()
        seconds = time.thread_time() - started
        # A view of an operand is not written, though the result of an in-place op is.
        written = [each for each in results if before.get(_address(each)) != _start_of_memory(each)]
        held = (*program.leaves(program.variables), *self._operands(program), *results)
        return {
            "elements": max(map(_extent, held), default=0),
            "bytes_moved": read + _bytes(written) if written else 0,
            "seconds": seconds,
            "is_finite": all(map(_is_finite, results)),
        }

    def _operands(self, program: OpProgram) -> list[Any]:
        args, kwargs = program.arguments()
        modules = [each for each in args if isinstance(each, self._adapter.library.nn.Module)]
        return program.leaves((args, kwargs, [list(each.parameters()) for each in modules]))

    def _backward(self, program: OpProgram, forward: Work) -> tuple[Work, list[Any]]:
        """The backward pass, and the tensors that are saved for it."""
        saved: list[Any] = []

        def keep(tensor: Any) -> Any:
            saved.append(tensor.detach())
            return saved[-1]

        with self._adapter.library.autograd.graph.saved_tensors_hooks(keep, lambda kept: kept):
            result = program.answer(forward())
        return program.backward_of(result), saved


def _start_of_memory(tensor: Any) -> list[int]:
    memory = tensor.new_empty(0).bool().byte().set_(tensor.untyped_storage())
    return memory[:_WATCHED_BYTES].tolist()


def _address(tensor: Any) -> int:
    return tensor.untyped_storage().data_ptr()


def _elements(tensor: Any) -> int:
    """An expanded tensor shows more elements than it holds."""
    return min(tensor.numel(), tensor.untyped_storage().nbytes() // tensor.element_size())


def _extent(tensor: Any) -> int:
    """What bounds a call's growth. Checking a result reads all the elements that it shows."""
    return max(_elements(tensor), tensor.numel() // _MOST_EXPANSION)


def _bytes(tensors: list[Any]) -> int:
    distinct = {each.data_ptr(): _elements(each) * each.element_size() for each in tensors}
    return sum(distinct.values())


def _is_finite(tensor: Any) -> bool:
    # A sum is much quicker than a test of each element, and ordinary values do not overflow it.
    is_inexact = tensor.is_floating_point() or tensor.is_complex()
    return not is_inexact or bool(tensor.detach().sum().isfinite())
