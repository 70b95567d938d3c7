"""Starts one side's worker processes, stops and resumes them, and sees that none is left behind."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from autotest.reaper import Reaper
from autotest.target import Target

_START_SCRIPT = Path(__file__).parent / "worker" / "start.py"
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "NUMBA_NUM_THREADS",
)
_LOOPBACK = "127.0.0.1"
_MPICH_MEMORY = "/dev/shm/mpich_shm_"
_OUTPUT_SHOWN = 1000  # bytes
_EXIT_SECONDS = 5


class Workers:
    """A library's processes, one for each rank. Each connects to its own of the `listeners`."""

    def __init__(self, library: Target, ranks: int, threads: int, mpiexec: str = "") -> None:
        self.listeners: list[socket.socket] = []
        self._processes: list[subprocess.Popen[bytes]] = []
        self._groups: list[int] = []
        self._is_under_mpiexec = bool(mpiexec)
        self._cleanup = ExitStack()
        with self._cleanup:
            self._output = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            # Not under TMPDIR, which may be longer than the 100 bytes of a socket's address.
            folder = tempfile.mkdtemp(prefix="flowcheck-", dir="/tmp")
            self._reaper = Reaper(folder)
            self._cleanup.callback(self._reap)
            commands = [
                self._listen_for(library, f"{folder}/{rank}", threads, variables)
                for rank, variables in enumerate(_rank_variables(ranks))
            ]
            for command in [_under(mpiexec, commands)] if mpiexec else commands:
                self._launch(command, library, threads)
            self._cleanup = self._cleanup.pop_all()

    def close(self) -> None:
        """Kill every process."""
        self._cleanup.close()

    def adopt(self, group: int) -> None:
        """Take charge of a worker's process group, which under mpiexec only the worker knows."""
        self._groups.append(group)
        self._reaper.doom(group)

    def signal(self, number: int) -> None:
        """Signal the workers and all that they have started."""
        for group in self._groups:
            with suppress(ProcessLookupError):
                os.killpg(group, number)

    def unlink_mpi_memory(self) -> None:
        """MPICH removes its files only on a clean exit. Ranks that have joined need no names."""
        for group in self._groups:
            with suppress(psutil.Error, AttributeError):  # not every system can list mappings
                for mapping in psutil.Process(group).memory_maps():
                    if mapping.path.startswith(_MPICH_MEMORY):
                        Path(mapping.path).unlink(missing_ok=True)

    def ended_rank(self) -> int | None:
        """A rank whose process has ended, if there is one."""
        ended = (rank for rank, each in enumerate(self._processes) if each.poll() is not None)
        return next(ended, None)

    def ending(self, rank: int) -> str:
        """What became of a rank that no longer answers."""
        if self._is_under_mpiexec:
            # mpiexec ends all ranks at once, and only its last words tell which was first.
            return f"lost a rank, and mpiexec {_describe_exit(self._processes[0])}"
        ending = _describe_exit(self._processes[rank])
        return f"lost rank {rank}, which {ending}" if len(self._processes) > 1 else ending

    def last_output(self) -> str:
        self._output.seek(max(0, self._output.seek(0, os.SEEK_END) - _OUTPUT_SHOWN))
        return self._output.read().decode(errors="replace").strip()

    def _listen_for(
        self, library: Target, address: str, threads: int, variables: dict[str, str]
    ) -> list[str]:
        """Listen at the address, and give the command of the worker that will connect to it."""
        listener = self._cleanup.enter_context(socket.socket(socket.AF_UNIX))
        listener.bind(address)
        listener.listen()
        self.listeners.append(listener)
        command = [library.python, str(_START_SCRIPT)]
        command += [address, library.module, library.device, str(threads)]
        return ["env", *map("=".join, variables.items()), *command] if variables else command

    def _launch(self, command: list[str], library: Target, threads: int) -> None:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=self._output,
            env={**os.environ, **library.env, **dict.fromkeys(_THREAD_VARIABLES, str(threads))},
            start_new_session=True,
        )
        self._processes.append(process)
        self._reaper.doom(process.pid)

    def _reap(self) -> None:
        # The workers go first, so that mpiexec collects them: a container may have no init.
        self.signal(signal.SIGKILL)
        if self._is_under_mpiexec and self._groups:
            with suppress(subprocess.TimeoutExpired):
                self._processes[0].wait(_EXIT_SECONDS)
        self._reaper.close()
        for process in self._processes:
            process.wait()


def find_mpiexec(library: Target) -> str | None:
    """The launcher beside the library's Python, where MPI wheels put it, or else on the PATH."""
    folders = [os.path.dirname(library.python), library.env.get("PATH", ""), *os.get_exec_path()]
    return shutil.which("mpiexec", path=os.pathsep.join(filter(None, folders)))


def _under(mpiexec: str, commands: list[list[str]]) -> list[str]:
    """One launch of several commands, which become ranks in their order."""
    words = [word for command in commands for word in (":", "-n", "1", *command)]
    return [mpiexec, *words[1:]]


def _rank_variables(ranks: int) -> list[dict[str, str]]:
    """What torchrun would tell each rank. OneFlow's launcher uses the same names."""
    if ranks == 1:
        return [{}]
    with socket.create_server((_LOOPBACK, 0)) as probe:
        free_port = probe.getsockname()[1]
    shared = {
        "MASTER_ADDR": _LOOPBACK,
        "MASTER_PORT": str(free_port),
        "WORLD_SIZE": str(ranks),
        "LOCAL_WORLD_SIZE": str(ranks),
        # Or gloo would look up the host's name, which many containers cannot resolve.
        "GLOO_SOCKET_IFNAME": socket.if_indextoname(1),
    }
    return [{**shared, "RANK": str(rank), "LOCAL_RANK": str(rank)} for rank in range(ranks)]


def _describe_exit(process: "subprocess.Popen[bytes]") -> str:
    try:
        status = process.wait(timeout=_EXIT_SECONDS)
    except subprocess.TimeoutExpired:
        return "closed its pipe"
    if status == -signal.SIGKILL:
        return "was killed, perhaps for lack of memory"
    if status < 0:
        return f"died of signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
