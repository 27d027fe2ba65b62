"""Workers on other machines, through Dask. Its scheduler repeats the tasks of a lost worker."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from typing import Any

from carom.machine.pools import Setup, Workers, borrowed
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message

CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str, setup: Setup = ()) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        cause = Message(
            "a scheduler needs Dask",
            hint=Message("in Carom's folder, run: pip install '.[cluster]'"),
        )
        raise PuzzleError(cause) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PuzzleError(
            Message(
                "no Dask scheduler answers at {address}: {error}",
                address=quote(address, 80),
                error=str(error),
            )
        ) from None
    try:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise PuzzleError(
                Message("the scheduler at {address} has no workers", address=quote(address, 80))
            ) from None
        executor = client.get_executor(pure=False)
        threads = sum(client.nthreads().values())
        yield borrowed(_Prepared(executor, setup) if setup else executor, 2 * threads)
    finally:
        client.close()


class _Prepared(Executor):
    """Sends the setup with each task, since workers come and go, and serve other clients too.

    A task is pickled here, so that nobody unpickles it before its classes are defined.
    """

    def __init__(self, executor: Executor, setup: Setup) -> None:
        self.executor = executor
        self.setup = setup

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        task = pickle.dumps(partial(function, *arguments, **keywords))
        return self.executor.submit(_run_prepared, self.setup, task)


def _run_prepared(setup: Setup, task: bytes) -> Any:
    for prepare in setup:
        prepare()
    return pickle.loads(task)()
