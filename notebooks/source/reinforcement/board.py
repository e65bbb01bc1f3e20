"""The picture of a grid world, with a value and the greedy moves in each square."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.path import Path

from mlintro_helpers.live import outline, style, write_outlines

from .grid import ACTIONS, COLUMNS, EMPTY, PAYS, PLACES, ROWS, WALL, greedy, route

SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
HOME: style.Look = {"facecolor": "none", "edgecolor": style.INK, "linewidth": 2.5}
ARROW: style.Look = {"color": style.INK, "marker": ">", "markersize": 5, "linestyle": "none"}
ROUTE: style.Look = {"color": style.tint(style.ORANGE, 0.55), "linewidth": 5}
HEADS = [  # An arrowhead for each action, in units of the font's size.
    Path(0.32 * np.array([(x, y), (y - x, -x - y), (-x - y, x - y), (x, y)])) for x, y in ACTIONS
]
KEY = {"start": HOME, "greedy move": ARROW, "route": ROUTE}


def set_up_board(ax: Axes, title: str) -> None:
    ax.set(title=title, aspect="equal", xlim=(-0.55, COLUMNS - 0.45), ylim=(0.45 - ROWS, 0.55))
    ax.set_axis_off()


def draw_board(ax: Axes, grid: str, start: int, Q: np.ndarray) -> None:
    V, best = Q.max(axis=1), greedy(Q)
    fills = [fill(kind, value) for kind, value in zip(grid, V, strict=True)]
    squares = PolyCollection(
        PLACES[[*range(len(grid)), start], None] + SQUARE,
        facecolors=[*fills, HOME["facecolor"]],
        edgecolors=[style.GREY] * len(grid) + [HOME["edgecolor"]],
        linewidths=[1] * len(grid) + [HOME["linewidth"]],
        joinstyle="miter",
    )
    ax.add_collection(squares, autolim=False)
    ax.plot(*PLACES[route(grid, start, Q)].T, **ROUTE, zorder=1)
    decided = np.array([kind == EMPTY for kind in grid]) & ~best.all(axis=1)
    chosen, actions = np.nonzero(best & decided[:, None])
    shown = [s for s, kind in enumerate(grid) if kind != WALL]
    shapes = [*(HEADS[a] for a in actions), *(outline(label(grid[s], V[s])) for s in shown)]
    beside = PLACES[chosen] + np.array(ACTIONS)[actions] * (0.41, 0.33)
    write_outlines(ax, shapes, np.vstack([beside, PLACES[shown]]), size=10.5)


def fill(kind: str, value: float) -> str:
    if kind == WALL:
        return style.GREY
    if kind in PAYS:
        return style.tint(style.GREEN if PAYS[kind] > 0 else style.RED, 0.6)
    return style.tint(style.BLUE if value > 0 else style.RED, min(abs(value), 12) / 30)


def label(kind: str, value: float) -> str:
    if kind != EMPTY:
        return signed(PAYS[kind], "+d")
    return signed(value, "z.2f" if abs(value) < 9.995 else ".1f")


def signed(value: float, form: str = "z.2f") -> str:
    return format(value, form).replace("-", "−")
