"""Small models, in numpy as a textbook would write it. Each takes dragged points and a slider."""

import math

import numpy as np
from numpy.linalg import inv, norm

GRID = np.linspace(-3, 3, 60)
POINTS = np.random.default_rng(0).normal(size=(12, 2))
LABELS = np.arange(12) % 2
MODELS = []


def model(function):
    MODELS.append(function)
    return function


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


@model
def least_squares_line(points, k):
    x, y = points.T
    A = np.column_stack([np.ones(len(x)), x])
    (b, m), *_ = np.linalg.lstsq(A, y, rcond=None)
    residuals = y - (m * x + b)
    r2 = 1 - np.sum(residuals**2) / np.sum((y - y.mean()) ** 2)
    return {"y": m * GRID + b, "r2": float(r2), "r": np.corrcoef(x, y)[0, 1]}


@model
def polynomial_fit(points, k):
    p = np.poly1d(np.polyfit(points[:, 0], points[:, 1], 3))
    return {"y": p(GRID), "slope": p.deriv()(k)}


@model
def logistic_regression(points, k):
    X = np.c_[np.ones(len(points)), points]
    w = np.zeros(3)
    for _ in range(8):
        p = sigmoid(X.dot(w))
        H = X.T @ np.diag(p * (1 - p)) @ X + k * np.identity(3)
        w -= inv(H) @ (X.T @ (p - LABELS) + k * w)
    return {"w": w, "accuracy": np.mean((X @ w > 0) == LABELS)}


@model
def k_means(points, k):
    centres = points[:3].copy()
    for _ in range(6):
        nearest = norm(points[:, None] - centres[None], axis=2).argmin(axis=1)
        members = np.eye(3)[nearest]
        centres = members.T @ points / np.maximum(members.sum(0), 1)[:, None]
    inertia = ((points - centres[nearest]) ** 2).sum()
    return {"cluster": nearest, "inertia": inertia, "sizes": np.bincount(nearest, minlength=3)}


@model
def nearest_neighbours(points, k):
    xx, yy = np.meshgrid(GRID[::3], GRID[::3])
    places = np.stack([xx.ravel(), yy.ravel()], axis=-1)
    distances = np.sqrt(((places[:, np.newaxis] - points) ** 2).sum(-1))
    votes = LABELS[np.argsort(distances, axis=1)[:, :3]]
    return {"share": votes.mean(axis=1).reshape(xx.shape)}


@model
def principal_components(points, k):
    centred = points - points.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(centred, rowvar=False))
    first = directions[:, np.argsort(variances)[::-1]][:, 0]
    _, s, vt = np.linalg.svd(centred)
    shadow = np.outer(centred @ first, first)
    return {"first": first, "again": vt[0], "shadow": shadow, "explained": s[0] ** 2 / sum(s**2)}


@model
def gaussian_process(points, k):
    def kernel(a, b):
        return np.exp(-0.5 * np.subtract.outer(a, b) ** 2 / k**2)

    x, y = points[:, 0], points[:, 1]
    L = np.linalg.cholesky(kernel(x, x) + 0.01 * np.eye(x.size))
    alpha = np.linalg.solve(L.T, np.linalg.solve(L, y))
    v = np.linalg.solve(L, kernel(x, GRID))
    deviation = np.sqrt(np.clip(1 - np.einsum("ij,ij->j", v, v), 0, None))
    evidence = -0.5 * y @ alpha - np.log(np.diag(L)).sum() - len(x) / 2 * math.log(2 * math.pi)
    return {"mean": kernel(GRID, x) @ alpha, "deviation": deviation, "evidence": evidence}


@model
def kernel_density(points, k):
    x = points[:, 0]
    density = np.exp(-(((GRID[:, None] - x) / k) ** 2) / 2).mean(1) / (k * math.sqrt(2 * np.pi))
    heights, _ = np.histogram(x, bins=8, range=(-3, 3))
    area, mode = np.trapezoid(density, GRID), GRID[density.argmax()]
    return {"density": density, "heights": heights, "area": area, "mode": mode}


