"""Logistic regression."""

import numpy as np

from gdlab.exercises import mistakes as known
from gdlab.exercises.inputs import (
    build_array,
    build_regression,
    generate_regression,
    generate_vectors,
    prepend_ones,
    sample_fixed,
)
from gdlab.exercises.scale_mistakes import MEAN_ERRORS, build_scale_mistakes
from gdlab.exercises.task import Case, Function, Mistake, Task
from gdlab.typing import Array

CLASSIFICATIONS = [
    (build_array(-1, 1), prepend_ones(build_array(0, 2, 3)), build_array(0, 1, 0)),
    *(
        (theta / 5, X, (y > np.median(y)).astype(float))
        for theta, X, y in [build_regression(5, 3), build_regression(11, 4)]
    ),
]


def _generate_classification(rng: np.random.Generator) -> Case:
    theta, X, y = generate_regression(rng)
    # Scores stay within ±5, so that clipping the probabilities has no effect.
    return theta * rng.uniform(1, 5) / np.abs(X @ theta).max(), X, (y > 0).astype(float)


def compute_sigmoid(score: Array) -> Array:
    """Return a probability between 0 and 1 for each score."""
    # A large score makes exp(−score) tiny, so the result nears 1.
    return 1 / (1 + np.exp(-score))


SIGMOID = Task(
    compute_sigmoid,
    name="sigmoid",
    lesson=12,
    title="The sigmoid",
    statement="Write `my_sigmoid(score)`, which turns each entry of the array `score` into the probability "
    "$1 / (1 + e^{-\\text{score}})$. With `score` = [0, 2], the result is about [0.5, 0.88].",
    hints=[
        "`np.exp` works on a whole array at once.",
        "The whole of `1 + np.exp(-score)` goes under the line, so it needs brackets.",
    ],
    cases=[(build_array(0, 1),), (build_array(-3, 0.5, 8),), (sample_fixed(121, 7),)],
    generate_case=lambda rng: (2 * generate_vectors(rng)[0],),
    mistakes=[
        known.FLIPPED_SIGN.like(
            lambda score: compute_sigmoid(-score), lambda score: 1 / (1 - np.exp(-score))
        ),
        known.PRECEDENCE.like(lambda score: 1 / 1 + np.exp(-score)),
    ],
)


def compute_log_loss(theta: Array, X: Array, y: Array) -> float:
    """Return the average log loss."""
    score = X @ theta
    # This equals −[y ln p + (1 − y) ln(1 − p)], and stays finite where p would round to 0 or 1.
    return np.mean(np.logaddexp(0, score) - y * score)


def _build_mean_version(term: Function) -> Function:
    return lambda theta, X, y: np.mean(term(compute_sigmoid(X @ theta), y))


LOG_LOSS = Task(
    compute_log_loss,
    name="log_loss",
    related_results={"gradient": lambda *case: compute_logistic_gradient(*case)},
    lesson=12,
    title="Log loss",
    statement="Write `my_log_loss(theta, X, y)`, where `X` starts with its column of ones and each label in "
    "`y` is 0 or 1. With the probabilities $p = \\sigma(X\\theta)$, return the average over the rows of "
    "$-[y \\ln p + (1 - y) \\ln(1 - p)]$. If `theta` is all zeros, every $p$ is 0.5 and the loss is about "
    "0.69.",
    hints=[
        "Go from scores to one loss for each row, and then to their average.",
        "The formula as written works for modest scores. For any score s, a row's loss is also "
        "ln(1 + eˢ) − y·s, and `np.logaddexp(0, s)` gives the first term.",
    ],
    cases=CLASSIFICATIONS,
    generate_case=_generate_classification,
    mistakes=[
        *build_scale_mistakes(MEAN_ERRORS, "loss", compute_log_loss),
        Mistake(
            "one-class-only",
            "Only the rows labelled 1 count in your loss. What should a row labelled 0 cost?",
        ).like(_build_mean_version(lambda p, y: -y * np.log(p))),
        Mistake(
            "classes-swapped",
            "You reward the probability of the wrong class. Which class is p the probability of?",
        ).like(lambda theta, X, y: compute_log_loss(theta, X, 1 - y)),
        Mistake("wrong-logarithm", "Your logarithm has another base. Which one is ln?").like(
            *(lambda *case, base=base: compute_log_loss(*case) / np.log(base) for base in (2, 10))
        ),
        known.PRECEDENCE.like(_build_mean_version(lambda p, y: -y * np.log(p) + (1 - y) * np.log(1 - p))),
    ],
)


def compute_logistic_gradient(theta: Array, X: Array, y: Array) -> Array:
    """Return the gradient of the log loss: one number for each coefficient."""
    p = 1 / (1 + np.exp(-(X @ theta)))
    # The same form as for a line, with probabilities as the predictions.
    return X.T @ (p - y) / len(y)


def _build_residual_version(residual: Function) -> Function:
    return lambda theta, X, y: X.T @ residual(compute_sigmoid(X @ theta), y) / len(y)


