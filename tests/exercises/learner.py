"""Answers as a beginner writes them, mostly with Python loops, and mutations that introduce each known mistake.

They share no code with the course's own wrong versions. `MUTATION_TABLES` holds one edit a line, as
`mistake | old text | new text`, under the name of its exercise.
"""

# An edit has to stay on one line.
# ruff: noqa: E501

import linecache
import math

import numpy as np
import pandas as pd

ANSWERS = """
def slope(x):
    return 3 * 2 * x - 2 + 0

def step(x, slope, alpha):
    x -= slope * alpha
    return x

def loop(gradient, x, alpha, steps):
    start, done = x, 0
    while done < steps:
        x -= alpha * gradient(x)
        done += 1
    return x

def stop_on_change(f, gradient, x, alpha, tol, max_steps):
    n = 0
    while n < max_steps:
        old, x, n = x, x - alpha * gradient(x), n + 1
        if abs(f(old) - f(x)) <= tol: return [x, n]
    return x, n

def multiplier(alpha):
    return (5 - alpha * 30) / 5

def parabola_limit(a):
    return 2 / (a + a)

def numerical_slope(f, x, h):
    left, right = x - h, x + h
    return (f(right) - f(left)) / (right - left)

def slope_residuals(w, x, y):
    return [w * a - b for a, b in zip(x, y)]

def slope_loss(w, x, y):
    m = len(x)
    return 1 / (2 * m) * sum((w * a - b) ** 2 for a, b in zip(x, y))

def slope_gradient(w, x, y):
    m = len(x)
    return 1 / m * sum((w * a - b) * a for a, b in zip(x, y))

def stop_on_gradient(gradient, w, alpha, tol, max_steps):
    for n in range(max_steps):
        if abs(gradient(w)) <= tol: return w, n
        w -= alpha * gradient(w)
    return w, max_steps

def residuals(theta, X, y):
    return np.array([np.dot(row, theta) for row in X]) - y

def loss(theta, X, y):
    m, total = len(y), 0
    r = np.array([np.dot(row, theta) for row in X]) - y
    for i in range(m):
        total += np.sum(r[i] ** 2)
    return 1 / (2 * m) * total

def gradient(theta, X, y):
    m, p = X.shape
    r = np.array([np.dot(row, theta) for row in X]) - y
    g = np.zeros(p)
    for i in range(m):
        for j in range(p):
            g[j] += np.sum(r[i] * X[i, j])
    return 1 / m * g

def descent(X, y, theta, alpha, steps):
    t = np.array(theta, dtype=float)
    total = 0
    for k in range(steps):
        g = gradient(t, X, y)
        t -= alpha * g
    return t

def validate(x, y):
    if x.shape != y.shape: raise ValueError("lengths")
    if x.size + y.size == 0: raise ValueError("empty")
    for value in [*x, *y]:
        if math.isnan(value) or math.isinf(value): raise ValueError("bad value")
    return True

def predict(theta, x):
    return [theta[0] + theta[1] * a for a in x]

def r_squared(y, predicted):
    middle = sum(y) / len(y)
    return 1 - sum((y - predicted) ** 2) / sum((y - middle) ** 2)

def sweep(final_loss, alphas):
    losses = [final_loss(alpha) for alpha in alphas]
    return alphas[np.nanargmin(losses)]

def normal_equation(X, y):
    return np.linalg.inv(X.T.dot(X)).dot(X.T.dot(y))

def stable_limit(X):
    H = X.T.dot(X) / X.shape[0]
    return 2 / np.linalg.eigvals(H).max()

def steps_to_shrink(alpha, curvature, fraction):
    distance, k = 1, 0
    while abs(distance) > fraction:
        distance, k = distance * (1 - alpha * curvature), k + 1
    return k

def standardize(X):
    table = X.astype(float)
    mean = np.mean(table, 0, keepdims=True)
    std = np.std(table, 0, keepdims=True, ddof=1)
    Z = (table - mean) / std
    return Z, mean, std

def to_raw_units(theta, mean, std):
    raw = np.array(theta, dtype=float)
    for j in range(len(mean)):
        raw[0] -= theta[j + 1] * mean[j] / std[j]
        raw[j + 1] = raw[j + 1] / std[j]
    return raw

def predict_new(theta, X_new, mean, std):
    return [theta[0] + sum(theta[1:] * ((row - mean) / std)) for row in X_new]

def correlation(a, b):
    u, v = a - np.mean(a), b - np.mean(b)
    return np.dot(u, v) / len(a) / (np.std(a) * np.std(b))

def polynomial_features(x, degree):
    return [[a**k for k in range(1, degree + 1)] for a in x]

def held_out_loss(X, y, n_train):
    theta = np.linalg.pinv(X[:n_train]) @ y[:n_train]
    misses = (y - X @ theta)[n_train:]
    return misses @ misses / len(misses) / 2

def complete_rows(X, y):
    keep = [i for i in range(len(y)) if not (any(np.isnan(X[i])) or np.isnan(y[i]))]
    return X[keep], y[keep]

def steepest_column(X):
    scores = [np.mean(column * column) for column in X.T]
    return scores.index(max(scores))

def limit_for_sse(X):
    return 1 / max(np.linalg.svd(X)[1]) ** 2

def momentum(gradient, x, alpha, beta, steps):
    v = 0
    for _ in range(steps):
        old, v = v, beta * v + gradient(x)
        x = x - alpha * v
    return x

def rmsprop(gradient, x, alpha, steps):
    s = 0
    for _ in range(steps):
        g = gradient(x)
        s = s + (g * g - s) * 0.01
        x = x - alpha * g / (s**0.5 + 1e-8)
    return x

def adam(gradient, x, alpha, steps):
    v, s, b1, b2 = 0, 0, 0.9, 0.999
    for k in range(steps):
        g = gradient(x)
        v, s = b1 * v + (1 - b1) * g, b2 * s + (1 - b2) * g * g
        top, bottom = v / (1 - b1 ** (k + 1)), s / (1 - b2 ** (k + 1))
        x = x - alpha * top / (bottom**0.5 + 1e-8)
    return x

def shuffle(X, y, rng):
    order = np.argsort(rng.random(len(y)))
    return X[order], y[order]

def epoch(X, y, theta, alpha, batch_size):
    i = 0
    while i < len(y):
        A, b = X[i : i + batch_size], y[i : i + batch_size]
        theta = theta - alpha * (A @ theta - b) @ A / len(b)
        i += batch_size
    return theta

def decayed_rate(alpha, k, half_after):
    return alpha * (1 + k / half_after) ** -1

def sigmoid(z):
    return [1 / (1 + math.exp(-a)) for a in z]

def log_loss(theta, X, y):
    m = len(y)
    return 1 / m * sum(-math.log(p) if t else -math.log(1 - p) for p, t in zip(sigmoid(X @ theta), y))

def square_root(a, alpha, steps):
    x = 1
    for _ in range(steps):
        x -= alpha * x * (x * x - a)
    return x

def limit_from_step(before, after, alpha):
    c = (before - after) / (alpha * before)
    return 2 / c

def braking(w, x, y):
    g = sum((w * a * a - b) * a**2 for a, b in zip(x, y)) / len(x)
    c = sum(a**4 for a in x) / len(x)
    return g, 2 / c

def counted_gradient(theta, X, y, counts):
    total = sum(n * (row @ theta - t) * row for row, t, n in zip(X, y, counts))
    return total / sum(counts)

def borrowed_rate(alpha, m):
    return alpha / (0.5 / m)

def limit_in_new_units(mean, mean_square, factor):
    a, b, d = 1, mean * factor, mean_square * factor * factor
    return 4 / (a + d + math.hypot(a - d, 2 * b))

def forecast(x, y, x_new):
    r = np.corrcoef(x, y)[0, 1]
    return r * (x_new - np.mean(x)) / np.std(x) * np.std(y) + np.mean(y)

def shared_slope(slope, factor):
    direction = np.array([1, factor])
    return list(slope * direction / (direction @ [1, factor]))

def limit_for_mse(features):
    X = np.insert(features, 0, 1, axis=1)
    return len(X) / np.linalg.norm(X, 2) ** 2

def coasting(v, alpha, beta):
    return sum(-alpha * v * beta**k for k in range(1, 500))

def training(X, y, alpha, batch_size, epochs):
    theta, k = 0 * X[0], 0
    for epoch in range(epochs):
        for rows in np.split(np.arange(len(y)), range(batch_size, len(y), batch_size)):
            theta -= 20 * alpha / (20 + k) * (X[rows] @ theta - y[rows]) @ X[rows] / len(rows)
            k += 1
    return theta

def penalized_gradient(theta, X, y, strength):
    g = (np.array(sigmoid(X @ theta)) - y) @ X / len(y)
    for j in range(1, len(theta)):
        g[j] += strength * theta[j] / len(X)
    return g

def logistic_gradient(theta, X, y):
    m = len(y)
    return 1 / m * sum((p - t) * row for p, t, row in zip(sigmoid(X @ theta), y, X))

def chain_gradient(a, b, x, y):
    h = math.tanh(a * x)
    miss = math.tanh(b * h) - y
    outer, inner = math.cosh(b * h) ** -2, math.cosh(a * x) ** -2
    return [miss * outer * b * inner * x, miss * outer * h]

def relu_gradient(theta, x, y):
    n, m, g = len(theta) // 3, len(x), np.zeros(len(theta))
    for point, target in zip(x, y):
        h = [max(0, theta[j] * point + theta[n + j]) for j in range(n)]
        r = sum(h[j] * theta[2 * n + j] for j in range(n)) + theta[-1] - target
        g[-1] += r
        for j in range(n):
            back = r * theta[2 * n + j] * (1 if h[j] else 0)
            g[[j, n + j, 2 * n + j]] += [back * point, back, r * h[j]]
    return 1 / m * g

def check_passes(sizes):
    weights = sum(a * b for a, b in zip(sizes, sizes[1:]))
    return (weights + sum(sizes[1:])) * 2

def curvature_along(gradient, theta, direction, eps):
    u = direction / math.hypot(*direction)
    ahead, behind = gradient(theta + u * eps), gradient(theta - u * eps)
    return sum(u * (ahead - behind)) / eps / 2

def edge_rate(sharpness, beta):
    return (2 + 2 * beta) / sharpness

def clip(g, max_length):
    length = math.hypot(*g)
    return g if length <= max_length else [entry / length * max_length for entry in g]

def line_fit(xs, ys, lr, epochs):
    w = b = 0
    for _ in range(epochs):
        misses = w * xs + b - ys
        w, b = np.array([w, b]) - 2 * lr * np.array([np.mean(misses * xs), np.mean(misses)])
    return w, b

def column_fit(X, y, eta, n_iter):
    W = np.zeros(X.shape[1])
    for _ in range(n_iter):
        W = W + eta / len(y) * X.T.dot(y - X.dot(W))
    return W

def history_limit(losses, alpha):
    first, second, third = losses[-3:]
    L = (((third - second) / (second - first)) ** 0.5 + 1) / alpha
    return 2 / L

def softmax_loss(scores, label):
    return np.logaddexp.reduce(scores) - scores[label]
"""

