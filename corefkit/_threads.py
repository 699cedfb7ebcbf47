"""Python threads over kernels that release the GIL. No pool outlives a call, so forking stays safe."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from corefkit.errors import SettingsError

Item = TypeVar("Item")
Output = TypeVar("Output")


class Workers:
    """A pool of ``count`` threads; with one, work is done by the caller."""

    def __init__(self, count: int) -> None:
        if count < 1:
            raise SettingsError(f"threads must be 1 or more, not {count}")
        self.count = count
        self._pool = ThreadPoolExecutor(count, "corefkit") if count > 1 else None

    def map(self, function: Callable[[Item], Output], items: Iterable[Item]) -> Iterator[Output]:
        """Results in order, reading only a little ahead so that memory stays constant."""
        if self._pool is None:
            yield from map(function, items)
            return
        pending: deque[Future[Output]] = deque()
        for item in items:
            pending.append(self._pool.submit(function, item))
            if len(pending) > 2 * self.count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    @contextmanager
    def lend(self) -> Iterator[None]:
        """Inside this block, :func:`spread` uses these threads."""
        token = _lent.set(self)
        try:
            yield
        finally:
            _lent.reset(token)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


_lent: ContextVar[Workers | None] = ContextVar("workers", default=None)


def spread(function: Callable[[Item], Output], items: Iterable[Item]) -> Iterator[Output]:
    """``map``, on whatever threads have been lent to the caller.

    Callers cut their work into the same pieces however many threads there are, so results never depend on that.
    """
    workers = _lent.get()
    return map(function, items) if workers is None else workers.map(function, items)
