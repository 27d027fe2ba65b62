"""Workers on other machines, through Dask. Its scheduler repeats the tasks of a lost worker."""

from collections.abc import Iterator
from contextlib import contextmanager

from carom.machine.pools import Workers, borrowed
from carom.model.errors import PuzzleError, quote

CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        cause = "a scheduler needs Dask; in Carom's folder, run: pip install '.[cluster]'"
        raise PuzzleError(cause) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PuzzleError(f"no Dask scheduler answers at {quote(address, 80)}: {error}") from None
    try:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise PuzzleError(f"the scheduler at {quote(address, 80)} has no workers") from None
        yield borrowed(client.get_executor(pure=False), 2 * sum(client.nthreads().values()))
    finally:
        client.close()
