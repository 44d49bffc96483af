"""Descent on the user's function of one variable."""

import math
import time
from dataclasses import replace

import numpy as np

from gdlab.exercises.suppression import preserve_random_state, suppress_output
from gdlab.explorers.controls import build_linear_slider, rate_dial, step_dial
from gdlab.explorers.spec import ExplorerSpec, Presets, Settings
from gdlab.explorers.univariate import MAX_UNIVARIATE_STEPS, Function, UnivariateDescentPlot, evaluate_or_nan
from gdlab.explorers.user_code import call_user_code
from gdlab.figures.marks import Scene
from gdlab.figures.picture import Picture
from gdlab.formatting import format_count, format_number, round_significant
from gdlab.optimize.descent import descend
from gdlab.optimize.run import Run
from gdlab.optimize.status import Status
from gdlab.validation import validate_finite_array, validate_positive

_CAPTIONS = {
    Status.CONVERGED: "Converged: after {steps} the curve is flat, at x = {x}, where f = {f}.",
    Status.UNFINISHED: "Unfinished: after {steps} x is {x} and f is {f}, with the slope still {slope}.",
    Status.STALLED: (
        "Stalled: after {steps} the curve is flat at x = {x}, on a peak or a plateau, not a bottom."
    ),
    Status.OSCILLATING: "Oscillating: after {steps} x is still bouncing, and getting no closer to a bottom.",
    Status.DIVERGED: "Diverging: after {steps} x is {x} and f has risen to {f}, so try a smaller α.",
}
_DIVERGED_DOWNHILL = (
    "Diverging: after {steps} x is {x} and f has fallen to {f}, but the steps are not settling."
)
_DIVERGED_OUT_OF_DOMAIN = (
    "Diverging: after {steps} x is {x}, and the next step lands where f is undefined or too large to compute."
)
_WRONG_GRADIENT = "Check gradient: at x = {x} it gives {actual}, but the slope of f there is {expected}."
_FUNCTION_CHANGED = "The function has changed since its curve was drawn, so run this cell again."
# A slow function gets more time for each picture: this factor times what its curve took.
_MIN_TIMEOUT_SECONDS, _TIMEOUT_FACTOR = 3, 5
# Positions along the span at which a change is detected. They avoid round values of x, where it may cancel.
_PROBE_FRACTIONS = (0.07, 0.31, 0.57, 0.93)


def _describe_run(run: Run, requested_steps: int) -> str:
    template = _CAPTIONS[run.status]
    if run.status == Status.DIVERGED and run.value <= run.values[0]:
        template = _DIVERGED_OUT_OF_DOMAIN if run.steps < requested_steps else _DIVERGED_DOWNHILL
    x, f, slope = (format_number(value, 3) for value in (run.x, run.value, run.gradients[-1]))
    return template.format(steps=format_count(run.steps), x=x, f=f, slope=slope)


def _describe_wrong_gradient(f: Function, x: float, slope: float, offset: float) -> str | None:
    """Return a caption if `slope` has the opposite sign to the slopes of `f` on both sides of `x`."""
    before, value, after = (evaluate_or_nan(f, point) for point in (x - offset, x, x + offset))
    if slope * (value - before) < 0 and slope * (after - value) < 0:
        expected = format_number((after - before) / (2 * offset), 3)
        return _WRONG_GRADIENT.format(x=format_number(x), actual=format_number(slope, 3), expected=expected)
    return None


def _validate_span(span: tuple[float, float] | None, start: float) -> tuple[float, float]:
    if span is None:
        half_width = 1.5 * abs(start) or 3.0
        return -half_width, half_width
    limits = validate_finite_array("span", span)
    if limits.shape != (2,):
        raise ValueError(f"span must be two numbers, such as (-3, 3), but it is {span!r}.")
    low, high = limits.tolist()
    if not low <= start <= high or low == high:
        raise ValueError(f"start must lie inside span, low end first, but they are {start:g} and {span}.")
    return low, high


