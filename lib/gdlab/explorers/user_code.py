"""Calling a learner's function from `draw`, which must be pure and must return."""

import random
from collections.abc import Callable

import numpy as np

from gdlab.exercises.attempts import Outcome, attempt
from gdlab.exercises.suppression import preserve_random_state


def reset_random_state() -> None:
    """Seed the global generators, so that a function that uses them gives the same picture each time."""
    random.seed(0)
    np.random.seed(0)


def call_user_code(function: Callable[[], object], timeout_seconds: float) -> Outcome:
    """Call `function` as `attempt` does, from a fixed random state. The notebook's own state is restored."""
    with preserve_random_state():
        reset_random_state()
        return attempt(function, seconds=timeout_seconds)
