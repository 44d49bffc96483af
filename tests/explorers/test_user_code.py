"""`any_function` and `your_descent` on functions that print, loop, fail, change or draw random numbers."""

import random

import numpy as np
import pytest

from gdlab.explorers.demos import build_spec
from gdlab.explorers.frames import FrameServer
from gdlab.figures.style import SECOND
from tests.explorers.checks import draw_scene


def run_descent(X, y, theta, alpha, steps, adjust_gradient=lambda gradient: gradient):
    for _ in range(steps):
        theta = theta - alpha * adjust_gradient(X.T @ (X @ theta - y) / len(y))
    return theta


def draw_noise():
    return random.random() + np.random.rand()


RANDOM_FUNCTIONS = {
    "any_function": lambda x: x * x + draw_noise() / 100,
    "your_descent": lambda *arguments: run_descent(*arguments, lambda gradient: gradient + draw_noise()),
}


@pytest.mark.parametrize("name", RANDOM_FUNCTIONS)
def test_random_function_gives_one_picture_and_leaves_the_global_generators_unchanged(name):
    random.seed(5)
    np.random.seed(5)
    spec = build_spec(name, RANDOM_FUNCTIONS[name])
    caption = draw_scene(spec).caption
    assert draw_noise() == random.Random(5).random() + np.random.RandomState(5).rand()
    draw_scene(spec, alpha=0.001)
    assert draw_scene(spec).caption == caption and "30 steps" in caption


def test_any_function_with_its_own_generator_is_not_reported_as_changed_or_as_a_wrong_gradient():
    generator = np.random.default_rng(0)
    spec = build_spec("any_function", lambda x: x * x + generator.normal(0, 0.01))
    captions = [draw_scene(spec, start=start, steps=2).caption for start in np.linspace(-2, 2, 30)]
    assert not [caption for caption in captions if "changed" in caption or "gradient" in caption]


def test_any_function_prints_nothing(capsys):
    spec = build_spec("any_function", lambda x: print(x) or x * x)
    FrameServer(spec).build_state(spec.default_settings)
    assert capsys.readouterr().out == ""


def test_any_function_stops_an_endless_loop_and_then_draws_other_settings():
    def compute_square(x):
        while abs(x) > 100:
            pass
        return x * x

    spec = build_spec("any_function", compute_square)
    assert "did not finish in time" in draw_scene(spec, alpha=3).caption
    assert draw_scene(spec, alpha=0.5).caption.startswith("Converged")


@pytest.mark.parametrize("changed", ["f", "gradient"])
def test_any_function_draws_no_path_on_an_outdated_curve(changed):
    factors = {"f": 1, "gradient": 1}
    spec = build_spec("any_function", lambda x: factors["f"] * x * x, lambda x: factors["gradient"] * 2 * x)
    caption = draw_scene(spec).caption
    factors[changed] = 3
    scene = draw_scene(spec)
    assert "run this cell again" in scene.caption and not scene.marks
    factors[changed] = 1
    assert draw_scene(spec).caption == caption


def test_your_descent_follows_a_change_to_a_helper():
    factors = [1]
    spec = build_spec("your_descent", lambda *arguments: run_descent(*arguments, lambda g: factors[-1] * g))
    assert "exactly where" in draw_scene(spec).caption
    factors.append(0.5)
    assert "but yours is at" in draw_scene(spec).caption


def test_your_descent_keeps_the_steps_before_a_failure():
    spec = build_spec(
        "your_descent", lambda *arguments: run_descent(*arguments) if arguments[-1] < 8 else 1 / 0
    )
    early, late = draw_scene(spec, steps=7), draw_scene(spec, steps=30)
    assert "exactly where" in early.caption and "ZeroDivisionError" in late.caption
    early_points, late_points = (
        [mark.points.tolist() for mark in scene.marks if mark.style == SECOND] for scene in (early, late)
    )
    assert early_points == late_points != []


def test_your_descent_says_why_a_comparison_ends_early():
    spec = build_spec("your_descent", run_descent)
    caption = draw_scene(spec, alpha=spec.sliders["alpha"].stops[-1], steps=60).caption
    assert "After 60" not in caption and "right descent diverges" in caption
    assert "diverges" not in draw_scene(spec, steps=60).caption
