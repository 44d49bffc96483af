"""Stopping a running function through `sys.monitoring`, with no thread and no signal.

Every Python loop executes a jump and every recursion a call, so the deadline is checked on those two
events. The call event also intercepts the functions that would block outside the interpreter.
"""

import builtins
import math
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import CodeType, FrameType, FunctionType

from gdlab.exercises.suppression import SharedContext, suppress_figures
from gdlab.exercises.task import Case, Function
from gdlab.exercises.tracebacks import is_user_frame
from gdlab.typing import Code

_ANSWER_PREFIX = "my_"
_IMPORT_GRACE_SECONDS = 30.0
_LIBRARY_GRACE_SECONDS = 0.1
_UNRESERVED_TOOL_IDS = (4, 3)
# Every pyplot function that creates, selects or displays a figure calls one of these.
_PYPLOT_ENTRY_POINTS = frozenset({"figure", "gcf", "show", "pause"})


class StopReason(Code):
    """Why a call was stopped."""

    TIMEOUT = "timeout"
    INPUT = "input"


class _Stop(BaseException):
    """Raised inside the monitored call. `except Exception` does not catch it."""


class Watchdog:
    """Runs one call in the current thread, and stops it after `seconds` or when it waits for input."""

    def __init__(self, seconds: float) -> None:
        self.stop_reason: StopReason | None = None
        self.stub_name: str | None = None
        self.no_return_name: str | None = None
        self._seconds = seconds
        self._outer = _thread_state.watchdog
        outer_deadline = self._outer._deadline if self._outer else math.inf
        self._deadline: float = min(time.monotonic() + seconds, outer_deadline)
        self._import_deadline = self._deadline + _IMPORT_GRACE_SECONDS
        self._library_deadline = self._deadline + _LIBRARY_GRACE_SECONDS
        self._figures_suppressed = False
        self._cleanup = ExitStack()

    def run_function(self, function: Function, arguments: Case) -> object:
        """Return `function(*arguments)`. If it is stopped, set `stop_reason` and raise."""
        with self._cleanup, _MONITORING.enter_shared():
            try:
                _thread_state.watchdog = self
                return function(*arguments)
            finally:
                _thread_state.watchdog = self._outer

    def enforce_outer_deadline(self) -> None:
        """Stop the enclosing call if it is overdue, before it can take its own timeout for this call's."""
        if self._outer and time.monotonic() > self._outer._deadline:
            self._outer._stop_call(StopReason.TIMEOUT)

    def _handle_overrun(self, frame: FrameType) -> None:
        now = time.monotonic()
        if self.stop_reason is None and now < self._import_deadline and _is_importing(frame):
            # A first import can be slow, and stopping it would leave a partly initialized module.
            self._deadline = now + self._seconds
            self._library_deadline = self._deadline + _LIBRARY_GRACE_SECONDS
        # User code is stopped at every event, which defeats a bare `except:`. Library code first
        # gets time to return, or to run its cleanup handlers.
        elif is_user_frame(frame) or now > self._library_deadline:
            self._stop_call(StopReason.TIMEOUT)

    def _inspect_call(self, callee: object, first_argument: object) -> None:
        if type(callee) is FunctionType and callee.__module__ == "matplotlib.pyplot":
            if callee.__name__ in _PYPLOT_ENTRY_POINTS and not self._figures_suppressed:
                self._figures_suppressed = True
                self._cleanup.enter_context(suppress_figures(sys.modules["matplotlib.pyplot"]))
        elif callee is builtins.input or callee is builtins.breakpoint:
            self._stop_call(StopReason.INPUT)
        elif callee is time.sleep and isinstance(first_argument, int | float):
            deadline = self._import_deadline if _is_importing(sys._getframe()) else self._deadline
            if time.monotonic() + first_argument > deadline:
                self._stop_call(StopReason.TIMEOUT)

    def _stop_call(self, reason: StopReason) -> None:
        self.stop_reason = self.stop_reason or reason
        self._deadline = 0.0
        self._library_deadline = time.monotonic() + _LIBRARY_GRACE_SECONDS
        raise _Stop


class _ThreadState(threading.local):
    watchdog: Watchdog | None = None


_thread_state = _ThreadState()


def _is_importing(frame: FrameType | None) -> bool:
    """Return whether the monitored call has an import in progress at `frame`."""
    while frame is not None and frame.f_code is not Watchdog.run_function.__code__:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False


def _on_jump(code: CodeType, offset: int, destination: int) -> None:
    watchdog = _thread_state.watchdog
    if watchdog is not None and time.monotonic() > watchdog._deadline:
        watchdog._handle_overrun(sys._getframe(1))


def _on_call(code: CodeType, offset: int, callee: object, first_argument: object) -> None:
    watchdog = _thread_state.watchdog
    if watchdog is not None:
        if time.monotonic() > watchdog._deadline:
            watchdog._handle_overrun(sys._getframe(1))
        watchdog._inspect_call(callee, first_argument)


def _on_return(code: CodeType, offset: int, value: object) -> None:
    if value is Ellipsis and (watchdog := _thread_state.watchdog) and is_user_frame(sys._getframe(1)):
        watchdog.stub_name = watchdog.stub_name or code.co_name
    elif value is None and code.co_name.startswith(_ANSWER_PREFIX) and (watchdog := _thread_state.watchdog):
        watchdog.no_return_name = watchdog.no_return_name or code.co_name


@contextmanager
def _monitor_events() -> Iterator[None]:
    monitoring, events = sys.monitoring, sys.monitoring.events
    tool_id = min(_UNRESERVED_TOOL_IDS, key=lambda tool_id: monitoring.get_tool(tool_id) is not None)
    monitoring.use_tool_id(tool_id, "gdlab")
    try:
        monitoring.register_callback(tool_id, events.JUMP, _on_jump)
        monitoring.register_callback(tool_id, events.CALL, _on_call)
        monitoring.register_callback(tool_id, events.PY_RETURN, _on_return)
        monitoring.set_events(tool_id, events.JUMP | events.CALL | events.PY_RETURN)
        yield
    finally:
        monitoring.free_tool_id(tool_id)


_MONITORING = SharedContext(_monitor_events)
