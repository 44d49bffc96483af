"""The edge of stability."""

import numpy as np

from gdlab.exercises.inputs import Formula, build_array, generate_array, generate_count, sample_fixed
from gdlab.exercises.task import Case, Function, Mistake, Task
from gdlab.typing import Array


def measure_curvature(gradient: Function, theta: Array, direction: Array, eps: float) -> float:
    """Return the curvature of the loss at theta, along direction."""
    u = direction / np.linalg.norm(direction)  # length 1, so that eps is the distance moved
    change = (gradient(theta + eps * u) - gradient(theta - eps * u)) / (2 * eps)
    return u @ change  # the part of that change which lies along u


def _build_curvature_version(combine: Function) -> Function:
    def compute_version(gradient: Function, theta: Array, direction: Array, eps: float) -> object:
        def compute_change(u: Array) -> Array:
            return (gradient(theta + eps * u) - gradient(theta - eps * u)) / (2 * eps)

        return combine(direction / np.linalg.norm(direction), direction, compute_change)

    return compute_version


def _generate_curvature_case(rng: np.random.Generator) -> Case:
    size = generate_count(rng, 2, 6)
    matrix = generate_array(rng, size + 2, size) / 2

    def compute_gradient(theta: Array) -> Array:
        return matrix.T @ np.tanh(matrix @ theta) + theta

    return compute_gradient, generate_array(rng, size) / 2, generate_array(rng, size), rng.uniform(0.01, 0.1)


_CUBIC_GRADIENT = Formula("θ³ + the sum of θ", lambda theta: theta**3 + np.sum(theta))

CURVATURE_ALONG = Task(
    measure_curvature,
    name="curvature_along",
    lesson=14,
    title="Curvature from two gradients",
    statement="Write `my_curvature_along(gradient, theta, direction, eps)`. `gradient` is a function of `theta` "
    "alone, and `direction` may have any length, so make $u$ from it first. Return $u \\cdot Hu$, with $Hu$ from "
    "the formula above. If the gradient is $(2\\theta_0, 7\\theta_1)$, the curvature along [3, 4] is 5.2.",
    hints=[
        "`np.linalg.norm(direction)` is its length. Divide by that to get `u`.",
        "Call `gradient` twice, once on each side of `theta`. The last line is a dot product, `u @ ...`.",
    ],
    cases=[
        (
            Formula("(2θ₀, 7θ₁)", lambda theta: build_array(2, 7) * theta),
            build_array(1, 2),
            build_array(4, 3),
            0.1,
        ),
        (_CUBIC_GRADIENT, build_array(1, -2), build_array(-1, 2), 0.25),
        (_CUBIC_GRADIENT, sample_fixed(141, 4), sample_fixed(142, 4), 0.1),
    ],
    generate_case=_generate_curvature_case,
    mistakes=[
        Mistake(
            "direction-not-normalized",
            "Your answer grows when `direction` is made longer, and a curvature should not. How long is u?",
        ).like(
            _build_curvature_version(lambda u, direction, change: direction @ change(direction)),
            _build_curvature_version(lambda u, direction, change: direction @ change(u)),
            _build_curvature_version(lambda u, direction, change: u @ change(direction)),
        ),
        Mistake("not-projected", "You have Hu, or its length. Which part of it lies along u?").like(
            _build_curvature_version(lambda u, direction, change: change(u)),
            _build_curvature_version(lambda u, direction, change: np.linalg.norm(change(u))),
        ),
        Mistake("not-summed", "You multiply u and Hu entry by entry. What more does a dot product do?").like(
            _build_curvature_version(lambda u, direction, change: u * change(u))
        ),
        Mistake("run-too-short", "Your curvature is exactly double. How far apart are the two points?").like(
            lambda *case: 2 * measure_curvature(*case)
        ),
    ],
)


def compute_edge_rate(sharpness: float, beta: float) -> float:
    """Return the rate at which a run with momentum beta levels off at this sharpness."""
    # A run settles where its rate is exactly the limit, and momentum raises the limit by the factor 1 + beta.
    return 2 * (1 + beta) / sharpness


EDGE_RATE = Task(
    compute_edge_rate,
    name="edge_rate",
    lesson=14,
    title="Choose the sharpness",
    statement="Lesson 10's momentum, $\\beta$, makes rates up to $1 + \\beta$ times the plain limit stable. Suppose "
    "that a network trained with momentum also sharpens until it is only just stable, and that you want $L$ to "
    "level off at a value of your choice. Write `my_edge_rate(sharpness, beta)`, which returns the rate to use. "
    "For a sharpness of 6 and $\\beta = 0.5$, it is 0.5.",
    hints=[
        "With no momentum, which rate makes L level off at 5? See the three runs above.",
        "At the edge, α is equal to the limit. Write down the limit with momentum.",
    ],
    cases=[(10.0, 0.25), (8.0, 0.0), (3.0, 0.9)],
    generate_case=lambda rng: (rng.uniform(1, 50), rng.uniform(0, 0.99)),
    mistakes=[
        Mistake("momentum-left-out", "That is the rate for plain descent. What does β do to the limit?").like(
            lambda sharpness, beta: 2 / sharpness
        ),
        Mistake("momentum-reversed", "Your rate falls as β rises. Does momentum lower the limit?").like(
            lambda sharpness, beta: 2 / (1 + beta) / sharpness,
            lambda sharpness, beta: 2 * (1 - beta) / sharpness,
        ),
        Mistake("limit-halved", "Your rate is exactly half the answer. What is the plain limit?").like(
            lambda sharpness, beta: (1 + beta) / sharpness
        ),
    ],
)


def clip_gradient(g: Array, max_length: float) -> Array:
    """Return g, shortened to max_length if it is longer."""
    length = np.linalg.norm(g)
    # One factor for every entry keeps the direction. For a short g, that factor is 1.
    return g * max_length / max(length, max_length)


def _clip_entries(g: Array, max_length: float) -> Array:
    """Return g, shortened to max_length if it is longer."""
    if np.linalg.norm(g) > max_length:
        return np.clip(g, -max_length, max_length)
    return g


CLIP = Task(
    clip_gradient,
    name="clip",
    lesson=14,
    title="Repair the clipping",
    statement="`my_clip(g, max_length)` should shorten a long gradient without turning it, and leave a short one "
    "alone. This one is wrong. Repair it. With `g` = [3, 4] and `max_length` = 1, the result is [0.6, 0.8].",
    hints=[
        "Print what it gives for [3, 4]. How long is that, and does it point the same way?",
        "To keep the direction, multiply every entry by the same number.",
    ],
    cases=[
        (build_array(6, 8), 5.0),
        (build_array(1, -2), 4.0),
        (build_array(0, 0), 2.0),
        (sample_fixed(143, 5), 0.5),
    ],
    generate_case=lambda rng: (generate_array(rng, generate_count(rng, 2, 9)), rng.uniform(0.5, 8)),
    broken_version=_clip_entries,
    mistakes=[
        Mistake("always-rescaled", "You also stretch a short gradient. When should it be left alone?").like(
            lambda g, max_length: g * max_length / np.linalg.norm(g)
        ),
        Mistake("unit-length", "A long gradient comes out with length 1. What length was asked for?").like(
            lambda g, max_length: g / np.linalg.norm(g) if np.linalg.norm(g) > max_length else g
        ),
    ],
)

TASKS = [CURVATURE_ALONG, EDGE_RATE, CLIP]
