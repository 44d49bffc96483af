import json
from dataclasses import replace
from itertools import count

import pytest

from gdlab.explorers import frames
from gdlab.explorers.demos import build_spec
from gdlab.explorers.frames import FrameServer
from gdlab.figures.backends.overlay import render_overlay_html
from gdlab.figures.marks import Scene

SPEC = build_spec("parabola")


def send_request(server, request_type, **fields):
    request = {"type": request_type, "settings": SPEC.default_settings, "latencyMs": 100, **fields}
    return json.loads(json.dumps(server.handle_request(request), allow_nan=False))


def test_prefetch_batches_hold_the_frame_of_each_stop_in_order():
    server, stops, settings = FrameServer(SPEC), [["alpha", 0], *(["steps", k] for k in range(51))], []
    while batch := send_request(server, "prefetch", stops=stops[len(settings) :])["frames"]:
        for frame in batch:
            assert frame["html"] == render_overlay_html(SPEC.draw(**frame["settings"]))
            settings.append((frame["settings"]["alpha"], frame["settings"]["steps"]))
    assert settings == [(0.01, 3), *((0.8, steps) for steps in range(51))]


def test_prefetch_batch_ends_after_one_slow_frame(monkeypatch):
    monkeypatch.setattr(frames.time, "monotonic", count().__next__)
    assert len(send_request(FrameServer(SPEC), "prefetch", stops=[["steps", 4], ["steps", 5]])["frames"]) == 1


def prefetch_stop(server, spec, name, index):
    request = {
        "type": "prefetch",
        "settings": spec.default_settings,
        "stops": [[name, index]],
        "latencyMs": 0,
    }
    return server.handle_request(request)["frames"]


def test_learners_function_is_drawn_ahead_with_no_output(capsys, monkeypatch):
    monkeypatch.setattr(frames, "_USER_CODE_TIMEOUT_SECONDS", 30)
    spec = build_spec("any_function", lambda x: print(x) or x * x)
    capsys.readouterr()
    [frame] = prefetch_stop(FrameServer(spec), spec, "alpha", 0)
    assert capsys.readouterr().out == ""
    assert frame["html"] == render_overlay_html(spec.draw(**frame["settings"]))


@pytest.mark.parametrize("name", ["any_function", "your_descent"])
def test_endless_function_is_stopped_and_then_no_longer_drawn_ahead(name):
    state = {"is_endless": False, "call_count": 0}

    def compute(*arguments):
        state["call_count"] += 1
        while state["is_endless"]:
            pass
        return arguments[2] if name == "your_descent" else arguments[0] ** 2

    spec = build_spec(name, compute)
    server = FrameServer(spec)
    state.update(is_endless=True, call_count=0)
    assert [prefetch_stop(server, spec, "alpha", 0) for _ in range(10)] == [[]] * 10
    assert state["call_count"] == 3

    # A timeout while drawing ahead is not the result for those settings.
    state["is_endless"] = False
    settings = spec.default_settings | {"alpha": spec.sliders["alpha"].stops[0]}
    assert spec.draw(**settings).caption == build_spec(name, compute).draw(**settings).caption


@pytest.mark.parametrize(
    ("request_type", "fields", "expected"),
    [
        ("draw", {}, {}),
        ("step", {"steps": -1}, {"steps": 0}),
        ("step", {"steps": 51}, {"steps": 50}),
        ("text", {"name": "alpha", "text": "1/8"}, {"alpha": 0.125}),
        ("preset", {"label": "from the left"}, {"alpha": 0.8, "steps": 3, "start": -3}),
        ("preset", {"label": None}, {"alpha": 0.8, "steps": 3, "start": 2}),
        ("drag", {"handle": 0, "x": -5, "y": 0.5}, {"start": -3}),
    ],
)
def test_request_returns_the_changed_controls_and_their_frame(request_type, fields, expected):
    reply = send_request(FrameServer(SPEC), request_type, **fields)
    assert {name: state["value"] for name, state in reply["controls"].items()} == expected
    assert [frame["settings"] for frame in reply["frames"]] == [SPEC.default_settings | expected]


def test_invalid_text_returns_only_an_error():
    reply = send_request(FrameServer(SPEC), "text", name="steps", text="2.7")
    assert reply == {"error": "Steps must be a whole number, not 2.7."}


def test_exception_in_draw_becomes_the_caption():
    server = FrameServer(replace(SPEC, draw=lambda **_: 1 / 0))
    assert "ZeroDivisionError" in send_request(server, "draw")["frames"][0]["html"]


def test_get_scene_returns_the_scene_that_was_sent_when_draw_is_stateful():
    calls = count()
    server = FrameServer(replace(SPEC, draw=lambda **_: Scene([], f"Call {next(calls)}.")))
    assert "Call 0." in send_request(server, "draw")["frames"][0]["html"]
    send_request(server, "prefetch", stops=[["steps", 4]])
    assert server.get_scene(SPEC.default_settings).caption == "Call 0."
