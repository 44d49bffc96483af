"""A network's sharpness, which rises during training until it reaches 2/α."""

from functools import lru_cache

import numpy as np

from gdlab.explorers.controls import build_slider
from gdlab.explorers.network import initialize_parameters, train_network
from gdlab.explorers.sharpness import SharpnessPlot, SharpnessTrace, measure_trace
from gdlab.explorers.spec import ExplorerSpec
from gdlab.figures.marks import Scene
from gdlab.figures.panel import Axis
from gdlab.formatting import format_count, format_number

_MAX_STEPS = 2000
_RUN_LENGTHS = (0, 20, 200, _MAX_STEPS)
# Each stop costs one training run.
_ALPHAS = (0.15, 0.2, 0.25, 0.275, 0.3, 0.325, 0.35, 0.375, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7, 0.8)
_MIN_EDGE_STEPS = 200
_EDGE_TOLERANCE = 0.1

_START = "At the start L is {sharpness}, and 2/α is {edge}. Where will L go?"
_DIVERGED = "Diverged: a spike went too far to come back. At the start L was {sharpness}, and 2/α is {edge}."
_BELOW = "After {steps} L is {sharpness}, still under 2/α = {edge}, so the steps are stable."
_CROSSED = (
    "L has been over 2/α = {edge}, where the steps overshoot and grow. After {steps} it is {sharpness}."
)
# At the edge a run is chaotic, so the digits of its mean would depend on the machine's rounding.
_AT_EDGE = "At the edge: since it first reached 2/α = {edge}, L has averaged within 10% of that."


def _describe_trace(trace: SharpnessTrace, alpha: float, steps: int) -> str:
    edge, template, sharpness = 2 / alpha, _BELOW, trace.sharpness[-1]
    if steps == 0:
        template = _START
    elif trace.last_step < steps:
        template, sharpness = _DIVERGED, trace.sharpness[0]
    elif (is_over := trace.sharpness >= edge).any():
        first_index, template = int(is_over.argmax()), _CROSSED
        mean_sharpness = trace.sharpness[first_index:].mean()
        is_sustained = steps - trace.sampled_steps[first_index] >= _MIN_EDGE_STEPS
        if is_sustained and abs(mean_sharpness / edge - 1) < _EDGE_TOLERANCE:
            template = _AT_EDGE
    return template.format(
        steps=format_count(steps), sharpness=format_number(sharpness, 3), edge=format_number(edge, 3)
    )


def build_spec() -> ExplorerSpec:
    """Return the spec of `gdlab.explore.edge_of_stability`."""
    step_axis = Axis("step", -30, _MAX_STEPS + 30)
    plot = SharpnessPlot(step_axis, 10, Axis("L", 0, 14))

    @lru_cache(maxsize=4 * len(_ALPHAS))
    def get_trace(alpha: float, step_count: int) -> SharpnessTrace:
        return measure_trace(train_network(initialize_parameters(), alpha, step_count))

    def draw(alpha: float, steps: int) -> Scene:
        # The explorer opens at step 0, where a whole run for each rate would slow the first moves.
        trace = get_trace(alpha, next(count for count in _RUN_LENGTHS if count >= steps)).truncate(steps)
        marks = plot.build_marks(trace, [step_axis.low, step_axis.high], np.full(2, 2 / alpha))
        return Scene(marks, _describe_trace(trace, alpha, steps))

    return ExplorerSpec(
        name="edge_of_stability",
        question="Does 2/L still hold for a network?",
        picture=plot.picture,
        draw=draw,
        controls={
            "alpha": build_slider("Learning rate α", "α", _ALPHAS, 0.4, bounds=(0.001, 10)),
            "steps": build_slider("Steps", "k", range(0, _MAX_STEPS + 1, 20), 0),
        },
        presets={
            "the edge": {"steps": _MAX_STEPS},
            "a smaller rate": {"alpha": 0.3, "steps": _MAX_STEPS},
            "a larger rate": {"alpha": 0.5, "steps": _MAX_STEPS},
            "never gets there": {"alpha": _ALPHAS[0], "steps": _MAX_STEPS},
            "too far": {"alpha": _ALPHAS[-1], "steps": _MAX_STEPS},
        },
    )
