"""Gradient descent, momentum and Adam, from one start in a narrow valley."""

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    leave_room,
    legend,
    rescale,
    slider,
    steps,
    style,
    toggle,
)

from .exercises import adam_step

STEPS, START = 60, (-1.0, 0.3)
LOOKS: dict[str, style.Look] = {
    name: {**style.CLASS_LINES[i], "linewidth": 1.6}
    for i, name in enumerate(["gradient descent", "momentum", "Adam"])
}
ANGLES = np.append(np.linspace(0, 2 * np.pi, 200), np.nan)  # The gap parts two contours.
ELLIPSE = np.array([np.cos(ANGLES), np.sin(ANGLES) / 10])
CONTOURS = np.hstack([radius * ELLIPSE for radius in (0.3, 1, 2, 3, 5, 7)])


def rotation(turned: bool) -> np.ndarray:
    angle = np.radians(-45 if turned else 0)
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def runs(
    start: tuple[float, float], rate: float, beta: float, turned: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Each optimiser's weights and objective, by step. The start turns with the valley."""
    R = rotation(turned)
    hessian = R @ np.diag([1, 100]) @ R.T
    plain = heavy = adam = R @ start
    v = m = s = np.zeros(2)
    visited = [(plain, heavy, adam)]
    for t in range(1, STEPS + 1):
        plain = plain - rate * hessian @ plain
        v = beta * v + hessian @ heavy
        heavy = heavy - rate * v
        adam, m, s = adam_step(adam, m, s, hessian @ adam, t, rate)
        visited.append((plain, heavy, adam))
    paths = np.swapaxes(visited, 0, 1)
    return paths, np.sum((paths @ R) ** 2 * [1, 100], axis=2) / 2


def _written(J: float) -> str:
    if J > 1000:
        return "over 1,000"
    return "under 0.0001" if J < 1e-4 else f"{float(f'{J:.2g}'):g}"


def valley() -> Demo:
    """Three optimisers on J = (w₁² + 100 w₂²)/2."""

    def setup(plane: Axes, curve: Axes) -> None:
        plane.set(title="The valley", xlabel="w₁", ylabel="w₂", aspect="equal")
        plane.set(xlim=(-1.2, 0.6), ylim=(-0.7, 0.7))
        leave_room(plane, "y", "−0.2")
        curve.set(title="The objective", xlabel="step", ylabel="J")
        curve.set(xlim=(0, STEPS + 1), ylim=(-8, 3))
        curve.set_yticks([-8, -6, -4, -2, 0, 2], ["10⁻⁸", "10⁻⁶", "10⁻⁴", "0.01", "1", "100"])
        legend(plane, LOOKS | {"start": style.DATA})

    def draw(now: State, plane: Axes, curve: Axes) -> str:
        rescale(plane, "y", (-0.35, 1.05) if now.turn else (-0.7, 0.7), np.arange(-3, 6) / 5)
        plane.plot(*rotation(now.turn) @ CONTOURS, color=style.tint(style.GREY, 0.5), linewidth=1)
        plane.plot(0, 0, "+", color=style.INK, markersize=12)
        paths, J = (run[:, : now.step + 1] for run in runs(now.start, now.rate, now.beta, now.turn))
        for path, heights, look, end in zip(paths, J, LOOKS.values(), style.CLASSES, strict=True):
            inside = np.abs(path).max(axis=1) < 100  # A renderer is slow on very long dashed lines.
            plane.plot(*path[inside].T, **look)
            plane.plot(*path[inside][-1], **{**end, "markersize": 8, "zorder": 3})
            curve.plot(np.log10(np.maximum(heights, 1e-8)), **look)
        plane.plot(*paths[0, 0], **style.DATA)
        plain, heavy, adam = map(_written, J[:, -1])
        return (
            f"At the start, J is {_written(J[0, 0])}. After step {now.step} it is {plain} with "
            f"gradient descent, {heavy} with momentum, and {adam} with Adam."
        )

    def grab(now: State, pointer: Pointer) -> Move | None:
        if pointer.panel:
            return None
        return lambda to: {"start": tuple((rotation(now.turn).T @ (to.x, to.y)).tolist())}

    return Demo(
        {
            "rate": steps("Learning rate η", [0.005, 0.01, 0.018, 0.021, 0.03, 0.04], 0.018),
            "beta": steps("Momentum β", [0, 0.5, 0.8, 0.9, 0.99], 0.8),
            "step": slider("Step", 0, STEPS, STEPS),
            "turn": toggle("Turn the valley"),
        },
        setup,
        draw,
        panels=(4, 3),
        state={"start": START},
        grab=grab,
        play="step",
        pace=0.25,
        scenarios={
            "A higher rate": {"rate": 0.021},
            "Too much momentum": {"beta": 0.99},
            "Five steps": {"step": 5},
        },
    )