def build_unguarded_spec(
    f: Function,
    gradient: Function | None,
    start: float,
    span: tuple[float, float] | None,
    alpha: float,
    presets: Presets | None,
    question: str,
) -> ExplorerSpec:
    """Return the spec for functions that are known to be pure and quick."""
    alpha = validate_positive("alpha", alpha)
    starts = validate_finite_array("start", start)
    if starts.size != 1:
        raise ValueError(f"start must be one number, but it is {start!r}.")
    start = starts.item()
    low, high = _validate_span(span, start)

    def compute_offset(x: float) -> float:
        return 1e-6 * max(high - low, abs(x))

    def estimate_gradient(x: float) -> float:
        offset = compute_offset(x)
        return (f(x + offset) - f(x - offset)) / (2 * offset)

    # A function that fails at the start must raise here, in the cell, with its own traceback.
    descend(f, gradient or (lambda x: 0.0), start, alpha, 0)
    picture = Picture("Hops down the curve of f, beside a plot of x against the step.", (3, 2))
    plot = UnivariateDescentPlot(picture, "The function", f, gradient or estimate_gradient, (low, high))

    def draw(alpha: float, steps: int, start: float) -> Scene:
        try:
            if math.isnan(evaluate_or_nan(f, start)):
                return Scene([], f"f is undefined at x = {format_number(start)}, so choose another start.")
            run = plot.get_run(alpha, start, steps)
            # No rate helps if the gradient points downhill, so that outranks the status.
            wrong_gradient = gradient and _describe_wrong_gradient(
                f, start, float(run.gradients[0]), compute_offset(start)
            )
            caption = wrong_gradient or _describe_run(run, steps)
        except Exception as error:
            detail = f"{type(error).__name__}: {error}"
            return Scene([], f"From this start, descent reaches an x where the function fails ({detail}).")
        return Scene(plot.build_marks(run), caption)

    return ExplorerSpec(
        name="any_function",
        question=question,
        picture=picture,
        draw=draw,
        controls={
            "alpha": rate_dial(alpha / 100, alpha * 30, alpha),
            "steps": step_dial(MAX_UNIVARIATE_STEPS, 30),
            "start": build_linear_slider("Start", "x₀", low, high, start),
        },
        handles=(plot.start_handle,),
        presets=presets
        or {
            "a tenth of the rate": {"alpha": round_significant(alpha / 10)},
            "ten times": {"alpha": round_significant(10 * alpha)},
        },
    )


def build_spec(
    f: Function,
    gradient: Function | None = None,
    start: float = 2.0,
    span: tuple[float, float] | None = None,
    alpha: float = 0.1,
    presets: Presets | None = None,
    question: str = "What does descent do on this function?",
) -> ExplorerSpec:
    """Return the spec of `gdlab.explore.any_function`."""
    start_time = time.monotonic()
    with suppress_output(), preserve_random_state():
        spec = build_unguarded_spec(f, gradient, start, span, alpha, presets, question)
    timeout_seconds = _MIN_TIMEOUT_SECONDS + round(_TIMEOUT_FACTOR * (time.monotonic() - start_time))
    x_axis = spec.picture.panels[0].x
    probe_points = np.interp(_PROBE_FRACTIONS, (0, 1), (x_axis.low, x_axis.high)).tolist()

    def probe_functions() -> list[float]:
        return [evaluate_or_nan(each, x) for each in (f, gradient) if each for x in probe_points]

    def is_unchanged() -> bool:
        return np.allclose(probe_functions(), initial_values, rtol=1e-9, atol=0, equal_nan=True)

    # A function with a random generator of its own differs on every call, so a change cannot be detected.
    initial_values = call_user_code(probe_functions, timeout_seconds).value
    is_repeatable = initial_values and call_user_code(is_unchanged, timeout_seconds).value

    def draw_unless_changed(settings: Settings) -> Scene:
        return Scene([], _FUNCTION_CHANGED) if is_repeatable and not is_unchanged() else spec.draw(**settings)

    def draw(**settings: float) -> Scene:
        outcome = call_user_code(lambda: draw_unless_changed(settings), timeout_seconds)
        return outcome.value or Scene([], str(outcome.error).strip().splitlines()[-1])

    def compute_height(x: float) -> float:
        outcome = call_user_code(lambda: evaluate_or_nan(f, x), timeout_seconds)
        return math.nan if outcome.error else outcome.value

    handles = tuple(replace(handle, y=compute_height) for handle in spec.handles)
    return replace(spec, draw=draw, handles=handles, calls_user_code=True)