_AVERAGE = """
    sum-for-mean | 1 / m * | 1 *
    averaged-twice | 1 / m * | 1 / m / m *
    extra-half | 1 / m * | 0.5 / m *
    flipped-sign | 1 / m * | -1 / m *
    flipped-sign | 1 / m * | -1 *
"""
_GRADIENT_CONSTANT = f"""{_AVERAGE}
    sum-for-mean | 1 / m * | 2 *
    missing-half | 1 / m * | 2 / m *
    flipped-sign | 1 / m * | -2 / m *
    precedence | 1 / m * | 1 / 2 * m *
"""
_LOSS_CONSTANT = """
    sum-for-mean | (2 * m) | 2
    sum-for-mean | (2 * m) | 1
    averaged-twice | (2 * m) | (2 * m) / m
    extra-half | (2 * m) | (4 * m)
    flipped-sign | 1 / | -1 /
    missing-half | (2 * m) | m
    precedence | (2 * m) | 2 * m
    times-two | (2 * m) | m * 2
"""
_RESIDUALS = """
    flipped-sign | ]) - y | ]) + y
    target-left-out | ]) - y | ])
    intercept-left-out | row, theta | row[1:], theta[1:]
    broadcasting | ]) - y | ]) - y.reshape(-1, 1)
    integer-array | in X]) | in X], dtype=int)
"""
_ROWS = """
    row-skipped | in range(m) | in range(1, m)
    row-skipped | in range(m) | in range(m - 1)
    one-row-only | += | =+
"""
_GRADIENT = f"""{_GRADIENT_CONSTANT}{_ROWS}{_RESIDUALS}
    flipped-sign | r[i] * X | -r[i] * X
    wrong-count | 1 / m * | 1 / X.size *
    feature-left-out | r[i] * X[i, j] | r[i]
    intercept-left-out | in range(p) | in range(1, p)
    integer-array | np.zeros(p) | np.array([0] * p)
    no-axis | 1 / m * g | np.mean(X * r[:, None])
    wrong-axis | 1 / m * g | np.mean(X * r[:, None], axis=1)
    missing-transpose | 1 / m * g | X.dot(r) / m
    absolute-residuals | r[i] * X | abs(r[i]) * X
    squared-residuals | r[i] * X | r[i] ** 2 * X
"""