@model
def gaussian_mixture(points, k):
    x = points[:, 0]
    mu, var, pi = np.array([x.min(), x.max()]), np.ones(2) * k, np.full(2, 0.5)
    for _ in range(10):
        r = pi * np.exp(-((x[:, None] - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)
        r /= r.sum(axis=1, keepdims=True)
        for j in range(2):
            mu[j] = np.average(x, weights=r[:, j])
            var[j] = np.average((x - mu[j]) ** 2, weights=r[:, j]) + 0.05
        pi = r.mean(axis=0)
    return {"mu": mu, "var": var, "pi": pi}


@model
def linear_discriminant(points, k):
    a, b = points[LABELS == 0], points[LABELS == 1]
    within = np.cov(a.T) + np.cov(b.T) + k * np.eye(2)
    w = np.linalg.pinv(within) @ (a.mean(0) - b.mean(0))
    angle = math.degrees(math.atan2(w[1], w[0]))
    return {"angle": angle, "volume": np.linalg.det(within), "log": np.linalg.slogdet(within)[1]}


@model
def two_layer_network(points, k):
    rng = np.random.default_rng(1)
    x, y = points[:, :1], points[:, 1:]
    weights = {"W1": rng.normal(size=(1, 8)), "W2": rng.normal(0, 0.3, (8, 1))}
    losses = []
    for _ in range(40):
        h = np.tanh(x @ weights["W1"])
        error = h @ weights["W2"] - y
        back = error @ weights["W2"].T * (1 - h**2)
        for W, gradient in zip(weights.values(), [x.T @ back, h.T @ error], strict=True):
            W -= 0.05 * k * gradient / len(x)
        losses.append((error**2).mean())
    return {"loss": losses}


@model
def attention(points, k):
    scores = points @ points.T / np.sqrt(points.shape[-1]) / k
    scores[np.triu_indices(len(points), 1)] = -np.inf
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    weights /= weights.sum(-1, keepdims=True)
    entropy = -np.sum(weights * np.log2(weights + 1e-12), axis=1)
    return {"mixed": np.einsum("qk,kd->qd", weights, points), "entropy": entropy}


@model
def kalman_filter(points, k):
    F, H = np.array([[1, 0.1], [0, 1]]), np.array([[1.0, 0]])
    state, P = np.zeros((2, 1)), np.eye(2)
    track = np.empty(len(points))
    for t, z in enumerate(points[:, 1]):
        state, P = F @ state, F @ P @ F.T + 0.01 * np.eye(2)
        K = P @ H.T @ inv(H @ P @ H.T + k)
        state, P = state + K @ (z - H @ state), (np.eye(2) - K @ H) @ P
        track[t] = state[0].item()
    return {"track": track, "doubt": np.trace(P)}


@model
def roc_curve(points, k):
    order = np.argsort(-points[:, 0])
    hits = LABELS[order]
    tpr = np.r_[0, np.cumsum(hits) / hits.sum()]
    fpr = np.concatenate(([0], np.cumsum(1 - hits) / (1 - hits).sum()))
    called = points[:, 0] > k
    precision = np.count_nonzero(called & (LABELS == 1)) / max(called.sum(), 1)
    return {"tpr": tpr, "fpr": fpr, "auc": np.diff(fpr) @ tpr[1:], "precision": precision}


@model
def decision_stump(points, k):
    x, y = points[points[:, 0].argsort()].T
    cuts = (x[1:] + x[:-1]) / 2
    errors = [y[:i].var() * i + y[i:].var() * (len(y) - i) for i in range(1, len(y))]
    cut = cuts[int(np.argmin(errors))]
    left, right = np.mean(y, where=x < cut), np.nanmean(np.where(x >= cut, y, np.nan))
    return {"y": np.where(cut > GRID, left, right), "cut": cut}


@model
def bootstrap(points, k):
    rng = np.random.default_rng(2)
    noisy = points[:, 0] + rng.normal(0, k, len(points))
    medians = np.median(rng.choice(noisy, size=(50, len(noisy))), axis=1)
    low, high = np.percentile(medians, [2.5, 97.5])
    density, edges = np.histogram(medians, 6, density=True)
    return {"low": low, "high": high, "se": medians.std(ddof=1), "d": density, "edges": edges}


@model
def page_rank(points, k):
    links = (norm(points[:, None] - points, axis=-1) < 1 + k).astype(float)
    np.fill_diagonal(links, 0)
    links[links.sum(axis=1) == 0] = 1
    walk = 0.85 * links / links.sum(axis=1)[:, None] + 0.15 / len(links)
    return {"rank": np.linalg.matrix_power(walk, 30)[0]}


@model
def epidemic(points, k):
    S, infected = np.zeros(80), np.zeros(80)
    S[0], infected[0] = 0.99, 0.01
    recovery = min(0.5, abs(points[0, 0]) + 0.05)
    for t in range(79):
        new = 0.4 * k * S[t] * infected[t]
        S[t + 1] = S[t] - new
        infected[t + 1] = infected[t] + new - recovery * infected[t]
    return {"infected": infected, "peak": np.argmax(infected), "growth": np.gradient(infected)}


@model
def smoothing(points, k):
    order = np.argsort(points[:, 0])
    signal = np.interp(GRID, points[order, 0], points[order, 1])
    window = np.exp(-(np.arange(-4, 5) ** 2) / (2 * k**2))
    smooth = np.convolve(signal, window / window.sum(), mode="same")
    spectrum = np.abs(np.fft.rfft(smooth))
    return {"smooth": smooth, "record": np.maximum.accumulate(smooth), "spectrum": spectrum}


@model
def beta_posterior(points, k):
    heads = np.sum(points[:, 1] > 0)
    a, b = k + heads, k + len(points) - heads
    p = np.linspace(0.01, 0.99, 50)
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    density = np.exp((a - 1) * np.log(p) + (b - 1) * np.log1p(-p) - log_beta)
    median = p[np.searchsorted(np.cumsum(density) / density.sum(), 0.5)]
    z = (heads - 6) / math.sqrt(3)
    return {"density": density, "median": median, "p": round(1 - math.erf(abs(z) / 2**0.5), 3)}
