"""Endgame tables that are built on a cluster."""

import os
import signal
from pathlib import Path

import draughts_rs as d
import pytest
from distributed import Client, LocalCluster
from draughts_rs import dask
from draughts_rs.dask import build_tablebase

RULES = "english+limit=10"
HERE = "127.0.0.1:0"


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_local_cluster_makes_the_bytes_of_one_machine(tmp_path: Path) -> None:
    d.Tablebase.build(tmp_path / "one", RULES, 3, distances=True)
    work: list[tuple[int, int]] = []
    for _ in range(2):
        tables = build_tablebase(
            tmp_path / "many", RULES, 3, distances=True, progress=lambda *it: work.append(it)
        )
    assert (tables.pieces(RULES), len(work), work[-1][0]) == (3, 9, work[-1][1])
    assert contents(tmp_path / "many") == contents(tmp_path / "one")


def test_a_killed_worker_loses_nothing(tmp_path: Path) -> None:
    d.Tablebase.build(tmp_path / "one", RULES, 4)
    options = {"host": "127.0.0.1", "dashboard_address": HERE, "worker_dashboard_address": HERE}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        client = Client(cluster)
        killed: list[int] = []

        def kill_a_busy_worker(done: int, total: int) -> None:
            busy = [worker for worker, tasks in client.processing().items() if tasks]
            if busy and not killed and done > total // 10:
                killed.append(client.run(os.getpid, workers=busy[:1])[busy[0]])
                os.kill(killed[0], signal.SIGKILL)

        with client:
            build_tablebase(tmp_path / "many", RULES, 4, client=client, progress=kill_a_busy_worker)
    assert killed
    assert contents(tmp_path / "many") == contents(tmp_path / "one")


def test_what_cannot_work_is_refused(tmp_path: Path) -> None:
    with pytest.raises(d.TablebaseError, match=r"memory|disk"):
        build_tablebase(tmp_path / "new", "international", 12)
    with pytest.raises(d.DraughtsError, match="not both"):
        build_tablebase(tmp_path / "new", RULES, 2, client="tcp://127.0.0.1:1", workers=1)
    assert not (tmp_path / "new").exists()
    with pytest.raises(d.TablebaseError, match="does not see"):
        dask._build(str(tmp_path / "none"), (tmp_path, RULES, 2, False, 1), "0m1k-0m1k", 1)