MUTATION_TABLES = {
    "slope": """
        value-for-slope | 3 * 2 * x - 2 + 0 | x * (3 * x - 2) + 5
        constant-kept | + 0 | + 5
        power-rule | 3 * 2 | 3
        term-left-out | - 2 + | +
        flipped-sign | - 2 | + 2""",
    "step": """
        flipped-sign | -= | +=
        rate-left-out | slope * alpha | slope
        equals-minus | -= | =-
        precedence | -= slope * alpha | -= alpha; x *= slope
        no-return | return x | print(x)
        other-convention | x, slope, alpha | alpha, x, slope
        wrong-arguments | x, slope, alpha | x, slope""",
    "loop": """
        flipped-sign | -= | +=
        rate-left-out | alpha * g | g
        step-too-few | = x, 0 | = x, 1
        step-too-many | < steps | <= steps
        one-step-only | done += 1 | return x
        gradient-once | gradient(x) | gradient(start)
        equals-minus | -= | =-
        unchanged | return x | return start""",
    "stop_on_change": """
        count-off-by-one | [x, n] | [x, n - 1]
        cap-ignored | n < max_steps | True
        missing-abs | abs( | (
        watches-position | f(old) - f(x) | old - x
        watches-value | f(old) - f(x) | f(x)
        strict-comparison | <= tol | < tol
        last-step-dropped | [x, n] | [old, n]""",
    "multiplier": """
        wrong-curvature | 30 | 15
        flipped-sign | 5 - | 5 +
        sign-dropped | (5 | abs(5""",
    "parabola_limit": """
        wrong-curvature | a + a | a
        limit-halved | 2 / | 1 /
        precedence | (a + a) | 2 * a""",
    "numerical_slope": """
        one-sided | x - h | x
        run-too-short | (right - left) | h
        precedence | (right - left) | 2 * h
        flipped-sign | (right - left) | (left - right)""",
    "slope_residuals": """
        flipped-sign | w * a - b | b - a * w
        target-left-out | a - b | a
        absolute-residuals | w * a - b | abs(b - a * w)""",
    "slope_loss": f"""{_LOSS_CONSTANT}
        squared-sum | ** 2 for a, b in zip(x, y)) | for a, b in zip(x, y)) ** 2
        not-squared | ** 2 | ** 1
        not-summed | sum((w * a - b) ** 2 for a, b in zip(x, y)) | np.square(y - w * x)""",
    "slope_gradient": f"""{_GRADIENT_CONSTANT}
        feature-left-out | b) * a | b)
        not-summed | sum((w * a - b) * a for a, b in zip(x, y)) | x * (x * w - y)""",
    "stop_on_gradient": """
        count-off-by-one | w, n | w, n + 1
        cap-ignored | range(max_steps) | range(10**6)
        missing-abs | abs( | (
        strict-comparison | <= tol | < tol
        tests-too-late | w, n | w - alpha * gradient(w), n + 1""",
    "residuals": f"""{_RESIDUALS}
        elementwise-product | np.dot(row, theta) for row in X]) - y | a * theta - b for a, b in zip(X, y)])""",
    "loss": f"""{_LOSS_CONSTANT}{_ROWS}{_RESIDUALS}
        wrong-count | 2 * m | 2 * len(theta)
        elementwise-product | np.dot(row, theta) for row in X]) - y | a * theta - b for a, b in zip(X, y)])
        broadcasting | 1 / (2 * m) * total | np.mean((X @ theta.reshape(-1, 1) - y) ** 2) / 2
        squared-sum | * total | * sum(r) ** 2
        not-squared | r[i] ** 2 | r[i] * 2
        absolute-residuals | r[i] ** 2 | abs(r[i])
        not-summed | * total | * r * r
        first-feature-only | np.dot(row, theta) | theta[0] + theta[1] * row[1]
        extra-root | * total | * math.sqrt(total)
        integer-array | 1 / (2 * m) * total | int(total / m / 2)
        changes-input | return | y -= 1; return""",
    "gradient": f"""{_GRADIENT}
        broadcasting | 1 / m * g | X.T.dot(X.dot(theta.reshape(p, 1)) - y) / m
        elementwise-product | 1 / m * g | np.dot(X.T, theta * X - y.reshape(m, 1)) / m
        not-summed | 1 / m * g | X.T * r / m
        first-feature-only | 1 / m * g | [(e := theta[0] + theta[1] * X[:, 1] - y).mean(), e @ X[:, 1] / m]""",
    "descent": """
        flipped-sign | -= | +=
        equals-minus | -= | =-
        rate-left-out | alpha * g | g
        step-too-few | range(steps) | range(1, steps)
        step-too-many | range(steps) | range(steps + 1)
        one-step-only | t -= alpha * g | return t - alpha * g
        gradient-once | gradient(t, | gradient(theta,
        unchanged | return t | return theta
        no-return | return t | pass
        changes-input | np.array(theta, dtype=float) | theta
        integer-array | dtype=float | dtype=int
        integer-array | t -= alpha * g | t = (t - alpha * g).astype(int)
        broadcasting | t -= alpha * g | t -= alpha * X.T @ (X @ t - y.reshape(-1, 1)) / len(y)
        broadcasting | t -= alpha * g | t = t - alpha * X.T @ (X @ t - y.reshape(-1, 1)) / len(y)
        elementwise-product | g = gradient(t, X, y)\\n        t -= | g = X.T @ (t * X - y[:, None]) / len(y)\\n        t = t -
        not-summed | t -= alpha * g | t = t - alpha * X.T * (X @ t - y) / len(y)
        one-at-a-time | t -= alpha * g | for j in range(len(t)): t[j] -= alpha * gradient(t, X, y)[j]
        one-at-a-time | t -= alpha * g | for j in range(len(t)): t[~j] -= alpha * gradient(t, X, y)[~j]
        one-at-a-time | t -= alpha * g | t[1:] -= alpha * g[1:]; t[0] -= alpha * gradient(t, X, y)[0]
        one-at-a-time | t -= alpha * g | for j in np.roll(range(len(t)), k + 2): t[j] -= alpha * gradient(t, X, y)[j]
        start-ignored | np.array(theta, dtype=float) | np.zeros(X.shape[1])
        row-by-row | t -= alpha * g | for a, b in zip(X, y): t -= alpha * (a @ t - b) * a
        gradient-not-reset | t -= alpha * g | total += g; t -= alpha * total
        returns-path | t -= alpha * g\\n    return t | t = t - alpha * g; total = [*(total or []), t]\\n    return total""",
    "validate": """
        lengths-unchecked | x.shape != y.shape | False
        empty-unchecked | == 0 | < 0
        infinity-unchecked | math.isinf(value) | False
        nan-unchecked | math.isnan(value) | value == np.nan
        one-array-unchecked | [*x, *y] | x
        returns-false | raise ValueError | return not
        no-return | return True | pass""",
    "predict": """
        intercept-left-out | theta[0] | 0
        intercept-misplaced | theta[0] + theta[1] | theta[1] + theta[0]""",
    "r_squared": """
        unexplained-share | 1 - sum | sum
        wrong-baseline | sum(y) | sum(predicted)
        squared-correlation | return | return pd.Series(y).corr(pd.Series(predicted)) ** 2 #
        not-centred | y - middle | y
        sum-for-mean | / sum((y | / np.mean((y""",
    "sweep": """
        nan-wins | nanargmin | argmin
        rate-skipped | losses = | alphas = alphas[1:]; losses =
        rate-skipped | for alpha in alphas | for alpha in alphas[:-1]
        returns-index | alphas[np.nanargmin(losses)] | np.nanargmin(losses)
        returns-score | return alphas | return losses""",
    "normal_equation": """
        missing-inverse | np.linalg.inv( | (
        elementwise-inverse | np.linalg.inv(X.T.dot(X)) | (X.T.dot(X) ** -1.0)
        one-side-averaged | X.T.dot(X) | X.T.dot(X) / len(y)""",
    "stable_limit": """
        limit-halved | 2 / | 1 /
        gentlest-curvature | max | min
        sum-for-mean | X.shape[0] | 1
        curvature-for-limit | 2 / | 1 *
        entry-for-eigenvalue | np.linalg.eigvals(H) | np.diag(H)""",
    "steps_to_shrink": """
        not-rounded-up | return k | return k - 1
        missing-abs | abs( | (
        strict-comparison | > fraction | >= fraction
        fraction-reversed | > fraction | > 1 - fraction""",
    "standardize": """
        wrong-axis | table, 0 | table, 1
        wrong-axis | table, 0, keepdims=True | table, axis=1
        no-axis | table, 0, keepdims=True | table
        no-axis | table, 0, keepdims=True | np.tile(table.reshape(-1, 1), X.shape[1]), 0
        variance-for-std | np.std | np.var
        precedence | (table - mean) | table - mean
        flipped-sign | table - mean | mean - table
        not-centred | table - mean | table
        not-scaled | / std | / 1
        unchanged | return Z | return X
        equals-minus | Z = (table - mean) / std | Z =- mean; Z /= std
        sum-for-mean | np.mean | np.sum
        integer-array | return Z | return Z.astype(int)
        integer-array | float | int
        times-std | / std | * std
        mean-std-swapped | mean) / std | std) / mean
        range-for-std | np.std(table, 0, keepdims=True, ddof=1) | table.max(0) - table.min(0)
        mixed-std | Z, mean, std | Z, mean, X.std(0)
        statistics-after-scaling | Z, mean, std | Z, Z.mean(0), Z.std(0, ddof=1)
        missing-results | Z, mean, std | Z
        swapped-results | Z, mean, std | Z, std, mean
        changes-input | return Z | X[:] = Z; return X""",
    "to_raw_units": """
        intercept-unconverted | raw[0] -= | unused =
        slopes-unconverted | raw[j + 1] / std[j] | raw[j + 1]
        intercept-wrong-slopes | mean[j] / std[j] | mean[j]
        mean-left-out | mean[j] | 1
        one-shift-only | raw[0] -= | raw[0] = theta[0] -
        mean-for-sum | mean[j] | mean[j] / len(mean)
        shifts-not-summed | return raw | return np.r_[theta[0] - raw[1:] * mean, raw[1:]]
        intercept-misplaced | return raw | return [*raw[1:], raw[0]]
        times-std | / std | * std
        mean-std-swapped | raw = | mean, std = std, mean; raw =
        variance-for-std | std[j] | std[j] ** 2
        flipped-sign | -= | +=
        equals-minus | -= | =-
        intercept-left-out | return raw | return raw[1:]
        unchanged | return raw | return list(theta)
        integer-array | return raw | return raw.astype(int)
        integer-array | float | int
        broadcasting | raw = np.array(theta, dtype=float) | s = theta[1:].reshape(-1, 1) / std; return np.append(theta[0] - np.sum(s * mean), s)
        changes-input | return raw | theta[:] = raw; return theta""",
    "predict_new": """
        new-statistics | mean) / std | X_new.mean(0)) / X_new.std(0)
        raw-inputs | (row - mean) / std | row
        intercept-left-out | theta[0] | 0
        precedence | (row - mean) | row - mean""",
    "correlation": """
        not-scaled | np.std(a) * np.std(b) | 1
        not-centred | np.dot(u, v) | np.dot(a, b)
        sum-for-mean | len(a) | 1
        variance-for-std | np.std | np.var
        mixed-std | len(a) | (len(a) - 1)""",
    "polynomial_features": """
        wrong-powers | 1, degree + 1 | degree
        transposed | return | return np.array([x**k for k in range(1, degree + 1)]) #
        powers-reversed | 1, degree + 1 | degree, 0, -1""",
    "held_out_loss": """
        fits-held-out-rows | [:n_train] | [:]
        judges-training-rows | [n_train:] | [:n_train]
        missing-half | / 2 | / 1
        wrong-count | len(misses) | len(y)""",
    "complete_rows": """
        one-array-unchecked | np.isnan(y[i]) | False
        all-for-any | any | all
        dropped-separately | X[keep], y[keep] | pd.DataFrame(X).dropna(), pd.Series(y).dropna()
        keeps-the-gaps | if not | if""",
    "steepest_column": """
        spread-for-size | np.mean(column * column) | np.std(column)
        mean-for-mean-square | column * column | column
        wrong-axis | X.T | X
        returns-score | scores.index( | (""",
    "limit_for_sse": """
        still-averaged | 1 / | len(X) /
        still-halved | 1 / | 2 /
        gentlest-curvature | max | min""",
    "momentum": """
        velocity-reset | old, v = | v = 0; old, v =
        flipped-sign | x - | x +
        damped-gradient | + gradient | + (1 - beta) * gradient
        stale-velocity | alpha * v | alpha * old
        step-too-few | range(steps) | range(1, steps)""",
    "rmsprop": """
        velocity-reset | g = gradient(x) | g = gradient(x); s = 0
        weights-swapped | 0.01 | 0.99
        missing-root | s**0.5 | s
        epsilon-misplaced | (s**0.5 + 1e-8) | s**0.5 + 1e-8
        epsilon-misplaced | (s**0.5 + 1e-8) | (s + 1e-8) ** 0.5
        shared-scale | g * g | g @ g""",
    "adam": """
        missing-bias-correction | top, bottom = | top, bottom = v, s #
        velocity-reset | g = gradient(x) | g = gradient(x); v = s = 0
        weights-swapped | 0.9, 0.999 | 0.999, 0.9
        missing-root | bottom**0.5 | bottom
        correction-miscounted | (k + 1) | 1
        epsilon-misplaced | (bottom**0.5 + 1e-8) | bottom**0.5 + 1e-8
        correction-stored | top, bottom = | top, bottom = v, s =""",
    "shuffle": """
        shuffled-separately | X[order], y[order] | rng.permutation(X), rng.permutation(y)
        shuffled-separately | y[order] | y
        drawn-with-replacement | np.argsort(rng.random(len(y))) | rng.choice(len(y), len(y))
        fixed-order | rng.random(len(y)) | -y
        fixed-order | rng.random | np.random.default_rng(0).random
        unchanged | rng.random(len(y)) | y
        unchanged | [order] | [:]
        changes-input | return | X[:], y[:] = X[order], y[order]; return""",
    "epoch": """
        last-batch-dropped | i < len(y) | i + batch_size <= len(y)
        batches-evened | i = 0 | i = len(y)\\n    for k in np.array_split(range(i), math.ceil(i / batch_size)): theta = theta - alpha * gradient(theta, X[k], y[k])
        one-batch-only | i += batch_size | break
        wrong-count | len(b) | batch_size
        sum-for-mean | len(b) | 1
        full-batch | i = 0 | i, batch_size = 0, 99""",
    "decayed_rate": """
        precedence | * (1 + k / half_after) ** -1 | / 1 + k / half_after
        exponential-decay | (1 + k / half_after) ** -1 | 0.5 ** (k / half_after)
        floor-division | k / | k //""",
    "square_root": """
        flipped-sign | -= | +=
        value-for-slope | x * (x * x - a) | x * x * (x * x / 4 - a / 2)
        power-rule | (x * x - a) | (x * x / 4 - a / 2)
        gradient-once | x * (x * x - a) | (1 - a)""",
    "limit_from_step": """
        limit-halved | 2 / c | 1 / c
        curvature-for-limit | 2 / c | c
        sign-dropped | (before - after) / (alpha * before) | (1 - abs(after / before)) / alpha
        flipped-sign | before - after | after - before""",
    "braking": """
        wrong-inner-derivative | * a**2 | * 2 * a
        wrong-curvature | a**4 | a**2
        curvature-for-limit | 2 / c | c""",
    "counted_gradient": """
        counts-left-out | n * (row | (row
        wrong-count | sum(counts) | len(counts)
        sum-for-mean | sum(counts) | 1
        flipped-sign | row @ theta - t | t - row @ theta""",
    "borrowed_rate": """
        still-halved | 0.5 | 1
        still-averaged | 0.5 / m | 0.5
        conversion-reversed | alpha / | alpha *""",
    "limit_in_new_units": """
        entry-for-eigenvalue | 2 * b | 0
        factor-not-squared | factor * factor | factor
        ones-rescaled | 1, mean * factor | factor**2, mean * factor**2
        limit-halved | 4 / | 2 /""",
    "forecast": """
        new-statistics | np.mean(x)) / np.std(x) | np.mean(x_new)) / np.std(x_new)
        target-unconverted | + np.mean(y) | + 0""",
    "shared_slope": """
        equal-shares | array([1, factor]) | array([1, 1 / factor])
        equal-slopes | array([1, factor]) | array([1, 1])
        factor-not-squared | @ [1, factor] | @ [1, 1]""",
    "limit_for_mse": """
        intercept-left-out | np.insert(features, 0, 1, axis=1) | features
        still-halved | len(X) | 2 * len(X)""",
    "coasting": """
        flipped-sign | -alpha | alpha
        stale-velocity | (1, 500) | (500)
        one-step-only | 500 | 2
        rate-left-out | alpha * v | v""",
    "training": """
        schedule-restarted | range(epochs): | range(epochs):\\n        k = 0
        wrong-count | len(rows) | len(y)
        wrong-count | len(rows) | batch_size""",
    "penalized_gradient": """
        intercept-penalized | range(1, | range(0,
        penalty-not-averaged | / len(X) | / 1
        penalty-left-out | += strength | += 0
        penalty-not-per-coefficient | g[j] += | g +=
        extra-half | / len(X) | / len(X) / 2
        flipped-sign | += | -=""",
    "sigmoid": """
        flipped-sign | (-a) | (a)
        precedence | (1 + math.exp(-a)) | 1 + math.exp(-a)""",
    "log_loss": f"""{_AVERAGE}
        one-class-only | -math.log(1 - p) | 0
        classes-swapped | if t | if not t
        wrong-logarithm | math.log | math.log10
        precedence | else - | else +""",
    "logistic_gradient": f"""{_AVERAGE}
        sigmoid-left-out | sigmoid( | (
        rounded-probabilities | (p - t) | (round(p) - t)
        extra-sigmoid-slope | (p - t) | (p - t) * (p - p * p)
        feature-left-out | * row | * 1""",
    "chain_gradient": """
        activation-slope-left-out | * inner * x | * x
        activation-slope-left-out | math.cosh(b * h) ** -2 | 1
        outer-weight-left-out | * b * inner | * inner
        activation-applied-twice | math.cosh(a * x) | math.cosh(h)
        flipped-sign | math.tanh(b * h) - y | y - math.tanh(b * h)""",
    "relu_gradient": """
        sum-for-mean | 1 / m * g | g
        averaged-twice | 1 / m | 1 / m / m
        extra-half | 1 / m | 0.5 / m
        missing-half | 1 / m | 2 / m
        precedence | 1 / m | 1 / 2 * m
        flipped-sign | 1 / m | -1 / m
        activation-slope-left-out | (1 if h[j] else 0) | 1
        outer-weight-left-out | r * theta[2 * n + j] | r
        tanh-kept | (1 if h[j] else 0) | (1 - h[j] * h[j])
        value-for-slope | (1 if h[j] else 0) | h[j]""",
    "check_passes": """
        biases-left-out | + sum(sizes[1:]) | + 0
        biases-misplaced | sum(sizes[1:]) | sum(sizes)
        one-sided | * 2 | * 1""",
    "curvature_along": """
        direction-not-normalized | math.hypot(*direction) | 1
        not-projected | sum(u * (ahead - behind)) | (ahead - behind)
        not-summed | sum(u | (u
        run-too-short | eps / 2 | eps""",
    "edge_rate": """
        momentum-left-out | 2 * beta | 0
        momentum-reversed | 2 + | 2 -
        limit-halved | 2 + 2 * | 1 +""",
    "clip": """
        always-rescaled | length <= max_length | False
        unit-length | / length * max_length | / length""",
    "line_fit": """
        flipped-sign | - 2 * lr | + 2 * lr
        extra-half | 2 * lr | lr""",
    "column_fit": """
        broadcasting | dot(y - X | dot(y.mean() - X
        flipped-sign | W + eta | W - eta
        sum-for-mean | eta / len(y) | eta""",
    "history_limit": """
        missing-root | ** 0.5 | ** 1
        floor-ignored | (third - second) / (second - first) | third / second
        curvature-for-limit | 2 / L | L
        limit-halved | 2 / L | 1 / L""",
    "softmax_loss": """
        log-of-zero | np.logaddexp.reduce(scores) - scores[label] | -np.log(np.exp(scores[label] - np.logaddexp.reduce(scores)))
        exp-overflows | np.logaddexp.reduce(scores) | np.log(sum(np.exp(scores)))""",
}
SOURCES = {source.split("(")[0].removeprefix("def "): source for source in ANSWERS.strip().split("\n\n")}


