"""All that touches dask: the connection, a stream of tasks, and a task's view of its worker."""

from __future__ import annotations

import logging
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from queue import Empty, SimpleQueue
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from tilewise import _engine
from tilewise._errors import Error

if TYPE_CHECKING:
    from distributed import Client

Label = TypeVar("Label")
T = TypeVar("T")

LOOPBACK = "127.0.0.1"
# Enough that no thread waits for the client, and so few that a file of any size can stream.
TASKS_A_THREAD = 4
# How soon newly joined workers are given work.
RECOUNT_SECONDS = 5.0


@contextmanager
def connect(scheduler: str | Client | None, workers: int | None) -> Iterator[Client]:
    try:
        import distributed
    except ImportError as missing:
        raise ImportError('clusters need dask: pip install "tilewise[dask]"') from missing

    if workers is not None and (scheduler is not None or workers < 1):
        raise Error("workers is a number from 1 up, for a local cluster without a scheduler")
    if isinstance(scheduler, distributed.Client):
        yield scheduler
    elif scheduler is not None:
        with distributed.Client(scheduler, set_as_default=False) as client:
            yield client
    else:
        with ExitStack() as stack:
            with ctrl_c_held_back():
                cluster = distributed.LocalCluster(
                    # Threads share tables, and processes each hold a copy.
                    n_workers=workers or 1,
                    processes=True,
                    host=LOOPBACK,
                    dashboard_address=None,
                    # A scheduler serves HTTP even without a dashboard, by default on a fixed port.
                    scheduler_kwargs={"dashboard_address": f"{LOOPBACK}:0"},
                    # The engine keeps its own cap. dask would pause a worker with large tables.
                    memory_limit=0,
                    # Workers log errors as they close. A task's own exception reaches the caller.
                    silence_logs=logging.CRITICAL,
                )
                stack.enter_context(cluster)
                client = stack.enter_context(distributed.Client(cluster, set_as_default=False))
            yield client


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """Processes that start meanwhile never see Ctrl-C, which a terminal sends to them all."""
    if sys.platform == "win32":
        yield
        return
    # Starting this helper process would lift the mask.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def count_threads(client: Client) -> int:
    return max(1, sum(client.nthreads().values()))


def run_tasks(
    client: Client,
    function: Callable[..., T],
    tasks: Iterable[tuple[Label, tuple[Any, ...]]],
    deadline: float | None = None,
) -> Generator[tuple[Label, T], None, None]:
    """Calls `function` on the workers with each task's arguments, and yields results as they come.

    Closing the generator stops the tasks, even those that have begun. So does the `deadline`, on
    the monotonic clock, which raises TimeoutError. dask repeats the tasks of a worker that dies.
    """
    import distributed

    waiting = iter(tasks)
    running: dict[distributed.Future[T], Label] = {}
    finished: SimpleQueue[distributed.Future[T]] = SimpleQueue()
    room, counted = 0, -RECOUNT_SECONDS
    try:
        while True:
            if monotonic() - counted >= RECOUNT_SECONDS:
                room, counted = TASKS_A_THREAD * count_threads(client), monotonic()
            while len(running) < room and (task := next(waiting, None)):
                future = client.submit(function, *task[1], pure=False)
                running[future] = task[0]
                future.add_done_callback(finished.put)
            if not running:
                return
            patience = RECOUNT_SECONDS if deadline is None else deadline - monotonic()
            if patience <= 0:
                raise TimeoutError
            try:
                future = finished.get(timeout=min(patience, RECOUNT_SECONDS))
            except Empty:
                continue
            result = future.result()
            future.release()
            yield running.pop(future), result
    except (CancelledError, distributed.KilledWorker) as loss:
        raise ConnectionError(f"the cluster gave up a task: {loss}") from loss
    finally:
        for future in running:
            future.release()


def on_worker(effort: Mapping[str, Any]) -> tuple[_engine.Settings, Callable[[], None]]:
    """For the running task: its settings, and a poll that raises once nobody waits for it."""
    import distributed

    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    # dask cannot stop a thread: it only marks the task when its client cancels it or dies.
    # Unlike other exceptions, this one leaves a task that is still wanted to another worker.
    def poll() -> None:
        if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise distributed.Reschedule

    # The tasks that run at one time share these threads, so the last of them gets them all.
    return _engine.Settings("{}", **{**effort, "threads": worker.state.nthreads}), poll


def effort_of(options: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    """Those of the options that workers need, as plain values."""
    if options.get("threads") is not None:
        raise Error("threads: each worker uses as many as it was started with")
    return {key: options[key] for key in keys if options.get(key) is not None}
