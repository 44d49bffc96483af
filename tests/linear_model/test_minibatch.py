import re
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import gdlab
from tests.linear_model.oracles import build_design_matrix, generate_problem

X, Y = generate_problem(0, rows=50)


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize(("has_decay", "beta"), [(False, 0), (True, 0), (False, 0.5)])
@pytest.mark.parametrize(("row_count", "size"), [(50, 8), (50, 10), (30_001, 64), (30_001, 20_000)])
def test_fit_minibatch_matches_a_plain_loop(shuffle, has_decay, beta, row_count, size):
    features, y = generate_problem(0, rows=row_count)
    A, theta, velocity, step = build_design_matrix(features, "standard", True), np.zeros(4), 0, 0
    random = np.random.default_rng(7)
    for _ in range(3):
        order = random.permutation(row_count) if shuffle else np.arange(row_count)
        for i in range(0, row_count, size):
            rows, targets = A[order[i : i + size]], y[order[i : i + size]]
            velocity = beta * velocity + rows.T @ (rows @ theta - targets) / len(rows)
            theta = theta - 0.1 / (1 + has_decay * step / 5) * velocity
            step += 1
    schedule, rule = gdlab.InverseDecay(5) if has_decay else None, gdlab.Momentum(beta) if beta else None
    model = gdlab.fit_minibatch(
        features, y, 0.1, size, 3, shuffle=shuffle, seed=7, schedule=schedule, rule=rule
    )
    assert (model.steps, *model.theta) == approx((step, *theta), rel=1e-9)
    assert model.loss == approx(np.mean((model.predict(features) - y) ** 2) / 2)


@pytest.mark.parametrize("dtype", [np.float32, np.int16, np.uint8, bool])
@pytest.mark.parametrize("convert", [np.array, np.asfortranarray, pd.DataFrame])
def test_fit_minibatch_takes_the_same_steps_for_any_dtype_and_layout(dtype, convert):
    random = np.random.default_rng(0)
    features, y = random.integers(0, 4, (100, 3)).astype(dtype), random.integers(0, 200, 100).astype(dtype)
    y[:10] = 0
    expected = gdlab.fit_minibatch(features.astype(float), y.astype(float), batch_size=7).run.path
    assert gdlab.fit_minibatch(convert(features), y, batch_size=7).run.path == approx(expected, rel=1e-10)


@pytest.mark.parametrize("seed", range(10))
def test_a_noise_floor_is_neither_converged_nor_diverged(seed):
    assert gdlab.fit_minibatch(X, Y, 0.1, 2, 40, seed=seed).status == "oscillating"


def test_fit_minibatch_reports_each_status():
    assert gdlab.fit_minibatch(X, Y, 1e-4, 5, 10).status == "unfinished"
    assert gdlab.fit_minibatch(X, Y, 0.5, 50, 200).status == "converged"
    assert gdlab.fit_minibatch(X, X.sum(axis=1) + 1, 0.1, 5, 100).status == "converged"
    assert gdlab.fit_minibatch(X, Y, 5, 5, 50).status == "diverged"
    assert gdlab.fit_minibatch(X, Y, 3, 5, 1).status == "diverged"
    assert gdlab.fit_minibatch(np.c_[X, X], Y).status == "undetermined"
    with pytest.raises(ValueError, match="batch_size"):
        gdlab.fit_minibatch(X, Y, batch_size=0)


@pytest.mark.parametrize("seed", range(6))
def test_heavy_tailed_features_fit_by_default_and_a_bad_rate_is_diverged(seed):
    random = np.random.default_rng(seed)
    features = random.lognormal(0, 2, (20_000, 3))
    y = features @ [1, -2, 0.5] + random.normal(0, 20, 20_000)
    model = gdlab.fit_minibatch(features, y)
    assert model.status != "diverged" and model.r2 == approx(gdlab.fit(features, y).r2, abs=0.01)
    for alpha in (0.01, 0.03):
        model = gdlab.fit_minibatch(features, y, alpha)
        assert model.r2 > -1 or model.status == "diverged"


@pytest.mark.parametrize("alpha", [1.9, 3])
@pytest.mark.parametrize("epochs", [1, 5])
def test_noise_far_above_the_start_is_diverged(alpha, epochs):
    ads = gdlab.datasets.load("advertising")
    run = gdlab.fit_minibatch(ads.TV, ads.Sales, alpha, 5, epochs).run
    assert run.status == run.until(3).status == "diverged"


@pytest.mark.parametrize(("convert", "max_copies"), [(np.array, 0.3), (pd.DataFrame, 1.3)])
def test_a_run_copies_only_features_that_are_stored_by_column(convert, max_copies):
    matrix, y = generate_problem(0, 50_000, 40)
    features = convert(matrix)
    tracemalloc.start()
    gdlab.fit_minibatch(features, y, batch_size=256, epochs=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.reset_peak()
    with pytest.raises(ValueError, match="past the limit"):
        gdlab.fit_minibatch(features, y, batch_size=1, epochs=1000)
    refused_peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < max_copies * matrix.nbytes and refused_peak < 0.3 * matrix.nbytes


@pytest.mark.parametrize("shuffle", [True, False])
@pytest.mark.parametrize(("size", "alpha"), [(5, 0.1), (1, 0.3), (5, 1.5), (50, 1.5), (50, 2), (1, 1)])
def test_diverged_does_not_flicker_between_neighbouring_steps(size, alpha, shuffle):
    ads = gdlab.datasets.load("advertising").sort_values("Sales")
    run = gdlab.fit_minibatch(ads.TV, ads.Sales, alpha, size, size, shuffle=shuffle).run
    diverged = "".join("D" if run.until(steps).status == "diverged" else "." for steps in range(run.steps))
    assert not re.search(r"\.D{1,5}\.", diverged) and ("D" in diverged) == (run.values.max() > run.values[0])
