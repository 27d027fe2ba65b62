"""Workers on other machines, through Dask. Its scheduler repeats the tasks of a lost worker."""

from collections.abc import Iterator
from contextlib import contextmanager

from carom.machine.pools import Workers, borrowed
from carom.model.errors import PuzzleError, quote
from carom.model.messages import Message

CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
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
        yield borrowed(client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
    finally:
        client.close()
