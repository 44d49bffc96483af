"""A small network learning a curve, with each hidden unit's share of the prediction."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from gdlab.explorers import network
from gdlab.explorers.controls import build_slider, step_dial
from gdlab.explorers.spec import ExplorerSpec
from gdlab.figures.marks import Scene
from gdlab.figures.panel import Axis
from gdlab.figures.picture import Picture
from gdlab.figures.style import CURVE, FIRST, THIRD
from gdlab.formatting import format_count, format_number
from gdlab.typing import Array

_MAX_STEPS = 1500
# Each pair of stops costs one training run. Checkpoints, in place of paths, let all be cached in 6 MB.
_CHECKPOINT_INTERVAL = 20
_ALPHAS = (0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 1.0, 2.0)
_SCALES = (0.0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 3.0, 10.0, 30.0)
_UNIT_STYLE = replace(THIRD, width=1.2, dash=())
_SATURATED_ACTIVATION, _SATURATED_FRACTION = 0.99, 0.75

_DIVERGED = "Diverged: the rate is too high for this network."
_ZERO_START = "After {steps} the loss is still {loss}: at all zeros, no weight gets any gradient."
_SATURATED = "After {steps} the loss is {loss}. Most units are saturated: flat, with almost no gradient."
_TRAINING = "After {steps} the loss is {loss}."


def _select_caption(theta: Array, scale: float) -> str:
    if scale == 0:
        return _ZERO_START
    is_saturated = np.abs(network.compute_activations(theta, network.INPUTS)) > _SATURATED_ACTIVATION
    return _SATURATED if is_saturated.mean() > _SATURATED_FRACTION else _TRAINING


def build_spec() -> ExplorerSpec:
    """Return the spec of `gdlab.explore.network_fit`."""
    picture = Picture("A network's curve through the data, each unit's share of it, and the loss.", (1, 1, 1))
    x_axis = Axis("x", -2.2, 2.2)
    fit_panel = picture.panel("The fit", x_axis, Axis("y", -1.7, 1.7))
    fit_panel.draw_markers(network.INPUTS, network.TARGETS, CURVE, 7)
    unit_panel = picture.panel("Each unit's share", x_axis, Axis("v × h", -3, 3))
    loss_panel = picture.panel(
        "The loss", Axis("step", -40, _MAX_STEPS + 40), Axis("loss J (log scale)", 3e-5, 10, "log")
    )
    picture.add_legend({"the network": FIRST, "one hidden unit": _UNIT_STYLE}, {"one row of data": CURVE})
    x_grid = np.linspace(x_axis.low, x_axis.high, 61)
    # One polyline holds every unit's curve, with NaN between them.
    unit_x = np.tile(np.append(x_grid, np.nan), network.UNIT_COUNT)

    @lru_cache(maxsize=len(_ALPHAS) * len(_SCALES))
    def get_checkpoints_and_losses(alpha: float, scale: float) -> tuple[Array, Array]:
        run = network.train_network(network.initialize_parameters(scale), alpha, _MAX_STEPS)
        return run.path[::_CHECKPOINT_INTERVAL].copy(), run.values

    def draw(alpha: float, scale: float, steps: int) -> Scene:
        checkpoints, losses = get_checkpoints_and_losses(alpha, scale)
        losses = losses[: steps + 1]
        index, extra_steps = divmod(len(losses) - 1, _CHECKPOINT_INTERVAL)
        theta = network.train_network(checkpoints[index], alpha, extra_steps).path[-1]
        unit_outputs = network.compute_unit_outputs(theta, x_grid)
        unit_y = np.vstack([unit_outputs, np.full(network.UNIT_COUNT, np.nan)]).T.ravel()
        marks = [
            *fit_panel.build_line(x_grid, unit_outputs.sum(axis=1) + theta[-1], FIRST),
            *unit_panel.build_line(unit_x, unit_y, _UNIT_STYLE),
            *loss_panel.path(np.arange(len(losses)), losses, FIRST),
        ]
        template = _DIVERGED if len(losses) <= steps else _select_caption(theta, scale)
        return Scene(marks, template.format(steps=format_count(steps), loss=format_number(losses[-1], 2)))

    return ExplorerSpec(
        name="network_fit",
        question="How does a network learn a curve?",
        picture=picture,
        draw=draw,
        controls={
            "alpha": build_slider("Learning rate α", "α", _ALPHAS, 0.2, bounds=(1e-6, 100)),
            "scale": build_slider("Initial scale", "s", _SCALES, network.DEFAULT_SCALE),
            "steps": step_dial(_MAX_STEPS, _MAX_STEPS),
        },
        presets={
            "the start": {"steps": 0},
            "all zeros": {"scale": 0},
            "nearly zero": {"scale": 0.001},
            "far too large": {"scale": 30},
        },
    )
