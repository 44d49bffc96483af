"""Least squares by steps that each read only a few rows."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from gdlab.linear_model.batches import Batch, BatchReader
from gdlab.linear_model.columns import Table
from gdlab.linear_model.inputs import validate_data
from gdlab.linear_model.least_squares import LeastSquaresSolution
from gdlab.linear_model.model import Model, build_models
from gdlab.linear_model.moments import Moments
from gdlab.linear_model.quadratic import QuadraticLoss
from gdlab.linear_model.scaling import Scale
from gdlab.optimize.descent import run_descent, validate_run_size
from gdlab.optimize.objective import Objective, Sampling
from gdlab.optimize.rules import Rule, RuleState
from gdlab.optimize.run import Run
from gdlab.optimize.schedules import Schedule
from gdlab.optimize.status import Status
from gdlab.typing import Array
from gdlab.validation import (
    reject_unknown_options,
    validate_choice,
    validate_count,
    validate_positive,
    validate_start,
)

MAX_DEFAULT_ALPHA = 0.01


def _estimate_gradient(batches: Iterator[Batch], theta: Array) -> Array:
    X, y = next(batches)
    return (X.dot(theta) - y).dot(X)


def _estimate_update(batches: Iterator[Batch], theta: Array) -> Array:
    """Return the plain update −αg, from batches whose weight is α."""
    X, y = next(batches)
    return (y - X.dot(theta)).dot(X)


def _return_update(update: Array, alpha: float, state: RuleState) -> Array:
    """The rule that goes with `_estimate_update`."""
    return update


class MiniBatchLoss:
    """The half mean squared error, with gradients estimated from batches."""

    def __init__(self, quadratic: QuadraticLoss) -> None:
        self.quadratic = quadratic
        self._reader = BatchReader(quadratic.moments.X, quadratic.moments.y, quadratic.scaling)

    def choose_alpha(self, batch_size: int, rule: Rule | None) -> float:
        """Return 0.01, or less where the batch that holds the most extreme row would overshoot."""
        row_curvature = self._reader.compute_max_squared_norm() / min(batch_size, self._reader.row_count)
        curvature = self.quadratic.max_eigenvalue + row_curvature
        # Momentum adds one gradient up over the later steps, to 1/(1 − β) times its size.
        gain = 1 / (1 - getattr(rule, "beta", 0)) if hasattr(rule, "stability_bound") else 1
        return min(MAX_DEFAULT_ALPHA, 1 / (gain * curvature))

    def count_rows_read(self, size: int, steps: ArrayLike) -> np.ndarray:
        """Return the rows read by that many steps on batches of `size`."""
        epochs, extra_steps = np.divmod(steps, math.ceil(self._reader.row_count / size))
        return epochs * self._reader.row_count + extra_steps * size

    def _evaluate_path(self, path: Array) -> tuple[Array, Array]:
        errors = path - self.quadratic.minimizer
        gradients = errors @ self.quadratic.hessian
        return self.quadratic.minimum_loss + np.einsum("ij,ij->i", errors, gradients) / 2, gradients

    def _has_converged(self, path: Array) -> bool:
        # Noise can pass through the minimum by chance, so the run must have stayed there.
        return bool(self.quadratic.is_converged(path[-min(10, (len(path) + 1) // 2) :]).all())

    def run(
        self,
        alpha: float,
        size: int,
        steps: int,
        shuffle: bool = True,
        seed: int = 0,
        schedule: Schedule | None = None,
        rule: Rule | None = None,
        start: ArrayLike | None = None,
    ) -> Run:
        """Take `steps` steps on batches of `size` rows."""
        theta = validate_start(
            start, self.quadratic.moments.X.column_count, self.quadratic.solution.intercept
        )
        sampling, estimate, weight = None, _estimate_gradient, 1.0
        if size < self._reader.row_count:
            if rule is None and schedule is None:
                # Multiplying by α is a quarter of a step's time, so a constant α goes into the batches.
                estimate, rule, weight = _estimate_update, _return_update, validate_positive("alpha", alpha)
            batches = self._reader.iterate_batches(size, shuffle, seed, weight)
            # Twice the loss of the best constant prediction, where R² is −1.
            divergence_level = max(self.quadratic.moments.y_std**2, 2 * self.quadratic.minimum_loss)
            sampling = Sampling(partial(estimate, batches), self._evaluate_path, divergence_level)
        objective = Objective(self.quadratic.evaluate, self._has_converged, sampling)
        return run_descent(objective, theta, alpha, steps, rule=rule, schedule=schedule)


@reject_unknown_options
def fit_minibatch(
    X: Table,
    y: Table,
    alpha: float | None = None,
    batch_size: int = 32,
    epochs: int = 10,
    *,
    shuffle: bool = True,
    seed: int = 0,
    schedule: Schedule | None = None,
    rule: Rule | None = None,
    scale: str | None = Scale.STANDARD,
    intercept: bool = True,
    start: ArrayLike | None = None,
) -> Model:
    """Fit a linear regression by stochastic gradient descent.

    Parameters
    ----------
    X, y : list, array, Series or DataFrame
        The features and the target, as for `fit`.
    alpha : float, optional
        The learning rate. By default 0.01, or less where an extreme row would make its batch overshoot.
    batch_size : int, default 32
        The rows that each step reads. An epoch's last batch may be short.
    epochs : int, default 10
        The number of passes over the rows.
    shuffle : bool, default True
        Whether each epoch reads the rows in a new random order.
    seed : int, default 0
        The seed of the shuffles.
    schedule, rule : callable, optional
        As for `descend`.
    scale, intercept, start
        As for `fit`.

    Returns
    -------
    Model
        Its `run` holds the path, and the full loss at each step. On the noise floor it is "oscillating".

    Examples
    --------
    >>> import gdlab
    >>> model = gdlab.fit_minibatch([0, 1, 2, 3], [1, 3, 5, 7], alpha=0.3, batch_size=2, epochs=50)
    >>> model.status, model.coef.round(3).tolist()
    ('converged', [2.0])
    """
    validate_choice("shuffle", shuffle, (True, False))
    size, seed = validate_count("batch_size", batch_size, minimum=1), validate_count("seed", seed)
    validate_choice("intercept", intercept, (True, False))
    features, target = validate_data(X, y)
    steps = validate_count("epochs", epochs) * math.ceil(features.row_count / size)
    validate_run_size(steps, features.column_count + intercept)
    quadratic = QuadraticLoss(LeastSquaresSolution(Moments(features, target), bool(intercept)), scale)
    loss = MiniBatchLoss(quadratic)
    alpha = loss.choose_alpha(size, rule) if alpha is None else alpha
    run = loss.run(alpha, size, steps, shuffle, seed, schedule, rule, start)
    status = (
        run.status if quadratic.solution.determined or run.status == Status.DIVERGED else Status.UNDETERMINED
    )
    return build_models(quadratic, run.path[-1:], [run.alpha], [run.steps], [status], quadratic.limit, run)[0]
