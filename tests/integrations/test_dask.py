import gzip
import json
import os
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from click.testing import CliRunner

import corefkit as ck
from corefkit._cli import cli
from corefkit.dask import resolve_bag
from corefkit.errors import InputError

dask = pytest.importorskip("dask")
distributed = pytest.importorskip("distributed")
bag = pytest.importorskip("dask.bag")
psutil = pytest.importorskip("psutil")

TEXTS = ["The baker locked her shop.", "Tom bought a kite. It tore.", "", "The twins lost their keys."]
LOOPBACK = "127.0.0.1"


@pytest.fixture(scope="module")
def model():
    return ck.load()


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and its two worker processes."""
    with (
        # The scheduler would otherwise spend 30 s asking a killed worker for a result.
        dask.config.set({"distributed.comm.timeouts.connect": "5s"}),
        distributed.LocalCluster(n_workers=0, host=LOOPBACK, dashboard_address=f"{LOOPBACK}:0") as local,
    ):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address, "--no-nanny"]
        command += ["--host", LOOPBACK, "--no-dashboard", "--dashboard-address", f"{LOOPBACK}:0", "--nthreads", "1"]
        workers = [subprocess.Popen([*command, "--local-directory", tmp_path / "dask"]) for _ in range(2)]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def shard(name):
    lines = (json.dumps({"id": f"{name}-{n}", "text": text}) + "\n" for n, text in enumerate(TEXTS))
    return gzip.compress("".join(lines).encode())


def open_once_read(pipe, process):
    while process.poll() is None:
        with suppress(OSError):
            return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
        time.sleep(0.02)
    pytest.fail("the run ended before it reached the last shard")


def test_a_worker_is_killed_and_no_document_is_lost_or_doubled(cluster, model, tmp_path, monkeypatch):
    address, workers = cluster
    monkeypatch.chdir(tmp_path)
    names = [f"{folder}/{number}.jsonl.gz" for folder in "ab" for number in range(3)]
    for name in names:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(shard(name))
    # A pipe holds one worker in the middle of a shard for as long as it takes to kill it.
    held, aside = tmp_path / "in" / names[3], tmp_path / "aside"
    held.rename(aside)
    os.mkfifo(held)

    arguments = ["resolve", "in/*/*.jsonl.gz", "-o", "out", "--to", "jsonl", "--scheduler", address]
    run = subprocess.Popen([sys.executable, "-m", "corefkit", *arguments])
    try:
        pipe = open_once_read(held, run)
        (draft,) = (tmp_path / "out" / "b").glob(".0.*.part")
        (victim,) = (w for w in workers if any(f.path == str(draft) for f in psutil.Process(w.pid).open_files()))
        aside.replace(held)
        victim.kill()
        victim.wait()
        os.close(pipe)
        assert run.wait(timeout=120) == 0
    finally:
        run.kill()
        run.wait()

    def check_output():
        assert sorted(f"{path.parent.name}/{path.name}" for path in tmp_path.glob("out/*/*")) == names
        for name in names:
            records = map(json.loads, gzip.decompress((tmp_path / "out" / name).read_bytes()).splitlines())
            assert [(record["id"], record["clusters"]) for record in records] == [
                (f"{name}-{n}", model.resolve(text).to_dict()["clusters"]) for n, text in enumerate(TEXTS)
            ]

    check_output()
    (tmp_path / "out" / names[0]).unlink()
    untouched = (tmp_path / "out" / names[1]).stat()
    assert "5 of 6 files are done" in CliRunner().invoke(cli, arguments).stderr
    assert (tmp_path / "out" / names[1]).stat().st_ino == untouched.st_ino
    check_output()

    (tmp_path / "in" / "a" / "bad.jsonl.gz").write_bytes(gzip.compress(b'{"text": "Hello."}\n{"text": \n'))
    stopped = CliRunner().invoke(cli, arguments)
    assert (stopped.exit_code, "bad.jsonl.gz:2: " in stopped.stderr) == (2, True)
    skipped = CliRunner().invoke(cli, [*arguments, "--on-error", "skip"])
    assert (skipped.exit_code, "bad.jsonl.gz:2: " in skipped.stderr) == (0, True)


def test_a_bag_on_a_cluster(cluster, model):
    with distributed.Client(cluster[0], set_as_default=False) as client:
        results = resolve_bag(bag.from_sequence(TEXTS, npartitions=4), model).compute(scheduler=client)
    assert [result.clusters for result in results] == [model.resolve(text).clusters for text in TEXTS]


def test_a_bag_of_strings_gives_results(model):
    results = resolve_bag(bag.from_sequence(TEXTS, npartitions=2)).compute(scheduler="sync")
    assert [result.to_dict()["clusters"] for result in results] == [
        model.resolve(text).to_dict()["clusters"] for text in TEXTS
    ]


def test_a_bag_of_records_keeps_their_fields(model):
    records = [{"n": n, "text": text} for n, text in enumerate(TEXTS)]
    assert resolve_bag(bag.from_sequence(records, npartitions=2), model).compute(scheduler="threads") == [
        {**record, "clusters": model.resolve(record["text"]).to_dict()["clusters"]} for record in records
    ]
    with pytest.raises(InputError, match="body"):
        resolve_bag(bag.from_sequence([{"body": "Hello."}]), model).compute(scheduler="sync")


def test_a_bag_holds_the_model_once(model):
    graph = resolve_bag(bag.from_sequence(TEXTS, npartitions=4), model).__dask_graph__()
    assert sum(task is model or getattr(task, "value", None) is model for task in dict(graph).values()) == 1


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "corefkit._cluster", raising=False)
    (tmp_path / "in.jsonl.gz").write_bytes(shard("in"))
    arguments = [str(tmp_path / "in.jsonl.gz"), "-o", str(tmp_path / "out"), "--scheduler", "unused"]
    outcome = CliRunner().invoke(cli, ["resolve", *arguments])
    assert outcome.exit_code == 2
    assert "pip install 'corefkit[dask]'" in outcome.stderr
