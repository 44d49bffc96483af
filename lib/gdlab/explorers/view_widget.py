"""The anywidget that runs view.js in a notebook."""

from pathlib import Path

import anywidget
import ipywidgets as widgets
import traitlets

from gdlab.explorers.frames import Message


def _read_scripts(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class Channel(widgets.Widget):
    """Carries the `state` to display, the page's requests, and their replies.

    It is separate from the anywidget, which discards all messages if its module takes over 2 s to load.
    """

    state = traitlets.Dict().tag(sync=True)


class ViewWidget(anywidget.AnyWidget):
    """The picture of an explorer. With no `config`, it only adapts the enclosing `.gd-explorer` to the page.

    Parameters
    ----------
    stage_html : str
        From `markup.render_stage_html`.
    config : dict, optional
        From `FrameServer.build_config`.
    slider_ids : dict, optional
        The model ID of each slider by its control's name, in display order.

    Attributes
    ----------
    root_id : str
        The model ID of the enclosing `.gd-explorer`, which assigns it. The page frees that tree when it closes.
    """

    _esm = _read_scripts("loader.js")
    module_source = traitlets.Unicode(_read_scripts("view.js", "notebook.js", "widget.js")).tag(sync=True)
    stage_html = traitlets.Unicode().tag(sync=True)
    config = traitlets.Dict(None, allow_none=True).tag(sync=True)
    slider_ids = traitlets.Dict().tag(sync=True)
    channel_id = traitlets.Unicode().tag(sync=True)
    root_id = traitlets.Unicode().tag(sync=True)

    def __init__(
        self, stage_html: str = "", config: Message | None = None, slider_ids: dict[str, str] | None = None
    ) -> None:
        self.channel = Channel()
        super().__init__(
            stage_html=stage_html,
            config=config,
            slider_ids=slider_ids or {},
            channel_id=self.channel.model_id,
        )
        self.add_class("gd-stage" if config else "gd-hidden")
