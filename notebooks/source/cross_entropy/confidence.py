"""The loss of a forecast on each kind of day, and on average."""

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    choice,
    leave_room,
    legend,
    rescale,
    slider,
    style,
)

FORECASTS = np.linspace(0.002, 0.998, 250)
# Each rule scores the probability that was given to what then happened.
RULES = {
    "cross-entropy": lambda given: -np.log(given),
    "squared error": lambda given: (1 - given) ** 2,
    "absolute error": lambda given: 1 - given,
}
DRY, RAIN = style.CLASS_LINES[:2]
GAP: style.Look = {"color": style.ORANGE, "linewidth": 7, "solid_capstyle": "butt"}


def setup(days: Axes, average: Axes) -> None:
    for ax in (days, average):
        ax.set(xlim=(0, 1), xlabel="forecast q of rain")
        leave_room(ax, "y", "0.0")
    days.set_title("The loss on one day")
    average.set_title("The expected loss")
    legend(
        days,
        {
            "if it rains": RAIN,
            "if it is dry": DRY,
            "average": style.ESTIMATE,
            "true p": style.TRUTH,
            "avoidable part": GAP,
        },
    )


def draw(now: State, days: Axes, average: Axes) -> str:
    p, q, loss = now.truth, now.forecast, RULES[now.rule]
    tops = (5, 1.5) if now.rule == "cross-entropy" else (1.05, 1.05)
    for ax, top in zip((days, average), tops, strict=True):
        rescale(ax, "y", (0, top), np.arange(8) / (1 if top > 2 else 5))
        ax.set_ylabel(now.rule)
    days.plot(FORECASTS, loss(FORECASTS), **RAIN)
    days.plot(FORECASTS, loss(1 - FORECASTS), **DRY)
    rain, dry = loss(q), loss(1 - q)
    days.plot([q, q], [0, 5], **style.GUIDE)
    days.plot([q, q], [rain, dry], **style.DATA, clip_on=False)

    mean = p * rain + (1 - p) * dry
    if now.rule == "absolute error":
        least = min(p, 1 - p)
        best = "any forecast" if p == 0.5 else f"q = {round(p)}, a certain forecast"
    else:
        least = p * loss(p) + (1 - p) * loss(1 - p)
        best = f"the true probability q = {p:.2f}"
    average.plot([p, p], [0, 5], **style.TRUTH)
    average.plot([0, 1], [least, least], **style.GUIDE)
    average.plot([q, q], [least, mean], **GAP)
    average.plot(FORECASTS, p * loss(FORECASTS) + (1 - p) * loss(1 - FORECASTS), **style.ESTIMATE)
    average.plot(q, mean, **style.DATA)
    beyond = ", above the top of the picture" * bool(mean > average.get_ylim()[1])
    return (
        f"A forecast of {q:.2f} has a loss of {rain:.3f} if it rains and {dry:.3f} if it is dry. "
        f"With rain on {p:.0%} of days the average is {mean:.3f}{beyond}. The minimum is "
        f"{least:.3f}, for {best}, so {mean - least:z.3f} is avoidable."
    )


def grab(now: State, press: Pointer) -> Move:
    return lambda pointer: {"forecast": round(pointer.x, 2)}


def confidence() -> Demo:
    """Drag a forecast, and see which scoring rules are proper."""
    return Demo(
        {
            "forecast": slider("Forecast q", 0.01, 0.99, 0.5, step=0.01),
            "truth": slider("True probability p", 0.05, 0.95, 0.7, step=0.01),
            "rule": choice("Scoring rule", list(RULES), "cross-entropy"),
        },
        setup,
        draw,
        panels=(1, 1),
        grab=grab,
        scenarios={
            "Honest": {"forecast": 0.7},
            "Overconfident": {"forecast": 0.99},
            "An improper rule": {"forecast": 0.99, "rule": "absolute error"},
        },
    )
