"""Finds what could be a search in a program's logs, and the tree of entries that it builds.

An entry's *parent* is the entry that was taken last before it was put, or else its caller.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from carom.judge.tracing.instrument import Site
from carom.judge.tracing.log import Event, Log, Values


@dataclass(eq=False)
class Entry:
    values: Values
    parent: "Entry | None"
    line: int | None  # on which it was put
    tests_before: range = range(0)  # those that let it be put
    tests_after: range | None = None  # those that were made for it, if it was taken
    has_children: bool = False


class Step(NamedTuple):
    entry: Entry
    is_take: bool


class Search(NamedTuple):
    """Containers that are used in step, with one part of an entry each; or a recursive function.

    A search that goes layer by layer fills a `feeder`, which then takes the container's place.
    """

    names: tuple[str, ...]
    feeder: str | None = None
    is_recursive: bool = False
    seeds: frozenset[int] = frozenset()  # sites in other functions that only put a first entry


def searches_in(sites: Sequence[Site], logs: Sequence[Log]) -> Iterator[Search]:
    counts = Counter(event.site for log in logs for event in log.events)
    most = Counter[int]()
    for log in logs:
        most |= Counter(event.site for event in log.events)
    seeds = frozenset(site for site in most if most[site] <= 2)
    used = [site for number, site in enumerate(sites) if counts[number]]

    yield from (Search((site.name,), is_recursive=True) for site in used if site.kind == "call")
    by_loop: dict[range, dict[str, None]] = defaultdict(dict)
    for site in used:
        if site.kind == "take":
            by_loop[site.loop][site.name] = None
    for name in dict.fromkeys(name for names in by_loop.values() for name in names):
        yield Search((name,), _feeder_of(name, sites, logs), seeds=seeds)
    yield from (Search(tuple(names), seeds=seeds) for names in by_loop.values() if len(names) > 1)


def _feeder_of(name: str, sites: Sequence[Site], logs: Sequence[Log]) -> str | None:
    """The other container, if any, from which most of the unexplained entries have come."""
    explained = Counter[str]()
    for log in logs:
        put_in: dict[Values, list[str]] = defaultdict(list)
        for kind, site, values, _ in log.events:
            if kind == "put":
                put_in[values].append(sites[site].name)
            elif kind == "take" and sites[site].name == name and name not in put_in[values]:
                explained.update(set(put_in[values]))
    # A set of visited positions may hold the same values, but then it is put in earlier.
    best = max(explained, key=lambda other: (explained[other], "vis" not in other), default=None)
    return best if best and explained[best] > len(logs) else None


def steps_of(search: Search, sites: Sequence[Site], log: Log) -> list[Step]:
    """Each put and each take of that search, in their order."""
    tree = _Tree(search, sites)
    for event in _assembled(search, sites, log):
        tree.add(event)
    tree.stop_expanding(len(log.tests))
    return tree.steps


def _assembled(search: Search, sites: Sequence[Site], log: Log) -> Iterator[Event]:
    """The search's own events. Those of containers that are used in step become one."""
    parts: dict[str, dict[str, Values]] = defaultdict(dict)
    for event in log.events:
        name = sites[event.site].name
        if search.is_recursive != (event.kind in ("call", "return")):
            continue
        if event.kind == "put" and name == search.feeder:
            yield event
        elif name in search.names:
            found = parts[event.kind]
            found[name] = event.values
            if len(found) == len(search.names):
                values = tuple(number for each in search.names for number in found.pop(each))
                yield event._replace(values=values)


class _Tree:
    def __init__(self, search: Search, sites: Sequence[Site]) -> None:
        self.search, self.sites = search, sites
        self.steps: list[Step] = []
        self.waiting: dict[Values, deque[Entry]] = defaultdict(deque)
        self.active: list[Entry] = []  # the entry that was taken last, or the stack of calls
        self.taken_at = -1  # the site
        self.tests_done = 0

    def add(self, event: Event) -> None:
        if event.kind == "put":
            is_child = bool(self.active) and self._is_in_expansion(event.site)
            self.waiting[event.values].append(self._put(event, is_child))
        elif event.kind == "take":
            self._take(event)
        elif event.kind == "call":
            self._expand(self._put(event, bool(self.active)), event)
        elif self.active:
            self.stop_expanding(event.tests_before)
        self.tests_done = event.tests_before

    def stop_expanding(self, tests: int) -> None:
        if self.active:
            entry = self.active.pop()
            assert entry.tests_after is not None
            entry.tests_after = range(entry.tests_after.start, tests)

    def _is_in_expansion(self, number: int) -> bool:
        """A put outside the search's loop begins a new search."""
        put, take = self.sites[number], self.sites[self.taken_at]
        if put.function == take.function and take.loop:
            return put.offset in take.loop
        return number not in self.search.seeds

    def _put(self, event: Event, is_child: bool) -> Entry:
        parent = self.active[-1] if is_child else None
        tests = range(self.tests_done, event.tests_before)
        entry = Entry(event.values, parent, self.sites[event.site].line, tests)
        if parent:
            parent.has_children = True
        self.steps.append(Step(entry, is_take=False))
        return entry

    def _take(self, event: Event) -> None:
        is_same = bool(self.active) and self.active[-1].values == event.values
        if is_same and (event.site != self.taken_at or not self.waiting[event.values]):
            return  # It only looks at the same entry again.
        if self.waiting[event.values]:
            entry = self.waiting[event.values].popleft()
        else:  # The container was made with this entry in it.
            entry = Entry(event.values, None, None)
            self.steps.append(Step(entry, is_take=False))
        self.stop_expanding(event.tests_before)
        self._expand(entry, event)

    def _expand(self, entry: Entry, event: Event) -> None:
        entry.tests_after = range(event.tests_before, event.tests_before)
        self.active.append(entry)
        self.taken_at = event.site
        self.steps.append(Step(entry, is_take=True))
