"""Running a user's code so that none of their objects change."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from functools import partial
from types import CodeType, FunctionType, ModuleType

from gdlab.exercises.suppression import preserve_random_state
from gdlab.exercises.task import Function
from gdlab.exercises.tracebacks import is_user_namespace

type Memo = dict[int, object]


def copy_value[T](value: T, memo: Memo) -> T:
    """Return a deep copy, or the value itself if it cannot be copied, as an open file cannot."""
    try:
        return deepcopy(value, memo)
    except Exception:
        return value


def list_global_names(code: CodeType) -> set[str]:
    """Return the global and attribute names that `code` or the functions nested in it use."""
    nested = (list_global_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*nested)


def find_user_functions(*roots: object) -> list[FunctionType]:
    """Return the user's functions that `roots` are, or can reach by name."""
    found: dict[int, FunctionType] = {}
    pending, seen = list(roots), set()
    while pending:
        item = pending.pop()
        if id(item) in seen:
            continue
        seen.add(id(item))
        if isinstance(item, partial):
            pending += [item.func, *item.args, *item.keywords.values()]
        elif inspect.ismethod(item):
            pending += [type(item.__self__), item.__func__]
        elif isinstance(item, staticmethod | classmethod):
            pending.append(item.__func__)
        elif isinstance(item, type):
            pending += [
                member for base in item.__mro__[:-1] for member in base.__dict__.values() if callable(member)
            ]
        elif isinstance(item, FunctionType):
            pending.append(getattr(item, "__wrapped__", None))
            if is_user_namespace(item.__globals__):
                found[id(item)] = item
                pending += [item.__globals__.get(name) for name in sorted(list_global_names(item.__code__))]
                for cell in item.__closure__ or ():
                    with suppress(ValueError):  # an empty cell
                        pending.append(cell.cell_contents)
        elif callable(item):
            pending.append(type(item))
    return list(found.values())


def _restore_globals(namespace: dict[str, object], names: set[str], originals: dict[str, object]) -> None:
    for name in names - originals.keys():
        namespace.pop(name, None)
    namespace.update(originals)


def _is_data(value: object) -> bool:
    return not isinstance(value, ModuleType | type | FunctionType)


@contextmanager
def isolate_state(*roots: object) -> Iterator[Function]:
    """Swap copies into the globals and closures that `roots` use, and restore them and the random state after.

    Yields a function that copies further values consistently with those.
    """
    memo: Memo = {}
    with ExitStack() as cleanup:
        cleanup.enter_context(preserve_random_state())
        for function in find_user_functions(*roots):
            namespace, names = function.__globals__, list_global_names(function.__code__)
            originals = {name: namespace[name] for name in names if name in namespace}
            cleanup.callback(_restore_globals, namespace, names, originals)
            for name, value in originals.items():
                if _is_data(value):
                    namespace[name] = copy = copy_value(value, memo)
                    memo[id(copy)] = copy
            cleanup.callback(setattr, function, "__defaults__", function.__defaults__)
            function.__defaults__ = copy_value(function.__defaults__, memo)
            for cell in function.__closure__ or ():
                with suppress(ValueError):
                    cleanup.callback(setattr, cell, "cell_contents", cell.cell_contents)
                    if _is_data(cell.cell_contents):
                        cell.cell_contents = copy = copy_value(cell.cell_contents, memo)
                        memo[id(copy)] = copy
        yield partial(copy_value, memo=memo)
