"""Lesson 09's form: a diagnosis, a race and a fit for the user's own table."""

from collections.abc import Callable, Iterable
from html import escape
from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pandas as pd
from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from gdlab.diagnostics.data import diagnose_solution
from gdlab.diagnostics.data_messages import LOSS_FORMULAS
from gdlab.explorers.demos.race import build_spec_from_solution
from gdlab.explorers.explorer import Explorer, MimeBundle, render_header_html
from gdlab.explorers.file_form import FileForm
from gdlab.explorers.form_columns import MAX_CATEGORIES, ColumnKind, classify_column, encode_features
from gdlab.explorers.lifetime import CellWidget
from gdlab.explorers.private_api import HTML, Box
from gdlab.explorers.toolbar import build_row
from gdlab.explorers.value_text import parse_number
from gdlab.explorers.view_widget import ViewWidget
from gdlab.figures import PICTURE_METADATA_KEY, WIDGET_VIEW
from gdlab.figures.backends.matplotlib.rendering import render_mimebundle
from gdlab.formatting import format_count, format_list
from gdlab.linear_model.fitting import fit_rates
from gdlab.linear_model.least_squares import LeastSquaresSolution
from gdlab.linear_model.quadratic import QuadraticLoss, solve_least_squares
from gdlab.linear_model.trajectory import SimultaneousTrajectory
from gdlab.tables.errors import TableError, quote

# For a bundled data set: the features, then the target.
_EXAMPLE_COLUMNS = {
    "auto_mpg": ["horsepower", "weight", "mpg"],
    "penguins": ["flipper_length_mm", "body_mass_g"],
}


def _render_text(text: str) -> str:
    # The classes keep MathJax off a column name such as "$ per $".
    return f'<div class="tex2jax_ignore mathjax_ignore" style="white-space: pre-wrap">{escape(text)}</div>'


def _format_names(names: Iterable[str]) -> str:
    return format_list([quote(name) for name in names], 20)


def _build_view(widget: widgets.Widget) -> dict[str, object]:
    return {WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}}


