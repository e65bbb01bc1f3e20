"""Each loss and its derivative beside cross-entropy's, for one example whose label is +1."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit

from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    choice,
    leave_room,
    legend,
    outline,
    rescale,
    slider,
    style,
    write_outlines,
)
from mlintro_helpers.models import losses
from mlintro_helpers.models.losses import Numbers


class SquaredProbability:
    """(1 - h)², where h = sigmoid(c z) is the probability given to the true label."""

    def value(self, c: Numbers, z: Numbers) -> Numbers:
        return expit(-c * z) ** 2

    def slope(self, c: Numbers, z: Numbers) -> Numbers:
        return -2 * c * expit(-c * z) ** 2 * expit(c * z)


SCORES = np.linspace(-4, 4, 201)
REFERENCE = "cross-entropy"
LOSSES: dict[str, losses.Loss] = {
    REFERENCE: losses.Logistic(),
    "hinge": losses.Hinge(),
    "0/1": losses.ZeroOne(),
    "squared": losses.Squared(),
    "absolute": losses.Absolute(),
    "Huber": losses.Huber(),
    "squared, on h": SquaredProbability(),
}
OTHER: style.Look = {"color": style.RED, "linestyle": "--", "linewidth": 2.5}


def looks(chosen: str) -> dict[str, style.Look]:
    """The curves in the picture: cross-entropy, and the chosen loss if that is another."""
    return {name: style.ESTIMATE if name == REFERENCE else OTHER for name in (REFERENCE, chosen)}


def setup(values: Axes, slopes: Axes) -> None:
    values.set(ylabel="loss", title="The loss")
    slopes.set(ylabel="dℓ/dz", title="Its derivative")
    for ax, widest in ((values, "12"), (slopes, "−0.5")):
        ax.set(xlim=(-4.3, 4.3), xlabel="score z (right when z > 0)")
        leave_room(ax, "y", widest)
    legend(values, {REFERENCE: style.ESTIMATE, "the chosen loss": OTHER})


def effect(slope: Numbers) -> str:
    if slope == 0:
        return "does not change the score"
    if slope > 0:
        return "lowers the score, although its sign is right"
    return "hardly changes the score" if slope > -0.1 else "raises the score"


def draw(now: State, values: Axes, slopes: Axes) -> str:
    z = round(now.score, 1)
    caption = f"The label is +1 and the score is {z:z.1f}, so h = {expit(z):.3f}."
    if now.loss == "squared":
        rescale(values, "y", (-0.4, 13), range(0, 13, 2))
        rescale(slopes, "y", (-5.4, 3.4), range(-4, 4, 2))
    else:
        rescale(values, "y", (-0.2, 5.4), range(6))
        rescale(slopes, "y", (-1.2, 1.2), [-1, -0.5, 0, 0.5, 1])
    for ax in (values, slopes):
        ax.fill([-4.3, 0, 0, -4.3], np.repeat(ax.get_ylim(), 2), **style.area(style.GREY, 0.12))
    for name, look in looks(now.loss).items():
        values.plot(SCORES, LOSSES[name].value(1.0, SCORES), **look)
        slopes.plot(SCORES, LOSSES[name].slope(1.0, SCORES), **look)
    write_outlines(values, [outline(now.loss)], [(2.1, 0.92 * values.get_ylim()[1])], size=12)
    values.collections[-1].set_facecolor(looks(now.loss)[now.loss]["color"])
    for ax in (values, slopes):
        ax.plot([z, z], ax.get_ylim(), **style.GUIDE)
    for name, look in looks(now.loss).items():
        value, slope = LOSSES[name].value(1.0, z), LOSSES[name].slope(1.0, z)
        for ax, height in ((values, value), (slopes, slope)):
            ax.plot(z, height, "o", color=look["color"], markersize=9)
        caption += (
            f" {name.capitalize()}: a loss of {value:.3f} and a derivative of {slope:z.3f}, "
            f"so an update {effect(slope)}."
        )
    return caption


def grab(now: State, press: Pointer) -> Move:
    return lambda pointer: {"score": round(pointer.x, 1)}


def loss_curves() -> Demo:
    """Move one score from confidently wrong to confidently right, under each loss."""
    return Demo(
        {
            "score": slider("Score z", -4, 4, -4, step=0.1),
            "loss": choice("Loss", list(LOSSES), "squared, on h"),
        },
        setup,
        draw,
        panels=(1, 1),
        grab=grab,
        scenarios={
            "Sure and wrong": {"score": -4, "loss": REFERENCE},
            "The same, squared on h": {"score": -4, "loss": "squared, on h"},
            "Right enough": {"score": 3, "loss": "hinge"},
            "Too right": {"score": 3, "loss": "squared"},
        },
    )
