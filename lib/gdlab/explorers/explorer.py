"""The widget that displays an `ExplorerSpec` in a notebook."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path
from typing import Self

from gdlab.explorers import markup
from gdlab.explorers.controls import CheckboxControl, Control
from gdlab.explorers.export import FileType, save_picture
from gdlab.explorers.frames import FrameServer, Message
from gdlab.explorers.handles import DragHandle
from gdlab.explorers.lifetime import CellWidget
from gdlab.explorers.private_api import HTML, HBox
from gdlab.explorers.slider_widget import StopSlider
from gdlab.explorers.spec import ExplorerSpec, Presets, Settings
from gdlab.explorers.toolbar import build_row
from gdlab.explorers.view_widget import ViewWidget
from gdlab.figures import PICTURE_METADATA_KEY, PICTURE_PREFIX, WIDGET_VIEW
from gdlab.figures.backends.matplotlib import rendering
from gdlab.figures.marks import Scene
from gdlab.figures.picture import Picture
lazy from gdlab.figures.backends.matplotlib.rendering import MimeBundle

_CSS = Path(__file__).with_name("explorer.css").read_text(encoding="utf-8")
_MAX_FULL_WIDTH_SLIDERS = 3
_SAVE_TOOLTIPS = {
    FileType.PNG: "Save this picture as PNG",
    FileType.SVG: "Save this picture as SVG",
    FileType.GIF: "Save the run as a GIF",
}
_SAVE_BUTTONS_HTML = "".join(
    markup.render_button_html(file_type.name, "save", file_type, tooltip)
    for file_type, tooltip in _SAVE_TOOLTIPS.items()
)
_SAVE_HTML = (
    f'<div class="gd-buttons gd-push"><span class="gd-heading">Save:</span>{_SAVE_BUTTONS_HTML}</div>'
)

# The data and the metadata of a Jupyter output, which are arbitrary JSON.


def build_mimebundle(widget: CellWidget, explorer: Explorer | None) -> MimeBundle:
    """Return the output for `widget`, with `explorer`'s still image for readers who have no kernel."""
    widget.register_with_cell()
    data, metadata = (
        rendering.render_mimebundle(explorer.picture, explorer.scene)
        if explorer
        else ({"text/plain": f"{PICTURE_PREFIX}run this cell to see it."}, {PICTURE_METADATA_KEY: {}})
    )
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {**data, WIDGET_VIEW: view}, metadata


def render_header_html(question: str, extra_css: str = "") -> str:
    """Return the style sheet, and the title that the presenter view shows."""
    return f'<style>{_CSS}{extra_css}</style><h1 class="gd-question">{escape(question)}</h1>'


