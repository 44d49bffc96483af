"""An explorer as plain data, which a widget or any other consumer can display."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gdlab.explorers.controls import Control, SliderControl
from gdlab.explorers.handles import DragHandle
from gdlab.figures.marks import Scene
from gdlab.figures.picture import Picture
from gdlab.validation import validate_choice, validate_option_names

# A value for each of some controls, by name. Ints and bools are floats to a type checker.
type Settings = dict[str, float]
type Presets = dict[str, Settings]


@dataclass(frozen=True, kw_only=True, eq=False)
class ExplorerSpec:
    """Everything that defines an explorer. It holds no current settings.

    Attributes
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
        The controls by name, in display order. A slider named "steps" can be played.
    presets : dict
        For each button label, the settings that differ from the defaults.
    handles : tuple of DragHandle
        The points that can be dragged.
    on_demand : tuple of str
        The controls whose frames are never drawn ahead or reused, for a `draw` that is slow or impure.
    calls_user_code : bool
        Whether `draw` calls a learner's function. Frames are then drawn ahead with no output and a short timeout.

    Examples
    --------
    >>> from gdlab.explorers.demos import build_spec
    >>> spec = build_spec("first_slider")
    >>> spec.draw(**spec.get_preset_settings("the bottom")).caption
    'At x = 0 the slope is 0, so this is the bottom.'
    """

    name: str
    question: str
    picture: Picture
    draw: Callable[..., Scene]
    controls: Mapping[str, Control]
    presets: Presets
    handles: tuple[DragHandle, ...] = ()
    on_demand: tuple[str, ...] = ()
    calls_user_code: bool = False

    @property
    def default_settings(self) -> Settings:
        """The initial value of every control."""
        return {name: control.default for name, control in self.controls.items()}

    @property
    def sliders(self) -> dict[str, SliderControl]:
        """The controls that are displayed as sliders, by name."""
        return {name: control for name, control in self.numeric_controls.items() if not control.is_hidden}

    @property
    def numeric_controls(self) -> dict[str, SliderControl]:
        """The sliders, with the hidden ones, by name."""
        return {
            name: control for name, control in self.controls.items() if isinstance(control, SliderControl)
        }

    def validate_settings(self, settings: Mapping[str, object]) -> Settings:
        """Return `settings` with each value as its control's type, or raise ValueError."""
        validate_option_names(self.name, settings.keys() - self.controls.keys(), ", ".join(self.controls))
        return {name: self.controls[name].validate_value(value) for name, value in settings.items()}

    def get_preset_settings(self, label: str) -> Settings:
        """Return the value of every control under the preset `label`."""
        validate_choice("preset", label, self.presets)
        return self.default_settings | self.validate_settings(self.presets[label])
