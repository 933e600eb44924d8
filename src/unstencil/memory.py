"""Spare the garbage collector work that cannot free anything."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEW_OBJECTS = 50_000  # between two collections, where Python's own choice is at most 2,000


def collect_seldom() -> None:
    """For a process of our own, which makes many objects and few cycles. What is left at its end is not searched."""
    gc.set_threshold(NEW_OBJECTS)
    atexit.register(gc.freeze)


@contextmanager
def without_collections() -> Iterator[None]:
    """For a step that makes a great many objects and keeps them until it ends. It is a decorator too.

    The switch is shared by all threads, so only a step that turns it on again may turn it off.
    """
    if was_enabled := gc.isenabled():
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