class Explorer(CellWidget):
    """A picture with controls, presets, a player and save buttons.

    Parameters
    ----------
    name : str
        An identifier, and the stem of saved files.
    question : str
        The title in the presenter view.
    picture : Picture
        The fixed backdrop.
    draw : callable
        A pure function from one keyword for each control to a `Scene`.
    controls : mapping of str to SliderControl or CheckboxControl
        The controls by name. A slider named "steps" gets the play buttons.
    presets : dict
        For each button label, the settings that differ from the defaults.
    handles : sequence of DragHandle, optional
        The points that can be dragged.
    on_demand : sequence of str, optional
        The controls whose frames are never drawn ahead. By default all, since `draw` may be slow.
        Pass `()` if it is pure and takes a few milliseconds.
    calls_user_code : bool, default False
        Whether `draw` calls a learner's function. Frames are then drawn ahead with no output and a short timeout.

    Attributes
    ----------
    spec : ExplorerSpec
        The parameters, as plain data.
    sliders : dict of str to ipywidgets.IntSlider
        Each slider, over the indices of its control's stops.

    Examples
    --------
    >>> import gdlab
    >>> gdlab.explore.parabola().preset("small steps").set(steps=5).settings
    {'alpha': 0.1, 'steps': 5, 'start': 2.0}
    """

    def __init__(
        self,
        name: str,
        question: str,
        picture: Picture,
        draw: Callable[..., Scene],
        controls: Mapping[str, Control],
        presets: Presets,
        *,
        handles: Sequence[DragHandle] = (),
        on_demand: Sequence[str] | None = None,
        calls_user_code: bool = False,
    ) -> None:
        self.spec = spec = ExplorerSpec(
            name=name,
            question=question,
            picture=picture,
            draw=draw,
            controls=controls,
            presets=presets,
            handles=tuple(handles),
            on_demand=tuple(controls if on_demand is None else on_demand),
            calls_user_code=calls_user_code,
        )
        self.name = name
        self._server, self._settings = FrameServer(spec), spec.default_settings
        state = self._server.build_state(self._settings)
        self.sliders = {
            control_name: StopSlider(control, partial(self._assign_setting, control_name))
            for control_name, control in spec.sliders.items()
        }
        self._header = HTML()
        self.question = question
        self.view = ViewWidget(
            markup.render_stage_html(spec, rendering.render_backdrop_html(picture)),
            self._server.build_config(),
            {control_name: slider.model_id for control_name, slider in self.sliders.items()},
        )
        self.view.channel.state = {"revision": 0, **state}
        self.view.channel.on_msg(self._handle_message)
        children = [
            self._header,
            self._build_control_row(),
            HTML(markup.ERROR_HTML + markup.render_presets_html(spec)),
            self.view,
            HTML(markup.render_toolbar_html(spec, _SAVE_HTML) + markup.STATUS_HTML),
        ]
        super().__init__(children)
        self.view.root_id = self.model_id
        self.add_class("gd-explorer")

    @classmethod
    def from_spec(cls, spec: ExplorerSpec) -> Self:
        """Build the widget for a spec.

        Parameters
        ----------
        spec : ExplorerSpec

        Returns
        -------
        Explorer

        Examples
        --------
        >>> from gdlab.explorers.demos import build_spec
        >>> Explorer.from_spec(build_spec("parabola"))
        <explorer parabola>
        """
        return cls(
            spec.name,
            spec.question,
            spec.picture,
            spec.draw,
            spec.controls,
            spec.presets,
            handles=spec.handles,
            on_demand=spec.on_demand,
            calls_user_code=spec.calls_user_code,
        )

    @property
    def question(self) -> str:
        """The title in the presenter view. Assign to it to change the title."""
        return self.spec.question

    @question.setter
    def question(self, text: str) -> None:
        self.spec = replace(self.spec, question=text)
        self._header.value = render_header_html(text, "".join(slider.css for slider in self.sliders.values()))

    @property
    def picture(self) -> Picture:
        """The fixed backdrop."""
        return self.spec.picture

    @property
    def presets(self) -> Presets:
        """For each preset's label, the settings that differ from the defaults."""
        return self.spec.presets

    @property
    def settings(self) -> Settings:
        """The current value of each control, by name."""
        return dict(self._settings)

    @property
    def scene(self) -> Scene:
        """The marks and the caption at the current settings."""
        return self._server.get_scene(self._settings)

    @property
    def caption(self) -> str:
        """The sentence under the picture."""
        return self.scene.caption

    def set(self, **settings: float) -> Self:
        """Change several controls at once, and draw one picture.

        Parameters
        ----------
        **settings
            New values, by the names in `settings`. If any is invalid, nothing changes.

        Returns
        -------
        Explorer
            This explorer, so that calls can be chained.

        Examples
        --------
        >>> import gdlab
        >>> gdlab.explore.first_slider().set(x=1).caption
        'At x = 1 the slope is 2, so downhill is to the left.'
        """
        new_settings, channel = self._settings | self.spec.validate_settings(settings), self.view.channel
        channel.state = {"revision": channel.state["revision"] + 1, **self._server.build_state(new_settings)}
        self._settings = new_settings
        for name, slider in self.sliders.items():
            slider.show_value(new_settings[name])
        return self

    def preset(self, label: str) -> Self:
        """Show a preset. Controls that it does not name return to their defaults.

        Parameters
        ----------
        label : str
            The text on the preset's button.

        Returns
        -------
        Explorer
            This explorer, so that calls can be chained.

        Examples
        --------
        >>> import gdlab
        >>> gdlab.explore.first_slider().preset("left side").settings
        {'x': -2.0}
        """
        return self.set(**self.spec.get_preset_settings(label))

    def reset(self) -> Self:
        """Return every control to its default.

        Returns
        -------
        Explorer
            This explorer, so that calls can be chained.

        Examples
        --------
        >>> import gdlab
        >>> gdlab.explore.first_slider().set(x=1).reset().settings
        {'x': 2.0}
        """
        return self.set(**self.spec.default_settings)

    def save(self, path: str | Path) -> Path:
        """Save the picture, or an animation of the run up to the current step.

        Parameters
        ----------
        path : str or Path
            A name that ends in .png, .svg or .gif.

        Returns
        -------
        Path
            The file written. If `path` exists, it is kept and the new name ends in -2, -3 and so on.

        Examples
        --------
        >>> import tempfile, gdlab
        >>> with tempfile.TemporaryDirectory() as directory:
        ...     gdlab.explore.parabola().save(f"{directory}/hops.svg").name
        'hops.svg'
        """
        return save_picture(self.spec, self._settings, self.scene, path)

    def release(self) -> None:
        """Drop the spec, which holds the user's data, and the rendered pictures."""
        self.view.channel.on_msg(self._handle_message, remove=True)
        del self.spec, self.sliders, self.view, self._server, self._header

    def _build_control_row(self) -> HBox:
        children = []
        for name, control in self.spec.controls.items():
            if isinstance(control, CheckboxControl):
                children.append(HTML(markup.render_checkbox_html(name, control)))
            elif name in self.sliders:
                box = HTML(markup.render_box_html(name, control))
                children.append(HBox([self.sliders[name], box], css_class="gd-dial"))
        row = build_row(*children)
        return row.add_class("gd-many") if len(self.sliders) > _MAX_FULL_WIDTH_SLIDERS else row

    def _assign_setting(self, name: str, value: float) -> None:
        self.set(**{name: value})

    def _handle_message(self, _: object, message: Message, __: object) -> None:
        """Answer a request from view.js, or adopt the settings that it displays."""
        channel = self.view.channel
        if request := message.get("request"):
            handle = self._handle_save if request["type"] == "save" else self._server.handle_request
            reply = {"error": "Python could not finish that. Try it again."}
            try:
                reply = handle(request)
            finally:
                channel.send({"id": message["id"], "reply": reply})
        # An older revision crossed a call of `set`, whose settings the page is about to display.
        elif message["revision"] == channel.state["revision"]:
            self._settings = self.spec.validate_settings(message["settings"])
            # Mutation sends no message. Only a page that connects later needs this state.
            channel.state.update(controls=self._server.describe_controls(self._settings), frames=[])

    def _handle_save(self, request: Message) -> Message:
        settings = self.spec.validate_settings(request["settings"])
        file_name = f"{self.name}.{FileType(request['fileType'])}"
        try:
            path = save_picture(self.spec, settings, self._server.get_scene(settings), file_name).resolve()
        except OSError as error:
            return {"status": f"Could not save in this folder: {error.strerror}."}
        except ValueError as error:
            return {"status": str(error)}
        return {"status": f"Saved {path.name} in the folder {path.parent.name}."}

    def __repr__(self) -> str:
        return f"<explorer {self.name}>"

    def _repr_mimebundle_(self, **_: object) -> MimeBundle | None:
        return build_mimebundle(self, self) if self.comm else None
