"""Descent on a quartic with a local and a global minimum."""

from dataclasses import replace

from gdlab.explorers.demos import any_function
from gdlab.explorers.spec import ExplorerSpec


def build_spec() -> ExplorerSpec:
    """Return the spec of `gdlab.explore.two_valleys`."""
    spec = any_function.build_unguarded_spec(
        lambda x: x**4 - 2 * x**2 + x / 2,
        lambda x: 4 * x**3 - 4 * x + 0.5,
        start=1.5,
        span=(-1.8, 1.7),
        alpha=0.05,
        presets={
            "start on the left": {"start": -0.2},
            "leap the hill": {"alpha": 0.18},
            "bounce for ever": {"alpha": 0.24},
            "fly off": {"alpha": 0.5},
        },
        question="Which valley will it end in?",
    )
    return replace(spec, name="two_valleys")
