"""The Python side of view.js: JSON requests in, frames out. It needs numpy alone."""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any, TypedDict

from gdlab.explorers.markup import format_position_style, list_tile_styles
from gdlab.explorers.spec import ExplorerSpec, Settings
from gdlab.explorers.value_text import format_value, parse_value
from gdlab.figures.backends.overlay import render_overlay_html
from gdlab.figures.marks import Scene
from gdlab.figures.style import HEIGHT, WIDTH
from gdlab.typing import Code
lazy from gdlab.exercises.attempts import attempt

# A message to or from view.js, which is arbitrary JSON.
type Message = dict[str, Any]

# A batch starts no frame after this time, which bounds the delay of any other work in the same kernel.
# Between the limits it is a fraction of the latency, so a distant page gets more frames for each round trip.
_MIN_BATCH_MS, _MAX_BATCH_MS, _BATCH_LATENCY_FRACTION = 10, 25, 0.25
# After this many timeouts, a learner's function is called only for the settings on display.
_USER_CODE_TIMEOUT_SECONDS, _MAX_FAILURE_COUNT = 0.2, 3


class RequestType(Code):
    """What view.js asks for. Every request also has the page's current `settings`."""

    DRAW = "draw"
    PREFETCH = "prefetch"  # with `stops`, as [slider name, index] in order of priority, and `latencyMs`
    STEP = "step"  # with a step count, `steps`, which is clipped to its bounds
    PRESET = "preset"  # with a `label`, which is null for the defaults
    TEXT = "text"  # with a slider's `name`, and the typed `text`
    DRAG = "drag"  # with the index of a `handle`, and `x` and `y` as fractions of the picture's size


class Frame(TypedDict):
    """The overlay and the caption at `settings`, and the CSS position of each drag handle."""

    settings: Settings
    html: str
    handles: list[str]


class ControlState(TypedDict):
    """A control's `value`, the `text` in its box, and the `index` of the nearest stop."""

    value: float
    text: str
    index: int


class FrameServer:
    """Answers the requests of view.js for one spec. The page holds the settings, and sends them each time.

    Parameters
    ----------
    spec : ExplorerSpec

    Examples
    --------
    >>> from gdlab.explorers.demos import build_spec
    >>> server = FrameServer(build_spec("first_slider"))
    >>> request = {"type": "text", "settings": {"x": 2}, "name": "x", "text": "1/2"}
    >>> server.handle_request(request)["controls"]
    {'x': {'value': 0.5, 'text': '0.5', 'index': 70}}
    """

    def __init__(self, spec: ExplorerSpec) -> None:
        self._spec = spec
        self._latest: tuple[Settings, Scene] | None = None
        self._failure_count = 0

    def build_config(self) -> Message:
        """Return the constant data that `attachView` in view.js takes."""
        spec = self._spec
        return {
            "sliders": {
                name: {
                    "label": control.label,
                    "isHidden": control.is_hidden,
                    "stops": list(control.stops),
                    "texts": [format_value(control, stop) for stop in control.stops],
                }
                for name, control in spec.numeric_controls.items()
            },
            "onDemand": list(spec.on_demand),
            "callsUserCode": spec.calls_user_code,
            "handles": [{"label": handle.label, "names": handle.control_names} for handle in spec.handles],
            "tiles": list_tile_styles(spec.picture),
        }

    def build_state(self, settings: Settings) -> Message:
        """Return the `controls` and the `frames` that display `settings`, as `show` in view.js takes them."""
        frame = self._build_frame(settings, self.get_scene(settings))
        return {"controls": self.describe_controls(settings), "frames": [frame]}

    def describe_controls(self, settings: Mapping[str, float]) -> dict[str, ControlState]:
        """Return the displayed state of each control in `settings`."""
        sliders = self._spec.numeric_controls
        return {
            name: ControlState(
                value=value,
                text=format_value(sliders[name], value) if name in sliders else "",
                index=sliders[name].find_nearest_index(value) if name in sliders else int(value),
            )
            for name, value in settings.items()
        }

    def get_scene(self, settings: Settings) -> Scene:
        """Return the scene at `settings`. The latest is kept, since user code may not repeat its result."""
        if self._latest is None or self._latest[0] != settings:
            self._latest = (settings, self._spec.draw(**settings))
        return self._latest[1]

    def handle_request(self, request: Message) -> Message:
        """Return the changed `controls` and some `frames`, or an `error` that explains invalid input."""
        try:
            settings = self._spec.validate_settings(request["settings"])
            changes = self._compute_changes(request)
        except ValueError as error:
            return {"error": str(error)}
        if request["type"] == RequestType.PREFETCH:
            return {"frames": self._draw_batch(settings, request["stops"], request["latencyMs"])}
        frame = self._draw_frame(settings | changes, keep_scene=True)
        return {"controls": self.describe_controls(changes), "frames": [frame]}

    def _compute_changes(self, request: Message) -> Settings:
        spec = self._spec
        match RequestType(request["type"]):
            case RequestType.STEP:
                low, high = spec.sliders["steps"].bounds
                return spec.validate_settings({"steps": min(max(request["steps"], low), high)})
            case RequestType.PRESET:
                label = request["label"]
                return spec.default_settings if label is None else spec.get_preset_settings(label)
            case RequestType.TEXT:
                return {request["name"]: parse_value(spec.sliders[request["name"]], request["text"])}
            case RequestType.DRAG:
                pixel = (request["x"] * WIDTH, request["y"] * HEIGHT)
                return spec.handles[request["handle"]].find_nearest_settings(spec.numeric_controls, pixel)
            case RequestType.DRAW | RequestType.PREFETCH:
                return {}

    def _draw_batch(self, settings: Settings, stops: list[tuple[str, int]], latency_ms: float) -> list[Frame]:
        """Draw `settings` with each of `stops` in turn, until the batch's time is up."""
        duration_ms = min(max(_BATCH_LATENCY_FRACTION * latency_ms, _MIN_BATCH_MS), _MAX_BATCH_MS)
        controls, deadline = self._spec.numeric_controls, time.monotonic() + duration_ms / 1000
        frames = []
        for name, index in stops:
            if frame := self._draw_ahead(settings | {name: controls[name].stops[index]}):
                frames.append(frame)
            if not frame or time.monotonic() > deadline:
                break
        return frames

    def _draw_ahead(self, settings: Settings) -> Frame | None:
        """Return None if a learner's function is too slow to call for settings that nobody has chosen."""
        draw = partial(self._draw_frame, settings, keep_scene=False)
        if not self._spec.calls_user_code:
            return draw()
        if self._failure_count >= _MAX_FAILURE_COUNT:
            return None
        frame: Frame | None = attempt(draw, seconds=_USER_CODE_TIMEOUT_SECONDS).value
        self._failure_count += frame is None
        return frame

    def _draw_frame(self, settings: Settings, keep_scene: bool) -> Frame:
        """A failure becomes the caption, since the page would otherwise wait for this frame indefinitely."""
        try:
            scene = self.get_scene(settings) if keep_scene else self._spec.draw(**settings)
            return self._build_frame(settings, scene)
        except (Exception, KeyboardInterrupt) as error:
            scene = Scene([], f"This picture could not be drawn ({type(error).__name__}: {error}).")
            return Frame(settings=settings, html=render_overlay_html(scene), handles=[])

    def _build_frame(self, settings: Settings, scene: Scene) -> Frame:
        handles = [format_position_style(*handle.compute_pixel(settings)) for handle in self._spec.handles]
        return Frame(settings=settings, html=render_overlay_html(scene), handles=handles)
