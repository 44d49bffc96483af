"""The change of coordinates z = (x − centre)/unit, and what it does to the coefficients."""

from dataclasses import dataclass

import numpy as np

from gdlab.linear_model.columns import Columns
from gdlab.linear_model.moments import Moments
from gdlab.typing import Array, Code
from gdlab.validation import validate_choice

_CHUNK_VALUES = 2**16


class Scale(Code):
    """How the columns are transformed before descent. None leaves them as they are."""

    STANDARD = "standard"
    CENTER = "center"
    MINMAX = "minmax"


@dataclass(frozen=True, kw_only=True)
class Scaling:
    """Each column's centre and unit."""

    centre: Array
    unit: Array
    intercept: bool

    @classmethod
    def from_moments(cls, moments: Moments, scale: str | None, intercept: bool) -> Scaling:
        """Return the scaling called `scale` for these columns."""
        validate_choice("scale", scale, (*Scale, None))
        centre, unit = moments.mean, np.ones(moments.X.column_count)
        if scale == Scale.STANDARD:
            unit = moments.std
        elif scale == Scale.MINMAX:
            centre, maximum = moments.extremes
            unit = maximum - centre
        if scale is None or not intercept:
            # A shift needs an intercept to absorb it.
            centre = np.zeros(len(unit))
        rescales = scale in (Scale.STANDARD, Scale.MINMAX)
        constant_unit = np.where(moments.rms > 0, moments.rms, 1) if rescales else 1
        return cls(centre=centre, unit=np.where(moments.std > 0, unit, constant_unit), intercept=intercept)

    def to_raw(self, theta: Array) -> Array:
        """Convert coefficients, along the last axis, to the data's own units."""
        if not self.intercept:
            return theta / self.unit
        raw = theta.copy()
        raw[..., 1:] /= self.unit
        raw[..., 0] -= raw[..., 1:] @ self.centre
        return raw

    def from_raw(self, raw: Array) -> Array:
        """The inverse of `to_raw`."""
        if not self.intercept:
            return raw * self.unit
        theta = raw.copy()
        theta[..., 0] += raw[..., 1:] @ self.centre
        theta[..., 1:] *= self.unit
        return theta

    def build_design_matrix(self, X: Array, factor: float = 1.0) -> Array:
        """Return `factor` times the matrix that descent sees: a column of ones, then the scaled columns."""
        design = np.empty((len(X), X.shape[1] + self.intercept))
        self._fill_rows(design, X, factor)
        return design

    def fill_design_matrix(self, design: Array, X: Columns) -> None:
        """Write the same matrix into `design` a chunk at a time, so that X is not copied on the way."""
        chunk_rows = max(1, _CHUNK_VALUES // X.column_count)
        for first in range(0, X.row_count, chunk_rows):
            rows = slice(first, first + chunk_rows)
            self._fill_rows(design[rows], X.take(rows).T)

    def _fill_rows(self, design: Array, X: Array, factor: float = 1.0) -> None:
        scaled = X - self.centre
        scaled *= factor / self.unit
        design[:, : int(self.intercept)] = factor
        design[:, int(self.intercept) :] = scaled
