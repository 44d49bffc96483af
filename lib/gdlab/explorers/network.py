"""The network of lessons 13 and 14: one input, one hidden layer of tanh units, and one output.

`theta` holds the input weights w, the hidden biases b, the output weights v and the output bias c, in that order.
"""

import numpy as np

from gdlab.optimize.descent import run_descent
from gdlab.optimize.objective import Objective
from gdlab.optimize.rules import Rule
from gdlab.optimize.run import Run
from gdlab.optimize.schedules import Schedule
from gdlab.typing import Array

UNIT_COUNT = 12
INPUTS = np.linspace(-2, 2, 20)
TARGETS = np.sin(2 * INPUTS)
DEFAULT_SCALE = 0.3

_BIASES, _OUTPUT_WEIGHTS = slice(UNIT_COUNT, 2 * UNIT_COUNT), slice(2 * UNIT_COUNT, 3 * UNIT_COUNT)
# The columns that w and b multiply, and their transpose divided by m.
_DESIGN = np.column_stack([INPUTS, np.ones_like(INPUTS)])
_MEAN_DESIGN = np.ascontiguousarray(_DESIGN.T) / len(INPUTS)


def initialize_parameters(scale: float = DEFAULT_SCALE, seed: int = 0) -> Array:
    """Return the lessons' random start, whose standard deviation is `scale`."""
    return scale * np.random.default_rng(seed).normal(size=3 * UNIT_COUNT + 1)


def compute_activations(theta: Array, x: Array) -> Array:
    """Return the hidden layer's outputs, with one row for each entry of `x`."""
    return np.tanh(x[:, None] * theta[:UNIT_COUNT] + theta[_BIASES])


def compute_unit_outputs(theta: Array, x: Array) -> Array:
    """Return each unit's term of the prediction. A row's sum plus `theta[-1]` is the prediction."""
    return compute_activations(theta, x) * theta[_OUTPUT_WEIGHTS]


def compute_loss_and_gradient(theta: Array) -> tuple[float, Array]:
    """Return J = Σr²/(2m) on the lessons' data, and its gradient."""
    # The time goes to the overhead of each numpy call, so matrix products replace sums and broadcasts.
    h, v = np.tanh(_DESIGN.dot(theta[: 2 * UNIT_COUNT].reshape(2, UNIT_COUNT))), theta[_OUTPUT_WEIGHTS]
    residuals = h.dot(v) + theta[-1] - TARGETS
    weighted_design = _MEAN_DESIGN * residuals
    d_prediction = weighted_design[1]
    d_hidden = weighted_design.dot(1 - h * h) * v
    gradient = np.concatenate([d_hidden.ravel(), d_prediction.dot(h), _MEAN_DESIGN[1:].dot(residuals)])
    return float(residuals.dot(d_prediction)) / 2, gradient


def train_network(
    start: Array, alpha: float, steps: int, rule: Rule | None = None, schedule: Schedule | None = None
) -> Run:
    """Run descent on the lessons' data. The run has fewer than `steps` steps only if it diverged."""
    objective = Objective(compute_loss_and_gradient)
    return run_descent(objective, start, alpha, steps, rule=rule, schedule=schedule)


def compute_sharpness(theta: Array) -> float:
    """Return the largest eigenvalue of the exact Hessian of J."""
    h, v, x = compute_activations(theta, INPUTS), theta[_OUTPUT_WEIGHTS], INPUTS[:, None]
    residuals, slopes = h @ v + theta[-1] - TARGETS, 1 - h * h
    jacobian = np.hstack([x * slopes * v, slopes * v, h, np.ones_like(x)])
    hessian = jacobian.T @ jacobian
    # The residual term couples only the w, b and v of one unit. eigvalsh reads only the lower triangle.
    w_index, b_index, v_index = np.arange(3 * UNIT_COUNT).reshape(3, UNIT_COUNT)
    second_derivatives = -2 * h * slopes * v
    for row, column, derivatives in [
        (w_index, w_index, x * x * second_derivatives),
        (b_index, w_index, x * second_derivatives),
        (b_index, b_index, second_derivatives),
        (v_index, w_index, x * slopes),
        (v_index, b_index, slopes),
    ]:
        hessian[row, column] += residuals @ derivatives
    return float(np.linalg.eigvalsh(hessian)[-1]) / len(INPUTS)
