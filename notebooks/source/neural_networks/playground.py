"""Train a network on points in the plane, and look inside it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    choice,
    fill_levels,
    legend,
    slider,
    style,
    toggle,
)
from mlintro_helpers.models import neural_network as nn

from . import network_picture as picture
from .lettering import listed, short
from .training_run import EDGE, UPDATES, data_sets, examples, training_run

DATA = data_sets()
LAYERS = {"2 units": (2,), "3 units": (3,), "6 units": (6,), "6 units, then 6": (6, 6)}
ACTIVATIONS = {"tanh": "tanh", "ReLU": "relu", "sigmoid": "sigmoid", "none": "identity"}
FUNCTIONS = {value: label for label, value in ACTIVATIONS.items()} | {"identity": ""}
SHAPES = ("circle", "triangle")
SUBSCRIPTS = "₁₂₃₄₅₆"
MARKS: list[dict[str, Any]] = [
    look | {"markeredgecolor": style.INK, "markeredgewidth": 0.5} for look in style.CLASSES[:2]
]
REGIONS = [style.tint(style.SKY, 0.3), style.tint(style.RED, 0.22)]


def playground() -> Demo:
    """The data, every unit of the network, and the loss, after any number of updates."""
    return Demo(
        {
            "updates": slider("Updates", 0, UPDATES, UPDATES),
            "hidden": choice("Hidden layers", LAYERS, (3,)),
            "activation": choice("Activation", ACTIVATIONS, "tanh"),
            "backward": toggle("Show backward pass"),
            "adding": choice(
                "A click adds", {f"a {shape}": y for y, shape in enumerate(SHAPES)}, 0
            ),
        },
        setup,
        draw,
        panels=(3, 3.3, 1.7),
        state={"points": DATA["ring"], "data_set": 0, "start": 0, "equal": False, "unit": 0},
        grab=grab,
        play="updates",
        pace=0.02,
        scenarios={
            "Two units": {"hidden": (2,)},
            "No activation": {"activation": "identity"},
            "A bad start": {"start": 7},
            "Equal weights": {"equal": True},
        },
        actions={
            "One update": lambda now: {"updates": (now.updates + 1) % (UPDATES + 1)},
            "New weights": lambda now: {"start": now.start + 1, "equal": False},
            "Next data set": next_data_set,
            "Clear points": lambda now: {"points": ()},
        },
    )


def next_data_set(now: State) -> dict[str, Any]:
    number = (now.data_set + 1) % len(DATA)
    return {"data_set": number, "points": list(DATA.values())[number]}


def setup(plane: Axes, network: Axes, curve: Axes) -> None:
    limits, ticks = (-EDGE, EDGE), [-EDGE, 0, EDGE]
    plane.set(xlim=limits, ylim=limits, xticks=ticks, yticks=ticks)
    plane.set(title="Data and prediction", xlabel="x₁", ylabel="x₂")
    network.set(**picture.LIMITS, title="Each unit, over the plane")
    network.set_axis_off()
    for name, x, y in (("x₁", 0, 1.9), ("x₂", 0, -2.15), ("z", 6, 0.95)):
        network.text(x, y, name, ha="center")
    curve.set(xlim=(-15, UPDATES + 15), ylim=(0, 1.2), xticks=[0, UPDATES], yticks=[0, 0.5, 1])
    curve.set(title="Loss J", xlabel="updates")
    signs = {"positive": picture.POSITIVE, "negative": picture.NEGATIVE}
    legend(plane, {"y = 0": MARKS[0], "y = 1": MARKS[1]} | signs)


def draw(now: State, plane: Axes, network: Axes, curve: Axes) -> str:
    X, Y = examples(now.points)
    if not len(X):
        return "There are no points. Click in the data panel to add circles, and then triangles."
    points = tuple(map(tuple, np.hstack([X, Y]).tolist()))
    run, losses = training_run(points, now.hidden, now.activation, now.start, now.equal)
    layers = run[now.updates]
    values, maps = (nn.forward(inputs, layers, now.activation) for inputs in (X, picture.GRID))

    logits = maps[-1].reshape(picture.SIDE, -1)
    bound = np.abs(logits).max() + 1
    fill_levels(
        plane, picture.AXIS, picture.AXIS, logits, [-bound, 0, bound], {"facecolor": REGIONS}
    )
    for label, look in enumerate(MARKS):
        plane.plot(*X[Y[:, 0] == label].T, **look)
    curve.plot(losses[: now.updates + 1], **style.ESTIMATE, marker="o", markevery=[-1])

    places = picture.centres(now.hidden)
    k, j = chosen_unit(now)
    if now.backward:
        gradients, deltas = nn.backward(values, Y, layers, now.activation)
        picture.draw_edges(network, places, [gradient.W for gradient in gradients])
        picture.draw_deltas(network, places, X, deltas)
        detail = backward_formula(k, j, gradients)
    else:
        picture.draw_edges(network, places, [layer.W for layer in layers])
        picture.draw_maps(network, places, maps)
        detail = forward_formula(k, j, layers, now.activation)
    picture.draw_frames(network, places, 2 + sum(now.hidden[:k]) + j)
    wrong = np.sum((values[-1] > 0) != Y)
    return (
        f"At update {now.updates} the loss is {losses[now.updates]:.3f}, with {wrong} of "
        f"{len(X)} points wrong. {detail} New points are {SHAPES[now.adding]}s."
    )


def chosen_unit(now: State) -> tuple[int, int]:
    """The layer and the place in it of the unit whose formula is shown."""
    units = [(k, j) for k, size in enumerate([*now.hidden, 1]) for j in range(size)]
    return units[min(now.unit, len(units) - 1)]


def forward_formula(k: int, j: int, layers: list[nn.Layer], activation: str) -> str:
    W, b = layers[k]
    letter = "a" if k else "x"
    terms = [f"{short(w)}{letter}{i}" for w, i in zip(W[j], SUBSCRIPTS, strict=False)]
    total = " + ".join([*terms, short(b[j])]).replace("+ −", "− ")
    formula = f"z = {total}" if k == len(layers) - 1 else f"{FUNCTIONS[activation]}({total})"
    return f"Lines are weights. The outlined unit computes {formula}."


def backward_formula(k: int, j: int, gradients: list[nn.Layer]) -> str:
    delta = "h − y" if k == len(gradients) - 1 else "g′(u) Σ (weight × δ of the next unit)"
    return (
        f"Lines are gradients, and + and − mark examples with a large δ. The outlined unit has "
        f"δ = {delta}. Its weights have the gradient mean(δ × input) = "
        f"{listed(gradients[k].W[j], 4)}."
    )


def grab(now: State, pointer: Pointer) -> Move | None:
    if pointer.panel == 1:
        unit = pointer.nearest(*np.vstack(picture.centres(now.hidden)[1:]).T)
        return None if unit is None else lambda _: {"unit": unit}
    if pointer.panel == 2:
        return lambda to: {"updates": round(to.x)}
    points = tuple(now.points)
    held = pointer.nearest(*examples(points)[0].T)
    i, label = (len(points), now.adding) if held is None else (held, points[held][2])
    return lambda to: {"points": (*points[:i], (to.x, to.y, label), *points[i + 1 :])}