def run_cell(source, name):
    """Define `name` as a notebook cell would, with its lines available to tracebacks."""
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    namespace = {"__name__": "__main__", "np": np, "pd": pd, "math": math}
    exec(compile(source, file, "exec"), namespace)
    return namespace[name]


def build_answer(task, old="", new="", edited_function=None):
    """The beginner's answer to a task, with an edit to it or to another answer that it calls."""
    sources = dict(SOURCES)
    assert task in sources, f"Add `def {task}(...)` to ANSWERS in tests/exercises/learner.py."
    assert old in sources[edited_function or task], f"The answer to mutate for {task!r} lacks {old!r}."
    sources[edited_function or task] = sources[edited_function or task].replace(old, new)
    needed = dict.fromkeys(["gradient", "sigmoid", task])
    return run_cell("\n".join(sources[name] for name in needed), task)


def _parse_mutations(table):
    lines = [line.strip() for line in table.splitlines() if line.strip()]
    return [[field.replace("\\n", "\n") for field in line.split(" | ")] for line in lines]


# (task, mistake, old, new, the answer to edit)
MUTATIONS = [
    *((task, *edit, task) for task, table in MUTATION_TABLES.items() for edit in _parse_mutations(table)),
    *(("descent", *edit, "gradient") for edit in _parse_mutations(_GRADIENT)),
]
