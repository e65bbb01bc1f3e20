"""A line to fit by hand, with its squared residuals and its likelihood."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from mlintro_helpers.live import Demo, Move, Pointer, State, legend, slider, style, toggle
from mlintro_helpers.models import Array, Gaussian

X = np.array([1.0, 2, 3, 4, 5])
R = np.array([2.0, 4, 5, 4, 5])
HANDLES = np.array([0.0, 6])
INTERCEPTS, SLOPES = (0, 5), (-0.3, 1.5)
HANDLE: style.Look = {
    "marker": "o",
    "markersize": 11,
    "markerfacecolor": "white",
    "markeredgewidth": 2,
}
SQUARE: style.Look = {"facecolor": style.RED, "edgecolor": style.RED, "alpha": 0.3}
GAUSSIAN: style.Look = {"facecolor": style.BLUE, "alpha": 0.2}
DENSITY: style.Look = {"color": style.RED, "linewidth": 2.5}


def line() -> Demo:
    """The line with the smallest squares is the line with the largest likelihood."""
    return Demo(
        {
            "slope": slider("Slope w₁", *SLOPES, 1, step=0.01),
            "intercept": slider("Intercept w₀", *INTERCEPTS, 1, step=0.05),
            "noise": slider("Noise σ", 0.3, 2, 1, step=0.05),
            "bells": toggle("Show the Gaussians"),
        },
        setup,
        draw,
        panels=(1, 1),
        scenarios={
            "Flat line": {"intercept": 4, "slope": 0},
            "Best line": {"intercept": 2.2, "slope": 0.6},
            "Best line, best σ": {"intercept": 2.2, "slope": 0.6, "noise": 0.7, "bells": True},
        },
        grab=grab,
    )


def setup(data: Axes, weights: Axes) -> None:
    data.set(title="Your line (drag its ends)", xlabel="x", ylabel="r", aspect="equal")
    data.set(xlim=(-0.6, 8.4), ylim=(0, 7.6), xticks=range(0, 9, 2), yticks=range(0, 8, 2))
    weights.set(title="RSS of every line", xlabel="intercept w₀", ylabel="slope w₁")
    weights.set(xlim=(-0.15, 5.15), ylim=(-0.37, 1.57), xticks=range(6), yticks=[0, 0.5, 1, 1.5])
    w0, w1 = np.meshgrid(np.linspace(-0.15, 5.15, 90), np.linspace(-0.37, 1.57, 90))
    rss = np.sum((R - w0[..., None] - w1[..., None] * X) ** 2, axis=-1)
    levels = [0, 3, 6, 15, 40]
    shades = [style.tint(style.BLUE, strength) for strength in (0.42, 0.28, 0.16, 0.07)]
    weights.contourf(w0, w1, rss, levels, colors=shades)
    rings = weights.contour(w0, w1, rss, levels[1:], colors=style.GREY, linewidths=0.6)
    places = [(1.7, 0.81), (3.9, 0.4), (4.3, 0.43), (4.4, 0.8)]
    weights.clabel(rings, manual=places, colors=style.INK, fontsize=11)
    looks = {"data": style.DATA, "your line": style.ESTIMATE, "residual²": SQUARE}
    legend(data, looks | {"noise": GAUSSIAN, "density at the point": DENSITY})


def draw(now: State, data: Axes, weights: Axes) -> str:
    predicted = now.intercept + now.slope * X
    if now.bells:
        draw_gaussians(data, predicted, now.noise)
    else:
        # Each square stands on its residual, on the side away from the line.
        side = R - predicted
        far = X - side * (1 if now.slope >= 0 else -1)
        corners = np.array([[X, predicted], [X, R], [far, R], [far, predicted]]).transpose(2, 0, 1)
        data.add_collection(PolyCollection(list(corners), **SQUARE), autolim=False)
    data.plot(HANDLES, now.intercept + now.slope * HANDLES, **style.ESTIMATE, **HANDLE)
    data.plot(X, R, **style.DATA)
    weights.plot(now.intercept, now.slope, **style.ESTIMATE, **HANDLE)

    rss = np.sum((R - predicted) ** 2)
    log_likelihood = -len(X) * np.log(now.noise * np.sqrt(2 * np.pi)) - rss / (2 * now.noise**2)
    return (
        f"The line with intercept {now.intercept:.2f} and slope {now.slope:z.2f} has RSS "
        f"{rss:.2f}. With noise σ = {now.noise:.2f} its log-likelihood is {log_likelihood:.2f}."
    )


def draw_gaussians(ax: Axes, predicted: Array, noise: float) -> None:
    """A Gaussian on its side at each x, centred on the line, and its height at the point."""
    density = Gaussian(0, noise**2).density
    offsets, stretch = noise * np.linspace(-3.5, 3.5, 41), 1.5
    outline = np.column_stack([stretch * density(offsets), offsets])
    outlines = [outline + centre for centre in zip(X, predicted, strict=True)]
    ax.add_collection(PolyCollection(outlines, **GAUSSIAN), autolim=False)
    ax.hlines(R, X, X + stretch * density(R - predicted), **DENSITY)


def grab(now: State, press: Pointer) -> Move:
    """In the map, go to the pointer. Otherwise move the nearer end, and pivot on the other."""
    ends = now.intercept + now.slope * HANDLES

    def move(pointer: Pointer) -> dict[str, float]:
        if press.panel == 1:
            intercept, slope = pointer.x, pointer.y
        elif press.x < HANDLES.mean():
            intercept = float(np.clip(pointer.y, *INTERCEPTS))
            slope = (ends[1] - intercept) / HANDLES[1]
        else:
            intercept, slope = ends[0], (pointer.y - ends[0]) / HANDLES[1]
        return {"intercept": round(intercept * 20) / 20, "slope": round(float(slope), 2)}

    return move
