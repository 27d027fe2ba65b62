"""One search on several threads. `make sanitize` runs these under ThreadSanitizer too."""

import gc
import threading
from contextlib import suppress
from functools import partial

import pytest
from support import ENDLESS, RECORD, check_against_reference, check_route, random_slide, seeds

import carom
from carom.games.slide import astar
from carom.search import threads
from carom.search.budget import Budget
from carom.search.kernels import compiled
from carom.search.table_cache import TABLES

pytestmark = pytest.mark.threads


@pytest.mark.kernel
def test_shards_agree_with_the_plain_search(monkeypatch):
    monkeypatch.setattr(astar, "POSITIONS_BEFORE_NEXT_TABLE", (0, 0))
    monkeypatch.setattr(threads, "thread_count", lambda budget: 3)
    for rng in seeds(40):
        options = {"must_turn": rng.random() < 0.3, "any_goal": 0.3, "walls": 0.15, "blocks": 0.1}
        puzzle = random_slide(rng, 4, 5, robots=3, goals=rng.randint(1, 2), **options)
        check_against_reference(puzzle)
        listed = carom.solve(puzzle, all_routes=50)
        with monkeypatch.context() as alone:
            alone.setattr(threads, "thread_count", lambda budget: 1)
            assert listed.routes == carom.solve(puzzle, all_routes=50).routes


@pytest.mark.parametrize("count", [2, 3])
def test_a_record_gets_the_same_route_each_time(count):
    TABLES.clear()
    first, second = (carom.solve(RECORD, threads=count) for _ in range(2))
    assert (first.cost, first.positions, str(first.moves)) == (
        24,
        second.positions,
        str(second.moves),
    )
    check_route(first)


def test_the_two_helper_table_does_not_depend_on_the_threads():
    tables = []
    for count in (1, 3):
        TABLES.clear()
        carom.solve(RECORD, threads=count)
        tables.append(bytes(max(TABLES._tables.values(), key=lambda table: table.bytes).value))
    assert tables[0] == tables[1] and len(tables[0]) > 8_000_000


@pytest.mark.kernel
@pytest.mark.parametrize("must_turn", [False, True])
def test_a_census_does_not_depend_on_the_threads(must_turn):
    for rng in seeds(3):
        side = 7 if compiled() else 3
        puzzle = random_slide(rng, side, side, robots=4, walls=0.15, must_turn=must_turn)
        alone = carom.census(puzzle, threads=1)
        assert len(alone.counts) > 2
        assert [carom.census(puzzle, threads=count) for count in (2, 5)] == [alone, alone]


@pytest.mark.parametrize(
    ("reason", "limit"), [("time", {"time_limit": 0.2}), ("memory", {"memory_limit": 60})]
)
def test_limits_stop_every_thread(reason, limit):
    before, callers = threading.active_count(), set()
    result = carom.solve(
        ENDLESS, threads=3, progress=lambda _: callers.add(threading.get_ident()), **limit
    )
    assert (result.status, result.reason, threading.active_count()) == ("stopped", reason, before)
    assert callers <= {threading.get_ident()}


@pytest.mark.parametrize("failing", [0, 1])
@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError])
def test_one_failure_ends_the_batch(failing, failure):
    team = threads.Team(Budget(threads=2))

    def job(number, seat):
        while number != failing:
            team.budget.poll()
        raise failure

    with pytest.raises(failure):
        team.run([partial(job, number) for number in range(3)])


def test_a_search_leaves_nothing_for_the_garbage_collector():
    def searches():
        return sum(type(each).__name__ in ("Placements", "Game") for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = searches()
        carom.solve(ENDLESS, threads=2, time_limit=0.2)
        with suppress(TimeoutError):
            carom.census(carom.parse(RECORD), threads=2, time_limit=0.05)
        assert searches() == before
    finally:
        gc.enable()


def test_an_easy_puzzle_starts_no_thread(monkeypatch, cli):
    monkeypatch.delattr(threading.Thread, "start")
    assert cli("solve", "-q", "--threads=8", "679C+52+2E21860FBF+C6", "--no-barriers").out == "3\n"


@pytest.mark.parametrize("count", [0, -1, 1.5, "2", 257])
def test_a_bad_count_is_refused(count):
    with pytest.raises(carom.PuzzleError, match="threads must be"):
        carom.solve("R.G", threads=count)
