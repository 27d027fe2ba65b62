"""Work on a Dask cluster, which these tests start on this machine."""

import json
import os
import signal
import subprocess

import dask
import pytest
from distributed import Client, LocalCluster
from support import COMMAND, ENDLESS, EXAMPLES, eventually, records

import carom

ORDER = ("generate", "pivot", "--size=7x7", "--moves=17", "--unique", "--seed=4", "--count=16")


@pytest.fixture(scope="module")
def client():
    settings = {"n_workers": 2, "threads_per_worker": 1, "memory_limit": "300MB"}
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "5s"}),  # to a killed worker
        LocalCluster(host="127.0.0.1", dashboard_address=None, **settings) as cluster,
        Client(cluster) as connected,
    ):
        yield connected


def running(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())


def test_a_lost_worker_loses_and_doubles_nothing(cli, client):
    games = [record for record in records("games.jsonl") if record["optimal"] < 16] * 2
    flag = f"--scheduler={client.scheduler.address}"

    def with_a_worker_killed(stream):
        before = client.run(os.getpid).values()
        first = [next(stream) for _ in range(3)]
        os.kill(victim := min(before), signal.SIGKILL)
        found = first + list(stream)
        assert eventually(
            lambda: len({*client.run(os.getpid, on_error="ignore").values()} - {victim}) == 2
        )
        return found

    with subprocess.Popen([*COMMAND, *ORDER, flag], stdout=subprocess.PIPE, text=True) as child:
        lines = with_a_worker_killed(child.stdout)
    assert (child.returncode, "".join(lines)) == (0, cli(*ORDER).out)
    solving = carom.solve_many(games, executor=client.get_executor(pure=False))
    answers = [(r.id, r.length, r.message) for r in with_a_worker_killed(solving)]
    assert answers == [(record["id"], record["optimal"], None) for record in games]
    assert cli("solve", "-q", "R.G", "R?G", "G.R", flag).out == "1\nerror\n1\n"


@pytest.mark.parametrize("flags", [[], ["--memory-limit=5000"]])
def test_a_hungry_puzzle_stops_and_kills_no_worker(cli, client, flags):
    before = client.run(os.getpid)
    words = "solve", "--json", json.dumps(ENDLESS), "--scheduler", client.scheduler.address
    code, out, _ = cli(*words, *flags)
    result = json.loads(out)
    assert (code, result["status"], result["reason"]) == (3, "stopped", "memory")
    assert result["lower_bound"] > 8 and client.run(os.getpid) == before


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_its_workers_stop_when_the_command_does(client, number):
    order = ["generate", "slide", "--size=5x5", "--moves=24", "--count=9", "--time-limit=999"]
    with subprocess.Popen([*COMMAND, *order, "--scheduler", client.scheduler.address]) as child:
        assert eventually(lambda: running(client) == 2)
        child.send_signal(number)
    assert eventually(lambda: running(client) == 0)


def test_its_workers_get_a_plug_in_file(client):
    words = ["-q", "--rules=moon", "f0.F..1", "--scheduler", client.scheduler.address]
    command = [*COMMAND, "solve", *words, "--plugin", EXAMPLES / "plugins/moon.py"]
    assert subprocess.check_output(command, text=True) == "7\n"
