"""Communication between the processes of one run, which `mpiexec` starts."""

# ruff: noqa: F401
from reference_impl.distributed._collectives import (
    all_gather,
    all_gather_into_tensor,
    all_gather_object,
    all_gather_single,
    all_reduce,
    barrier,
    broadcast,
    broadcast_object_list,
    gather,
    gather_object,
    reduce,
    reduce_scatter,
    reduce_scatter_single,
    reduce_scatter_tensor,
    scatter,
)
from reference_impl.distributed._groups import (
    Backend,
    GroupMember,
    ProcessGroup,
    destroy_process_group,
    get_backend,
    get_global_rank,
    get_group_rank,
    get_process_group_ranks,
    get_rank,
    get_world_size,
    group,
    init_process_group,
    is_available,
    is_gloo_available,
    is_initialized,
    is_mpi_available,
    is_nccl_available,
    new_group,
)
from reference_impl.distributed._messages import irecv, isend, recv, send
from reference_impl.distributed._reductions import ReduceOp
from reference_impl.distributed._run import DistError
from reference_impl.distributed._work import Work
