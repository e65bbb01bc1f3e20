"""The stack builder: one choice for each layer, and what the resulting method learns."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import Demo, State, choice, legend, steps, style
from mlintro_helpers.models import losses, stack

from .parts import OPTIMISERS, standardised, two_species

STEPS = 200
SHOWN = np.r_[0:10, 10 : STEPS + 1 : 5]
LEARNING_RATES = {"stochastic": 0.03, "batch": 0.25}
AXIS = np.linspace(-3.4, 3.4, 35)
MODELS: dict[str, stack.Linear | stack.Quadratic] = {
    "linear": stack.Linear(),
    "quadratic": stack.Quadratic(),
}
LOSSES: dict[str, losses.Loss] = {
    "squared": losses.Squared(),
    "logistic": losses.Logistic(),
    "perceptron": losses.Perceptron(),
    "hinge": losses.Hinge(),
    "0/1": losses.ZeroOne(),
}
SPECIES, RING, BILL = "classify penguins", "classify a ring", "predict bill length"
BIRD: style.Look = style.DATA | {"markersize": 3}
WRONG: style.Look = {"color": style.INK, "linestyle": ":", "linewidth": 2}


class Problem(NamedTuple):
    """The two lowest layers, and the labels of their picture."""

    X: np.ndarray
    targets: np.ndarray
    xlabel: str = "flipper (standardised)"
    ylabel: str = "bill (standardised)"


def problems() -> dict[str, Problem]:
    lengths, c = two_species()
    X = standardised(lengths)
    random = np.random.default_rng(0)
    inside = np.repeat([-1.0, 1.0], 60)
    radius = 1.2 - 0.55 * inside + random.normal(0, 0.22, len(inside))
    angle = random.uniform(0, 2 * np.pi, len(inside))
    ring = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return {
        SPECIES: Problem(X, c),
        RING: Problem(ring, inside, "x₁", "x₂"),
        BILL: Problem(X[:, :1], X[:, 1]),
    }


def method(now: State) -> str:
    """What this filling of the stack is usually called."""
    if now.problem == BILL:
        name = "ridge regression" if now.ridge else "least-squares regression"
    elif now.loss == "squared":
        plain = "LMS" if now.optimiser == "stochastic" else "a least-squares classifier"
        name = "a ridge classifier" if now.ridge else plain
    elif now.loss == "logistic":
        name = "logistic regression" + " with ridge" * bool(now.ridge)
    elif now.loss == "hinge":
        name = "a linear SVM" if now.ridge else "an SVM without its regulariser"
    else:
        name = "the perceptron" if now.optimiser == "stochastic" else "a batch perceptron"
        name += " with ridge" * bool(now.ridge)
    return name + " on quadratic features" * (now.model == "quadratic")


def builder() -> Demo:
    """Change one layer at a time."""
    data = problems()

    def setup(picture: Axes, curve: Axes) -> None:
        picture.set(xlim=AXIS[[0, -1]], ylim=AXIS[[0, -1]], title="What it learns")
        picture.set(xlabel="feature", ylabel="feature")
        curve.set(xlim=(0, STEPS), ylim=(-0.02, 1.05), xlabel="step", title="The objective J")
        examples = {"c = −1": style.CLASSES[0], "c = +1": style.CLASSES[1], "real target": BIRD}
        legend(picture, examples | {"fit, and its objective": style.ESTIMATE, "error rate": WRONG})

    def draw(now: State, picture: Axes, curve: Axes) -> str:
        X, targets, xlabel, ylabel = data[now.problem]
        picture.set(xlabel=xlabel, ylabel=ylabel)
        if now.problem == BILL:
            picture.plot(X[:, 0], targets, **BIRD)
        else:
            for look, label in zip(style.CLASSES, (-1, 1), strict=False):
                picture.plot(*X[targets == label].T, **look)
        try:
            learner = stack.Stack(
                task=stack.Regression() if now.problem == BILL else stack.Classification(),
                model=MODELS[now.model],
                loss=LOSSES[now.loss],
                regulariser=stack.Ridge(now.ridge) if now.ridge else None,
                optimiser=OPTIMISERS[now.optimiser](LEARNING_RATES[now.optimiser], STEPS),
            )
        except ValueError:
            return (
                f"These layers do not fit together. The {now.loss} loss needs labels of ±1, and a "
                "bill length is a real number. Choose the squared loss."
            )
        features, path = learner.model.features(X), learner.fit(X, targets).path[SHOWN]
        objective = learner.objective(features, targets, path)
        curve.plot(SHOWN, objective, **style.ESTIMATE)
        result = f"After {STEPS} steps the objective is {objective[-1]:.3f}"
        if now.problem == BILL:
            picture.plot(AXIS, learner.predict(AXIS), **style.ESTIMATE)
            return f"This is {method(now)}. {result}, and w₁ = {learner.weights[1]:.2f}."

        mistakes = np.sum(targets * (path @ features.T) <= 0, axis=1)
        curve.plot(SHOWN, mistakes / len(X), **WRONG)
        if now.loss == "0/1":
            return (
                "The 0/1 loss is flat, so every gradient is 0 and the weights stay at w = 0. "
                "Every score is 0, which counts as a mistake, and there is no boundary."
            )
        grid = np.stack(np.meshgrid(AXIS, AXIS), axis=-1)
        z = learner.decision_function(grid.reshape(-1, 2)).reshape(len(AXIS), -1)
        if z.min() < 0 < z.max():
            picture.contour(AXIS, AXIS, z, [0], colors=style.BLUE, linewidths=2.5)
        return f"This is {method(now)}. {result}. Misclassified: {mistakes[-1]} of {len(X)}."

    return Demo(
        {
            "loss": choice("Loss", list(LOSSES), "squared"),
            "ridge": steps("Regulariser: ridge λ", [0, 1, 3, 10, 30, 100, 300], 0),
            "model": choice("Model", list(MODELS), "linear"),
            "optimiser": choice("Optimiser", list(OPTIMISERS), "stochastic"),
            "problem": choice("Data and task", list(data), SPECIES),
        },
        setup,
        draw,
        panels=(1, 1),
        scenarios={
            "Perceptron": {"loss": "perceptron"},
            "Linear SVM": {"loss": "hinge", "ridge": 10},
            "Ridge regression": {"problem": BILL, "ridge": 100, "optimiser": "batch"},
            "A ring": {"problem": RING, "model": "quadratic"},
        },
    )
