"""The learner's descent function, drawn beside the correct descent."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from gdlab.explorers.captions import format_distinct
from gdlab.explorers.controls import build_slider, rate_dial
from gdlab.explorers.handles import build_start_handle
from gdlab.explorers.line_data import solve_line
from gdlab.explorers.loss_panels import add_line_panel, add_map_panel, build_trace_marks
from gdlab.explorers.presets import round_rate
from gdlab.explorers.spec import ExplorerSpec
from gdlab.explorers.traces import Tracer
from gdlab.explorers.user_code import call_user_code, reset_random_state
from gdlab.figures.marks import Scene
from gdlab.figures.picture import Picture
from gdlab.figures.style import FIRST, SECOND, TARGET
from gdlab.formatting import format_count, format_number
from gdlab.linear_model.quadratic import QuadraticLoss
from gdlab.typing import Array
from gdlab.validation import MAX_MAGNITUDE

type Descent = Callable[[Array, Array, Array, float, int], object]

# Each count is a separate call from the start, since chaining single steps would hide a mistake in the loop.
# The function is never called with 0 steps, which the exercise does not require it to handle.
_STEP_COUNTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 45, 60)
_TIMEOUT_SECONDS = 1

_NOT_ATTEMPTED = (
    "Not attempted yet: write my_descent and run this cell again to see its path beside this one."
)
_UNWRITTEN_HELPER = "Your function calls {name}, which is not written yet: finish that one first."
_RAISED = "Your function stopped: {error}"
_INVALID_RESULT = (
    "Your function must return two numbers, the intercept and the slope: gdlab.check will say more."
)
_INITIAL = "Before the first step, both descents are at ({start[0]}, {start[1]})."
_MATCH = "After {steps} your descent is exactly where the right one is."
_ENDED_EARLY = "At this rate even the right descent diverges, so the comparison ends there."
_MISMATCH = (
    "After {steps} the right descent is at ({expected[0]}, {expected[1]}), "
    "but yours is at ({actual[0]}, {actual[1]})."
)


def _call_descent(
    descent: Descent, X: Array, y: Array, start: Array, alpha: float, steps: int
) -> tuple[dict[int, Array], str | None]:
    """Return the learner's coefficients for the counts up to `steps` that gave any, and a failure's caption."""
    results = {}

    def collect_results() -> None:
        for count in sorted({max(steps, 1), *(count for count in _STEP_COUNTS if count < steps)}):
            reset_random_state()
            results[count] = descent(X.copy(), y.copy(), start.copy(), alpha, count)

    outcome = call_user_code(collect_results, _TIMEOUT_SECONDS)
    if outcome.exception_type is NotImplementedError or any(each is Ellipsis for each in results.values()):
        return {}, _NOT_ATTEMPTED
    try:
        thetas = {count: np.array(theta, dtype=float).reshape(2) for count, theta in results.items()}
    except TypeError, ValueError:
        return {}, _INVALID_RESULT
    if not outcome.error or outcome.stop_reason:
        return thetas, outcome.error
    if outcome.stub_name:
        return thetas, _UNWRITTEN_HELPER.format(name=outcome.stub_name)
    return thetas, _RAISED.format(error=outcome.error.strip().splitlines()[-1])


def _describe_comparison(quadratic: QuadraticLoss, steps: int, actual: Array, expected: Array) -> str:
    if steps == 0:
        return _INITIAL.format(start=[format_number(value) for value in expected])
    # A coefficient that is 0 up to rounding is compared on the scale of the predictions.
    column_scales = np.sqrt(quadratic.hessian.diagonal())
    tolerance = 1e-6 * np.abs(expected) + 1e-12 * (np.abs(expected) @ column_scales) / column_scales
    if (np.abs(actual - expected) <= tolerance).all():
        return _MATCH.format(steps=format_count(steps))
    actual_texts, expected_texts = format_distinct(actual, expected)
    return _MISMATCH.format(steps=format_count(steps), actual=actual_texts, expected=expected_texts)


def build_spec(descent: Descent, x: ArrayLike | None = None, y: ArrayLike | None = None) -> ExplorerSpec:
    """Return the spec of `gdlab.explore.your_descent`."""
    if not callable(descent):
        raise ValueError(
            f"descent must be a function, but it is {descent!r:.60}. "
            "Pass the function itself, as in your_descent(my_descent), with no call after its name."
        )
    quadratic = QuadraticLoss(solve_line(x, y, "ten_points"), None)
    default_tracer, limit = Tracer(quadratic), quadratic.limit
    design_matrix = quadratic.scaling.build_design_matrix(quadratic.moments.X.to_matrix())
    target = quadratic.moments.y.to_matrix()[:, 0]
    picture = Picture(
        "Your descent beside the right one, as lines on the data and as paths on the map.", (1, 1)
    )
    line_panel = add_line_panel(picture, quadratic)
    map_panel = add_map_panel(picture, "The map", default_tracer)
    handle = build_start_handle(map_panel)
    picture.add_legend(
        {"the right descent": FIRST, "yours": SECOND, "best line": TARGET}, star="bottom of the bowl"
    )

    def draw(alpha: float, steps: int, start_x: float, start_y: float) -> Scene:
        tracer = default_tracer.move_start(start_x, start_y)
        trace = tracer.trace(alpha, steps)
        marks = [
            *line_panel.build_straight_line(trace.theta[0], trace.theta[1], FIRST),
            *build_trace_marks(map_panel, trace, FIRST),
        ]
        # Results are not cached, since a cell may change a function that `descent` calls.
        results, failure = _call_descent(descent, design_matrix, target, tracer.start, alpha, steps)
        if failure and not results:
            return Scene(marks, failure)
        thetas = {0: tracer.start} | (results if steps else {})
        path = np.array([theta for theta in thetas.values() if (np.abs(theta) < MAX_MAGNITUDE).all()])
        marks += line_panel.build_straight_line(path[-1, 0], path[-1, 1], SECOND)
        marks += map_panel.path(path[:, 0], path[:, 1], SECOND, len(path))
        if failure:
            return Scene(marks, failure)
        # A diverging trace ends early, so compare at the last count that it reached.
        count = max(count for count in thetas if count <= trace.step_count)
        expected = tracer.trajectory.compute_iterates(alpha, count)
        comparison = _describe_comparison(quadratic, count, thetas[count], expected)
        return Scene(marks, f"{comparison} {_ENDED_EARLY}" if count < steps else comparison)

    return ExplorerSpec(
        name="your_descent",
        question="Does your descent follow the right path?",
        picture=picture,
        draw=draw,
        controls={
            "alpha": rate_dial(limit / 1000, 2 * limit, round_rate(0.88, limit), limit, show_limit=False),
            "steps": build_slider("Steps", "k", (0, *_STEP_COUNTS), 30),
            **handle.build_controls(0, 0),
        },
        handles=(handle,),
        calls_user_code=True,
        presets={"the first step": {"steps": 1}, "a gentle rate": {"alpha": round_rate(0.05, limit)}},
    )