class YourData(CellWidget):
    """The widget that `your_data` returns. It takes the same parameter."""

    def __init__(self, path: str | Path | None) -> None:
        self.file = FileForm(lambda: self._run_stage(self._read_table), path)
        self.target = widgets.Dropdown(description="Predict")
        self.features = widgets.SelectMultiple(
            description="from", rows=5, tooltip="Ctrl-click or ⌘-click for several"
        )
        self.rate = widgets.Text("0.01", description="Your α", continuous_update=False)
        self.loss = widgets.Dropdown(
            options=[(f"{formula} ({name})", name) for name, formula in LOSS_FORMULAS.items()],
            description="Your loss",
        )
        self.summary, self.diagnosis, self.fit = (HTML(css_class="gd-report") for _ in range(3))
        self.race: Explorer | None = None
        self._race_box, self._snapshot_placeholder = widgets.VBox(), Box(css_class="gd-snapshot")
        self._snapshot_handle: DisplayHandle | None = None
        self._frame: pd.DataFrame | None = None
        self._solution: LeastSquaresSolution | None = None
        self._kinds: dict[str, ColumnKind] = {}
        self._target_name = ""
        self._selected: set[str] = set()  # the target stays in it, to be a feature if another is chosen
        self._is_target_guessed = self._is_running = False
        header = HTML(render_header_html("Why is my descent not working?"))
        choices = build_row(self.target, self.features, self.rate, self.loss).add_class("gd-form")
        results = [self.summary, self.diagnosis, self._race_box, self.fit, self._snapshot_placeholder]
        super().__init__([header, *self.file.widgets, choices, *results, view := ViewWidget()])
        view.root_id = self.model_id
        self.add_class("gd-explorer")

        self.target.observe(lambda _: self._run_stage(self._change_target), "value")
        self.features.observe(lambda _: self._run_stage(self._change_features), "value")
        for control in (self.rate, self.loss):
            control.observe(lambda _: self._run_stage(self._change_settings), "value")
        self._run_stage(self._read_table)

    def _run_stage(self, stage: Callable[[], None]) -> None:
        """Run `stage`, which calls the later ones. On failure, show the error in place of all results."""
        if self._is_running:
            return
        self._is_running = True
        try:
            stage()
        except ValueError as error:
            message = self.file.show_remedies(error) if isinstance(error, TableError) else str(error)
            self._solution = None
            self._replace_race(None)
            self.diagnosis.value = self.fit.value = ""
            self.summary.value = f'<div role="alert">{_render_text(f"⚠ {self.file.name}: {message}")}</div>'
        finally:
            self._is_running = False
        if self._snapshot_handle:
            data, metadata = self._render_snapshot(self._snapshot_placeholder)
            self._snapshot_handle.update(data, metadata=metadata, raw=True)

    def _read_table(self) -> None:
        self._frame, self.target.options, self.features.options = None, (), ()
        self.summary.value = "Reading…"
        frame = self.file.read_frame()
        kinds = {name: classify_column(name, values) for name, values in frame.items()}
        usable = [name for name, kind in kinds.items() if kind != ColumnKind.UNUSABLE]
        numeric = [name for name in frame.select_dtypes("number") if name in usable]
        if len(usable) < 2 or not numeric:
            problem = "A fit needs two columns of numbers, or one of numbers and one of a few categories."
            raise ValueError("\n".join([problem, *self._describe_table(frame, kinds)]))
        if kinds != self._kinds:
            self._select_default_columns(frame, kinds, usable, numeric)
        self._frame, self._kinds = frame, kinds
        self.target.options, self.target.value = numeric, self._target_name
        self._update_features()

    def _select_default_columns(
        self, frame: pd.DataFrame, kinds: dict[str, ColumnKind], usable: list[str], numeric: list[str]
    ) -> None:
        # A mostly empty column would remove most of the rows.
        names = [n for n in usable if kinds[n] != ColumnKind.IDENTIFIER and 2 * frame[n].count() > len(frame)]
        self._target_name = ([name for name in names if name in numeric] or numeric)[-1]
        self._selected = {*names, self._target_name} if set(names) - {self._target_name} else set(usable)
        self._is_target_guessed = not self.file.example.value
        if example_columns := _EXAMPLE_COLUMNS.get(self.file.example.value):
            self._target_name, self._selected = example_columns[-1], set(example_columns)

    def _change_target(self) -> None:
        self._target_name, self._is_target_guessed = self.target.value, False
        self._update_features()

    def _change_features(self) -> None:
        self._selected = {*self.features.value, *(self._selected & {self._target_name})}
        self._solve_fit()

    def _change_settings(self) -> None:
        if self._solution:
            self._show_results(self._solution)
        else:
            self._solve_fit()

    def _update_features(self) -> None:
        names = [
            n for n, kind in self._kinds.items() if kind != ColumnKind.UNUSABLE and n != self._target_name
        ]
        self.features.options = names
        self.features.value = tuple(name for name in names if name in self._selected)
        self._solve_fit()

    def _solve_fit(self) -> None:
        if self._frame is None:
            return
        if not self.features.value:
            raise ValueError("Choose at least one column to predict from.")
        rows = self._frame[[*self.features.value, self._target_name]].dropna()
        if rows.empty:
            raise ValueError("No row has a value in all the chosen columns. Choose fewer columns.")
        if infinite := [
            name for name, values in rows.select_dtypes("number").items() if np.isinf(values).any()
        ]:
            raise ValueError(
                f"Column {quote(infinite[0])} holds an infinite value. Correct or clear that cell."
            )
        features, baselines = encode_features(rows, self.features.value)
        self._solution = solve_least_squares(features, rows[self._target_name])
        used, dropped = (
            format_count(len(rows), "row"),
            format_count(len(self._frame) - len(rows), "incomplete row"),
        )
        lines = [f"{self.file.name}: using {used}, and left out {dropped}."]
        if self._is_target_guessed:
            lines.append(f"Predicting {quote(self._target_name)} is a guess. Change it under “Predict”.")
        if baselines:
            listing = format_list([f"{name}[{baseline}]" for name, baseline in baselines.items()], 20)
            lines.append(f"Categories became indicator columns, compared with {listing}.")
        lines += self._describe_unselected() + self._describe_table(self._frame, self._kinds)
        self.summary.value = _render_text("\n".join(lines))
        self._show_results(self._solution)

    def _describe_unselected(self) -> list[str]:
        unselected = [name for name in self.features.options if name not in self.features.value]
        identifiers = [name for name in unselected if self._kinds[name] == ColumnKind.IDENTIFIER]
        groups = {
            "Not selected: {}.": [name for name in unselected if name not in identifiers],
            "Not selected, as likely IDs: {}.": identifiers,
        }
        return [template.format(_format_names(names)) for template, names in groups.items() if names]

    def _describe_table(self, frame: pd.DataFrame, kinds: dict[str, ColumnKind]) -> list[str]:
        lines = []
        if unusable := [name for name, kind in kinds.items() if kind == ColumnKind.UNUSABLE]:
            names = _format_names(unusable)
            lines.append(
                f"Unused, being neither numbers nor 2 to {MAX_CATEGORIES} recurring values: {names}."
            )
        if settings := self.file.describe_options():
            lines.append(f"For this file you set {format_list(settings, 20)}.")
        return lines + frame.attrs.get("notes", [])

    def _show_results(self, solution: LeastSquaresSolution) -> None:
        alpha = parse_number("“Your α”", self.rate.value)
        if not 0 < alpha < np.inf:
            raise ValueError(f"“Your α” must be a positive number, such as 0.01, but it is {alpha:g}.")
        report = diagnose_solution(solution, alpha, self.loss.value)
        quadratic = QuadraticLoss(solution, loss=self.loss.value)
        trajectory = SimultaneousTrajectory(quadratic, np.zeros(len(quadratic.minimizer)))
        model = fit_rates(trajectory, np.array([trajectory.choose_alpha()]), None)[0]
        self.diagnosis.value = f"<b>The diagnosis</b>{report._repr_html_()}"
        self.fit.value = f"<b>The fit, in your own units</b>{model._repr_html_()}"
        self._replace_race(Explorer.from_spec(build_spec_from_solution(solution, self.loss.value)))

    def _replace_race(self, race: Explorer | None) -> None:
        previous, self.race = self.race, race
        self._race_box.children = [race] if race else []
        if previous:
            previous.close()

    def _render_snapshot(self, widget: widgets.Widget) -> MimeBundle:
        """Return the current results as a static output. A live page shows `widget` in its place."""
        data, metadata = (
            render_mimebundle(self.race.picture, self.race.scene)
            if self.race
            else ({"text/plain": f"{self.file.name} could not be fitted."}, {PICTURE_METADATA_KEY: {}})
        )
        sections = [self.summary.value, self.diagnosis.value, data.get("text/html", ""), self.fit.value]
        html = "".join(f'<div style="margin: 0.5em 0">{section}</div>' for section in sections)
        return data | {"text/html": html} | _build_view(widget), metadata

    def release(self) -> None:
        """Drop the user's table and everything computed from it."""
        self._frame = self._solution = self.race = self._snapshot_handle = None
        del self.file

    def __repr__(self) -> str:
        return "<explorer your_data>"

    def _repr_mimebundle_(self, **_: object) -> MimeBundle | None:
        if not self.comm:
            return None
        if not hasattr(get_ipython(), "kernel"):
            return self._render_snapshot(self)
        self.register_with_cell()
        # Updating an output rebuilds its widget and loses the focus, so the snapshot is a separate output.
        data, metadata = self._render_snapshot(self._snapshot_placeholder)
        self._snapshot_handle = self._snapshot_handle or DisplayHandle()
        self._snapshot_handle.display(data, metadata=metadata, raw=True)
        data = {"text/plain": "Run this cell to use the form."} | _build_view(self)
        return data, {PICTURE_METADATA_KEY: {}}


def your_data(path: str | Path | None = None) -> YourData:
    """Upload or name a table, choose its columns, and learn why descent fails on it.

    Parameters
    ----------
    path : str or Path, optional
        A file that `gdlab.read_table` reads. By default, the form opens on the Auto MPG cars.

    Returns
    -------
    YourData
        The form. A saved notebook keeps its latest diagnosis, picture and fit.

    Examples
    --------
    >>> your_data().target.value
    'mpg'
    """
    return YourData(path)
