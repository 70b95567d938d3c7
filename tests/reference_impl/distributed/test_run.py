"""How a run starts, and how it ends when a rank fails."""

import pytest
import ranks

SCRIPT = """
import datetime, os, signal, sys, time
import reference_impl as torch
from reference_impl import distributed as dist

if os.environ["PMI_RANK"] == "1":
    {before}
dist.init_process_group("gloo", timeout=datetime.timedelta(seconds={timeout}))
group = dist.new_group(timeout=datetime.timedelta(seconds=0.2))
if dist.get_rank() == 1:
    {after}
{call}
print("went", "on")
"""


def fail(before="pass", after="pass", timeout=600, call="dist.all_reduce(torch.ones(2))"):
    script = SCRIPT.format(before=before, after=after, timeout=timeout, call=call)
    status, output = ranks.start(2, "-c", script, timeout=30)
    assert status != 0, output
    assert "went on" not in output
    return output


@pytest.mark.parametrize(
    ("after", "message"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "signal 9"),
        ("raise KeyError('lost')", "rank 1 raised KeyError, so all ranks stop"),
        ("sys.exit(0)", "by SUM cannot finish, because rank 1 has exited"),
    ],
)
def test_a_dead_rank_ends_the_run(after, message):
    assert message in fail(after=after)


def test_a_rank_that_fails_before_it_joins_ends_the_run():
    assert "KeyError: 'lost'" in fail(before="raise KeyError('lost')")


@pytest.mark.parametrize("call", ["dist.barrier(group)", "dist.recv(torch.ones(1), 1, group)"])
def test_a_stuck_rank_is_given_up_on(call):
    assert "timed out after 0.2 s" in fail(after="time.sleep(600)", call=call)


def test_a_rank_that_never_joins_is_given_up_on():
    output = fail(before="time.sleep(600)", timeout=1)
    assert "Timeout (0:00:01)" in output
    assert "wait_for_all_ranks_to_start" in output


ALONE = """
import reference_impl as torch
torch.distributed.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(1, 1))
model(torch.ones(3, 1)).sum().backward()
print(torch.distributed.get_world_size(), model.module.bias.grad.item())
"""


def test_a_process_alone_is_a_world_of_one():
    assert ranks.start(None, "-c", ALONE) == (0, "1 3.0\n")


def test_another_launcher_is_not_mistaken_for_a_world_of_one():
    status, output = ranks.start(None, "-c", ALONE, env={"RANK": "0", "WORLD_SIZE": "2"})
    assert status == 1
    assert "WORLD_SIZE is 2, but MPI finds this process alone" in output
