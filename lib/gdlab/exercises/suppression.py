"""Suppression of the side effects of a user's function: prints, warnings, pyplot figures and random draws."""

import random
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from types import ModuleType
from typing import TextIO, cast

import numpy as np

_is_suppressed = ContextVar("is_suppressed", default=False)


class SharedContext:
    """A reference-counted change of process-wide state: the first user applies it and the last reverts it."""

    def __init__(self, create_context: Callable[[], AbstractContextManager[None]]) -> None:
        self._create_context = create_context
        self._lock = threading.Lock()
        self._exit_stack = ExitStack()
        self._reference_count = 0

    @contextmanager
    def enter_shared(self) -> Iterator[None]:
        """Hold one reference for the duration of the `with` block."""
        with self._lock:
            if self._reference_count == 0:
                self._exit_stack.enter_context(self._create_context())
            self._reference_count += 1
        try:
            yield
        finally:
            with self._lock:
                self._reference_count -= 1
                if self._reference_count == 0:
                    self._exit_stack.close()


class _FilteredStream:
    """A stream that drops writes made under `suppress_output`, and forwards those of other threads."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return len(text) if _is_suppressed.get() else self._stream.write(text)

    def flush(self) -> None:
        if not _is_suppressed.get():
            self._stream.flush()

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)


@contextmanager
def _filter_streams() -> Iterator[None]:
    with (
        redirect_stdout(cast(TextIO, _FilteredStream(sys.stdout))),
        redirect_stderr(cast(TextIO, _FilteredStream(sys.stderr))),
        warnings.catch_warnings(action="ignore"),
    ):
        yield


_STREAM_FILTERS = SharedContext(_filter_streams)


@contextmanager
def suppress_output() -> Iterator[None]:
    """Drop the current thread's writes to stdout and stderr, and ignore warnings."""
    with _STREAM_FILTERS.enter_shared(), _is_suppressed.set(True):
        yield


@contextmanager
def preserve_random_state() -> Iterator[None]:
    """Restore the global generators of `random` and numpy on exit."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)


@contextmanager
def suppress_figures(pyplot: ModuleType) -> Iterator[None]:
    """Direct `pyplot` to a non-interactive backend, and close the figures created meanwhile."""
    backend = pyplot.get_backend()
    # Jupyter's inline backend installs its display hook only if it is the selected one when first loaded.
    pyplot.switch_backend(backend)
    open_numbers = set(pyplot.get_fignums())
    current_number = pyplot.gcf().number if open_numbers else None
    with pyplot.ioff():
        pyplot.switch_backend("agg")
        try:
            if open_numbers:
                pyplot.figure()  # so that pyplot.plot does not draw on the caller's current figure
            yield
        finally:
            for number in set(pyplot.get_fignums()) - open_numbers:
                pyplot.close(number)
            pyplot.switch_backend(backend)
            if current_number in pyplot.get_fignums():
                pyplot.figure(current_number)
