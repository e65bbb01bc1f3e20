"""One formula, read as a probability of the data and as a likelihood of θ."""

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    fill_under,
    leave_room,
    legend,
    rescale,
    slider,
    style,
)

from .binomial import binomial
from .notation import from_log

N = 10
COUNTS = np.arange(N + 1.0)
THETAS = np.linspace(0, 1, 201)
BAR = style.area(style.GREEN, 0.55)
SHARED = {**style.DATA, "markersize": 10, "markeredgecolor": "white", "zorder": 3, "clip_on": False}


def two_readings() -> Demo:
    """Fix θ and vary the count of heads, or fix the count and vary θ."""
    return Demo(
        {
            "theta": slider("Probability of heads θ", 0.1, 0.9, 0.7, step=0.01),
            "heads": slider("Heads k, of 10 flips", 0, N, 7),
        },
        setup,
        draw,
        panels=(1, 1),
        scenarios={
            "Another coin": {"theta": 0.5},
            "Another result": {"heads": 4},
            "Ten heads": {"heads": N},
        },
        grab=grab,
    )


def setup(bars: Axes, curve: Axes) -> None:
    bars.set(title="Probability: θ fixed, k varies", xlabel="heads k", xlim=(-0.7, N + 0.7))
    curve.set(title="Likelihood: k fixed, θ varies", xlabel="probability of heads θ", xlim=(0, 1))
    for ax in (bars, curve):
        ax.set_ylabel("p(k; θ)")
        leave_room(ax, "y", "0.0")
    legend(curve, {"probability": BAR, "likelihood": style.ESTIMATE, "the same number": SHARED})


def draw(now: State, bars: Axes, curve: Axes) -> str:
    probabilities, likelihoods = binomial(COUNTS, N, now.theta), binomial(now.heads, N, THETAS)
    shared = probabilities[now.heads]
    top, step = (1.05, 0.2) if now.heads in (0, N) else (0.42, 0.1)
    for ax in (bars, curve):
        rescale(ax, "y", (0, top), np.arange(0, top, step))
    bars.vlines(COUNTS, 0, probabilities, color=BAR["facecolor"], linewidth=16)
    fill_under(curve, THETAS, likelihoods, style.area(style.BLUE, 0.12))
    curve.plot(THETAS, likelihoods, **style.ESTIMATE)
    for ax, place in ((bars, now.heads), (curve, now.theta)):
        ax.plot(ax.get_xlim(), [shared] * 2, **style.GUIDE)
        ax.plot(place, shared, **SHARED)
    return (
        f"Both dots show p(k = {now.heads}; θ = {now.theta:.2f}) = {from_log(np.log(shared))}. "
        f"The bars add up to {probabilities.sum():.3g}. The area under the curve is "
        f"{np.trapezoid(likelihoods, THETAS):.3f}."
    )


def grab(now: State, press: Pointer) -> Move:
    if press.panel == 0:
        return lambda pointer: {"heads": round(pointer.x)}
    return lambda pointer: {"theta": round(pointer.x, 2)}
