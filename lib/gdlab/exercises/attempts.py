"""`attempt`: the only interface through which a user's function is run."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from gdlab.exercises import messages
from gdlab.exercises.suppression import suppress_output
from gdlab.exercises.task import Case, Function
from gdlab.exercises.tracebacks import format_exception
from gdlab.exercises.watchdog import StopReason, Watchdog

TIMEOUT_SECONDS = 2.0


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The result of one call.

    Attributes
    ----------
    value : object
        The return value, or None if the call did not return.
    error : str or None
        Why the call did not return, as plain text.
    exception_type : type or None
        The type of the exception that the function raised.
    stop_reason : StopReason or None
        Why the call was stopped.
    arguments : tuple
        The copies of the arguments, in their state after the call.
    stub_name : str or None
        The name of the first user function that returned `...` during the call.
    no_return_name : str or None
        The name of the first `my_…` function that returned None during the call.
    """

    value: Any = None
    error: str | None = None
    exception_type: type[BaseException] | None = None
    stop_reason: StopReason | None = None
    arguments: Case = ()
    stub_name: str | None = None
    no_return_name: str | None = None

    @property
    def timed_out(self) -> bool:
        """Whether the call was stopped at its timeout."""
        return self.stop_reason is StopReason.TIMEOUT


def attempt(function: Function, *args: object, seconds: float = TIMEOUT_SECONDS) -> Outcome:
    """Call `function` on copies of `args`, without output, and stop it after `seconds`.

    Prints, warnings and pyplot figures are suppressed. The call runs in the caller's thread.

    Parameters
    ----------
    function : callable
        The function to call.
    *args
        Its arguments. Arrays, lists and random generators are deep-copied.
    seconds : float, default 2
        The timeout. Within another attempt, that one's timeout holds too.

    Returns
    -------
    Outcome
        Its `error` is None if the function returned. Only `KeyboardInterrupt` propagates.

    Examples
    --------
    >>> attempt(divmod, 7, 2).value
    (3, 1)
    >>> attempt(divmod, 7, 0).error
    'ZeroDivisionError: division by zero'
    """
    arguments = copy_arguments(args)
    watchdog = Watchdog(seconds)
    value, error, exception_type = None, None, None
    with suppress_output(), np.errstate(all="ignore"):
        try:
            value = watchdog.run_function(function, arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as exception:
            error, exception_type = format_exception(exception), type(exception)
    # The function may have caught the stop and returned, so the watchdog's record takes precedence.
    if watchdog.stop_reason is not None:
        watchdog.enforce_outer_deadline()
        value, exception_type = None, None
        error = messages.STOP_ERRORS[watchdog.stop_reason].format(seconds=seconds)
    return Outcome(
        value=value,
        error=error,
        exception_type=exception_type,
        stop_reason=watchdog.stop_reason,
        arguments=arguments,
        stub_name=watchdog.stub_name,
        no_return_name=watchdog.no_return_name,
    )


def copy_arguments(arguments: Case) -> Case:
    """Deep-copy the arrays, lists and random generators among `arguments`."""
    return tuple(
        deepcopy(item) if isinstance(item, list | np.random.Generator) or hasattr(item, "__array__") else item
        for item in arguments
    )
