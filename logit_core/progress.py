"""Lets a caller watch long work and its memory, and end it by raising an exception."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

# Is told the share of the work that is done, where that is known.
type Watcher = Callable[[float | None], None]

_WATCHER: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_LENDER: ContextVar[Callable[[int], None] | None] = ContextVar("lender", default=None)


@contextmanager
def watched(watcher: Watcher, lender: Callable[[int], None] | None = None) -> Iterator[None]:
    """Call `watcher` at each checkpoint of the work that this thread does meanwhile.

    `lender` is told of each claim to memory.

    >>> with watched(print):
    ...     letters = list(counted("ab"))
    0.0
    0.5
    """
    watching, lending = _WATCHER.set(watcher), _LENDER.set(lender)
    try:
        yield
    finally:
        _WATCHER.reset(watching)
        _LENDER.reset(lending)


def checkpoint(share: float | None = None) -> None:
    """Mark a place at which work may be reported on, and ended."""
    if watcher := _WATCHER.get():
        watcher(share)


def claim(size: int) -> None:
    """Say that the work ahead needs about so many bytes."""
    if lender := _LENDER.get():
        lender(size)


def counted[T](items: Sequence[T]) -> Iterator[T]:
    """Yield each item, with a checkpoint before it."""
    for done, item in enumerate(items):
        checkpoint(done / len(items))
        yield item