LOGISTIC_GRADIENT = Task(
    compute_logistic_gradient,
    name="logistic_gradient",
    related_results={"loss": compute_log_loss},
    lesson=12,
    title="The logistic gradient",
    statement="Write `my_logistic_gradient(theta, X, y)`, where `X` starts with its column of ones and each "
    "label in `y` is 0 or 1. Return the gradient of the log loss, $X^\\top r / m$, where the residuals are "
    "now $r = \\sigma(X\\theta) - y$. With `theta` = [0, 0], `X` = [[1, 1], [1, 3]] and `y` = [0, 1], it is "
    "[0, −0.5].",
    hints=[
        "Start from your gradient for a line. Only the prediction changes.",
        "Pass `X @ theta` through the sigmoid, take away `y`, and go on with `X.T @ r / len(y)`.",
    ],
    cases=CLASSIFICATIONS,
    generate_case=_generate_classification,
    mistakes=[
        *build_scale_mistakes(MEAN_ERRORS, "gradient", compute_logistic_gradient),
        Mistake(
            "sigmoid-left-out",
            "You compare raw scores with the labels. What turns a score into a probability?",
        ).like(lambda theta, X, y: X.T @ (X @ theta - y) / len(y)),
        Mistake(
            "rounded-probabilities",
            "You round each probability to a class first, so a small change in theta changes nothing. "
            "What should the residual be measured from?",
        ).like(_build_residual_version(lambda p, y: (p > 0.5) - y)),
        Mistake(
            "extra-sigmoid-slope",
            "There is an extra factor p(1 − p) in your gradient. With log loss, what cancels it?",
        ).like(_build_residual_version(lambda p, y: (p - y) * p * (1 - p))),
        known.FEATURE_LEFT_OUT.like(
            _build_mean_version(np.subtract),
            lambda theta, X, y: 0 * theta + np.mean(compute_sigmoid(X @ theta) - y),
        ),
    ],
)


def compute_penalized_gradient(theta: Array, X: Array, y: Array, strength: float) -> Array:
    """Return the gradient of the log loss plus the penalty on the slopes."""
    p = 1 / (1 + np.exp(-(X @ theta)))
    # The derivative of λθ²/2 is λθ. The intercept is not in the penalty, so its entry is 0.
    penalty_gradient = strength * np.append(0, theta[1:])
    return (X.T @ (p - y) + penalty_gradient) / len(y)


def _build_penalty_version(compute_term: Function) -> Function:
    """Add `compute_term(theta, slopes, m)` times the strength, where `slopes` is theta with a zero intercept."""
    return lambda theta, X, y, strength: (
        compute_logistic_gradient(theta, X, y)
        + strength * compute_term(theta, np.append(0, theta[1:]), len(y))
    )


PENALIZED_GRADIENT = Task(
    compute_penalized_gradient,
    name="penalized_gradient",
    lesson=12,
    title="Put the bottom back",
    statement="Work out the gradient of the penalized loss yourself. Write "
    "`my_penalized_gradient(theta, X, y, strength)`, where `strength` is $\\lambda$ and `X` starts with its "
    "column of ones. With `theta` = [0, 2], `X` = [[1, 0], [1, 0]], `y` = [1, 1] and `strength` = 3, it is "
    "[−0.5, 3].",
    hints=[
        "The gradient of a sum is the sum of the gradients, and you have the log loss's already.",
        "Differentiate the penalty for one slope at a time. What does it give for θ₀, which is not in it?",
        "Both arrays in the sum need an entry for every coefficient. `np.append(0, theta[1:])` is `theta` "
        "with its intercept set to 0.",
    ],
    cases=[(*case, strength) for case, strength in zip(CLASSIFICATIONS, (2.0, 0.5, 7.0), strict=True)],
    generate_case=lambda rng: (*_generate_classification(rng), rng.uniform(0.1, 9)),
    mistakes=[
        Mistake(
            "intercept-penalized",
            "Your slopes are right, but you pull on the intercept too. Is θ₀ in the penalty?",
        ).like(_build_penalty_version(lambda theta, slopes, m: theta / m)),
        Mistake(
            "penalty-not-averaged",
            "Your penalty pulls {m} times too hard. What is under the line in its formula?",
        ).like(_build_penalty_version(lambda theta, slopes, m: slopes)),
        Mistake(
            "penalty-left-out", "That is the gradient of the log loss alone. What does the penalty add?"
        ).like(_build_penalty_version(lambda theta, slopes, m: 0)),
        Mistake(
            "penalty-not-per-coefficient",
            "You add one number to every entry of the gradient. Each coefficient needs its own derivative "
            "of the penalty. What is the intercept's?",
        ).like(
            _build_penalty_version(lambda theta, slopes, m: slopes.sum() / m),
            _build_penalty_version(lambda theta, slopes, m: theta[1:] / m),
            _build_penalty_version(lambda theta, slopes, m: slopes @ slopes / (2 * m)),
        ),
        known.EXTRA_HALF.like(_build_penalty_version(lambda theta, slopes, m: slopes / (2 * m))),
        known.FLIPPED_SIGN.like(_build_penalty_version(lambda theta, slopes, m: -slopes / m)),
    ],
)

TASKS = [SIGMOID, LOG_LOSS, LOGISTIC_GRADIENT, PENALIZED_GRADIENT]
