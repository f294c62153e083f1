"""Builds endgame tables on a Dask cluster. It needs the extra `dask`."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from distributed import Client, LocalCluster, Security, as_completed
from distributed.system import MEMORY_LIMIT

from ._native import Tablebase, _TablebaseBuild
from .errors import DraughtsError, TablebaseError

__all__ = ["build_tablebase"]


def build_tablebase(
    folder: str | os.PathLike[str],
    variant: str,
    pieces: int,
    *,
    distances: bool = False,
    client: Client | str | None = None,
    workers: int | None = None,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> Tablebase:
    """Does what `Tablebase.build` does, with a task for each ending, and makes the same files.

    `client` is a Dask client or a scheduler's address. Each of its workers must have this package,
    and see the folder under the same path. With no client, it starts `workers` processes on this
    machine: by default, as many as the cores and the memory allow. Each task uses `threads`, and 0
    is one for each of the worker's cores. If a worker dies, another builds its ending again.

    `progress` is called with the work that is done and its total. Ctrl-C keeps the finished files.
    """
    if workers is not None and client is not None:
        raise DraughtsError("give workers or a client, not both")
    if workers is not None and workers < 1:
        raise DraughtsError(f"workers must be at least 1, not {workers}")
    settings = (Path(folder).absolute(), variant, pieces, distances, threads)
    parts = _TablebaseBuild(*settings).parts()
    if not parts:
        return Tablebase(folder)

    memory = max(memory for *_, memory in parts)
    with _connected(client, workers, threads, memory) as pool, _sign_in(settings[0]) as sign:
        tasks: dict[str, Any] = {}
        for name, needs, entries, _ in parts:
            before = [tasks[other] for other in needs]
            tasks[name] = pool.submit(_build, sign, settings, name, entries, *before, pure=False)
        done, total = 0, sum(entries for _, _, entries, _ in parts)
        try:
            for task in as_completed(tasks.values(), loop=pool.loop):
                done += task.result()
                if progress is not None:
                    progress(done, total)
        finally:
            pool.cancel(list(tasks.values()))
    return Tablebase(folder)


def _build(
    sign: str, settings: tuple[Path, str, int, bool, int], name: str, entries: int, *_before: int
) -> int:
    if not os.path.exists(sign):
        raise TablebaseError(f"a worker does not see {settings[0]}, which they must all share")
    _TablebaseBuild(*settings).run(name)
    return entries


@contextmanager
def _sign_in(folder: Path) -> Iterator[str]:
    """A hidden file, by which a worker knows that it has this folder and not one of its own."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(prefix=".shared-", dir=folder) as sign:
        yield sign.name


@contextmanager
def _connected(
    client: Client | str | None, workers: int | None, threads: int, memory: int
) -> Iterator[Client]:
    if isinstance(client, str):
        with Client(client, set_as_default=False) as own:
            yield own
    elif client is not None:
        yield client
    else:
        with (
            _local_cluster(workers, threads, memory) as cluster,
            Client(cluster, set_as_default=False) as own,
        ):
            yield own


def _local_cluster(workers: int | None, threads: int, memory: int) -> LocalCluster:
    """Whoever reaches a scheduler can run code on it, so this one takes only our own keys."""
    free = min(psutil.virtual_memory().available, MEMORY_LIMIT)
    if workers is None:
        cores = os.cpu_count() or 1
        workers = max(1, min(cores // (threads or cores), free // memory))
    if workers * memory > free:
        sizes = f"{workers * memory / 1e9:.1f} GB of memory, and the machine has {free / 1e9:.1f}"
        raise TablebaseError(f"this needs about {sizes} GB free")
    here = "127.0.0.1:0"
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        security=Security.temporary(),
        dashboard_address=here,
        worker_dashboard_address=here,
        scheduler_kwargs={"dashboard": False},
        # Each task checks the memory for itself, and Dask would kill one that takes its share.
        memory_limit=0,
    )
