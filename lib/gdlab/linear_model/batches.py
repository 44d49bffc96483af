"""Batches of the design matrix, scaled as they are read so that no scaled copy of X is held."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from gdlab.linear_model.columns import Columns
from gdlab.linear_model.scaling import Scaling
from gdlab.typing import Array

# Rows are gathered a chunk of batches at a time: quicker than by batch, and smaller than by epoch.
_CHUNK_VALUES = 2**15

# Rows of the design matrix, and their targets.
type Batch = tuple[Array, Array]


class BatchReader:
    """Reads the rows of X and y in any order. X is copied only if it is not stored row by row."""

    def __init__(self, X: Columns, y: Columns, scaling: Scaling) -> None:
        self.row_count, self._scaling = X.row_count, scaling
        self._features, self._target = X.to_row_major(), y.to_row_major()[:, 0]
        self._max_chunk_rows = max(1, _CHUNK_VALUES // X.column_count)

    def compute_max_squared_norm(self) -> float:
        """Return the largest squared length of a row of the design matrix."""
        starts = range(self._max_chunk_rows, self.row_count, self._max_chunk_rows)
        chunks = map(self._scaling.build_design_matrix, np.split(self._features, starts))
        return max(float(np.einsum("ij,ij->i", chunk, chunk).max()) for chunk in chunks)

    def iterate_batches(self, size: int, shuffle: bool, seed: int, weight: float) -> Iterator[Batch]:
        """Yield batches of `size` rows without end, scaled so that Xᵀ(Xθ − y) is `weight` times their gradient."""

        def split_chunk(rows: np.ndarray) -> Iterator[Batch]:
            factor = np.sqrt(weight / rows.shape[1])
            X = self._scaling.build_design_matrix(self._features.take(rows.ravel(), axis=0), factor)
            return zip(X.reshape(*rows.shape, -1), factor * self._target.take(rows), strict=True)

        return chain.from_iterable(map(split_chunk, self._iterate_indices(size, shuffle, seed)))

    def _iterate_indices(self, size: int, shuffle: bool, seed: int) -> Iterator[np.ndarray]:
        """Yield row indices shaped (batches, rows). An epoch's short last batch is a chunk of its own."""
        random, batch_count = np.random.default_rng(seed), self.row_count // size
        chunk_batches = max(1, self._max_chunk_rows // size)
        while True:
            order = random.permutation(self.row_count) if shuffle else np.arange(self.row_count)
            full_batches = order[: batch_count * size].reshape(batch_count, size)
            for first in range(0, batch_count, chunk_batches):
                yield full_batches[first : first + chunk_batches]
            if self.row_count % size:
                yield order[None, batch_count * size :]
