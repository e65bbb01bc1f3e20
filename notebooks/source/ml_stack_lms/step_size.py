"""How large the learning rate may be, and what the units of the features have to do with it."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import Demo, State, choice, legend, steps, style

from .parts import OPTIMISERS, lms, standardised, two_species

STEPS = 300
ETAS = [1e-5, 2e-5, 4e-5, 4.6e-5, 4.7e-5, 1e-4, 3e-4, 0.001, 0.003, 0.008, 0.01, 0.03, 0.1]
ETAS += [0.2, 0.3, 0.5, 0.7, 0.9, 1, 1.05, 1.08, 1.2]
TOP = 100
FLIPPERS = np.array([168.0, 235.0])
# For each choice of units, a learning rate that is too small and one that is too large.
COMPARED = {
    "standardised": (0.001, 1.08),
    "centred, in mm": (1e-5, 0.01),
    "raw, in mm": (1e-5, 4.7e-5),
}
SLOW: style.Look = {"color": style.PURPLE, "linestyle": ":", "linewidth": 2}
DIVERGES: style.Look = {"color": style.INK, "linestyle": "-.", "linewidth": 1.3}


def step_size() -> Demo:
    """Three hundred steps on the penguins, with a choice of learning rate and of units."""
    lengths, c = two_species()
    mean, sd = lengths.mean(axis=0), lengths.std(axis=0)
    units = {
        "standardised": (mean, sd),
        "centred, in mm": (mean, np.ones(2)),
        "raw, in mm": (np.zeros(2), np.ones(2)),
    }
    ones = np.ones((len(c), 1))
    least = np.linalg.lstsq(np.hstack([ones, standardised(lengths)]), c)[1][0] / len(c)

    def design(features: str) -> np.ndarray:
        centre, scale = units[features]
        return np.hstack([ones, (lengths - centre) / scale])

    def run(X: np.ndarray, optimiser: str, eta: float) -> tuple[np.ndarray, np.ndarray]:
        """The last weights, and the MSE at each step until it leaves the picture for good."""
        path = lms(OPTIMISERS[optimiser](eta, STEPS)).descend(X, c)
        # The MSE is a quadratic in w, so the whole curve needs no pass over the birds.
        A, b = X.T @ X / len(c), X.T @ c / len(c)
        mse = ((path @ A - 2 * b) * path).sum(axis=1) + 1
        shown = mse[: np.argmax(mse > TOP) + 1] if mse[-1] > TOP else mse
        return path[-1], np.minimum(shown, 10 * TOP)

    @cache
    def compared(features: str) -> list[np.ndarray]:
        return [run(design(features), "batch", eta)[1] for eta in COMPARED[features]]

    def setup(curve: Axes, birds: Axes) -> None:
        curve.set(xlim=(0, STEPS), ylim=(0.1, TOP), yscale="log", xlabel="step", ylabel="MSE")
        curve.set_yticks([0.1, 1, 10, 100], ["0.1", "1", "10", "100"])
        curve.set_title("The MSE during training")
        curve.axhline(least, **style.TRUTH)
        birds.set(xlim=FLIPPERS, ylim=(30, 62), title="The boundary at the end")
        birds.set(xlabel="flipper length (mm)", ylabel="bill length (mm)")
        for look, label in zip(style.CLASSES, (-1, 1), strict=False):
            birds.plot(*lengths[c == label].T, **look)
        legend(
            curve,
            {
                "this run": style.ESTIMATE,
                "η too small": SLOW,
                "η too large": DIVERGES,
                "minimum": style.TRUTH,
                "Adelie": style.CLASSES[0],
                "Gentoo": style.CLASSES[1],
            },
        )

    def draw(now: State, curve: Axes, birds: Axes) -> str:
        for other, line in zip(compared(now.features), (SLOW, DIVERGES), strict=True):
            curve.plot(other, **line)
        centre, scale = units[now.features]
        X = design(now.features)
        w, mse = run(X, now.optimiser, now.eta)
        limit = 2 / np.linalg.eigvalsh(X.T @ X / len(c))[-1]
        rule = f"With these features, batch steps converge for η below {decimal(limit)}."
        if now.optimiser == "stochastic":
            rule += " SGD needs a smaller learning rate."
        small, large = map(decimal, COMPARED[now.features])
        rule += f" The other two runs are batch, with η = {small} and {large}."
        diverged = mse[-1] > TOP or (now.optimiser == "batch" and now.eta > limit)
        curve.plot(mse, color=style.BLUE, linewidth=1.8)
        if diverged:
            return f"With η = {decimal(now.eta)} the weights diverged, leaving no boundary. {rule}"
        bills = -(w[0] + w[1] * (FLIPPERS - centre[0]) / scale[0]) / w[2]
        birds.plot(FLIPPERS, centre[1] + scale[1] * bills, **style.ESTIMATE)
        return (
            f"After {STEPS} steps with η = {decimal(now.eta)} the MSE is {mse[-1]:.3f}, and the "
            f"minimum is {least:.3f}. Misclassified: {np.sum(c * (X @ w) <= 0)} of {len(c)} "
            f"birds. {rule}"
        )

    return Demo(
        {
            "eta": steps("Learning rate η", {decimal(eta): eta for eta in ETAS}, 0.03),
            "features": choice("Features", list(units), "standardised"),
            "optimiser": choice("Gradient descent", list(OPTIMISERS), "batch"),
        },
        setup,
        draw,
        panels=(1, 1),
        scenarios={
            "Just under the limit": {"eta": 1.05},
            "Just over": {"eta": 1.08},
            "Millimetres": {"eta": 4e-5, "features": "raw, in mm"},
            "One bird at a time": {"eta": 0.7, "optimiser": "stochastic"},
        },
    )


def decimal(value: float) -> str:
    """Three significant digits, with no exponent."""
    return np.format_float_positional(value, precision=3, fractional=False, trim="-")
