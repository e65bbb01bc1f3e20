"""Move a query among keys, and see which values it averages."""

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers import models
from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    legend,
    outline,
    plot_uprights,
    slider,
    style,
    toggle,
    write_outlines,
)

KEYS, VALUES, MOST = ((1, 0), (0, 1), (1, 1)), ((1, 0), (0, 2), (3, 3)), 6
TOKEN: style.Look = style.DATA | {"color": style.tint(style.SKY, 0.6), "markersize": 14}
QUERY: style.Look = style.DATA | {"color": style.RED, "marker": "^", "markersize": 10}
OUTPUT: style.Look = style.DATA | {"color": style.BLUE, "marker": "D", "markersize": 8}


def _draw_tokens(ax: Axes, places: np.ndarray) -> None:
    ax.plot(*places.T, **TOKEN)
    write_outlines(ax, [outline(str(i + 1)) for i in range(len(places))], places, size=10)
    ax.collections[-1].set_zorder(3)


def query() -> Demo:
    """The keys, the attention weights and the values of a few tokens."""

    def setup(keys: Axes, bars: Axes, values: Axes) -> None:
        keys.set_title("Keys and the query")
        values.set_title("Values and the output")
        for ax in (keys, values):
            ticks = range(-4, 5, 2)
            ax.set(xlim=(-4.5, 4.5), ylim=(-4.5, 4.5), xticks=ticks, yticks=ticks, aspect="equal")
            ax.axhline(0, **style.GUIDE)
            ax.axvline(0, **style.GUIDE)
        bars.set(title="Weights", xlabel="token", xlim=(0.4, MOST + 0.6), ylim=(0, 1))
        bars.set(xticks=range(1, MOST + 1), yticks=[0, 0.5, 1])
        legend(keys, {"token": TOKEN, "query": QUERY, "output": OUTPUT})

    def draw(now: State, keys: Axes, bars: Axes, values: Axes) -> str:
        q, K, V = np.array([now.q1, now.q2]), np.array(now.keys), np.array(now.values)
        T = len(K)
        seen = (np.arange(T) != 2) | (not now.mask)
        weights = models.attention(q, K[seen], np.eye(T)[seen])
        output = weights @ V
        keys.plot([0, q[0]], [0, q[1]], color=style.RED, linewidth=2)
        for value, weight in zip(V[seen], weights[seen], strict=True):
            line = np.transpose([value, output])
            values.plot(*line, color=style.GREY, linewidth=0.3 + 5 * weight)
        _draw_tokens(keys, K)
        _draw_tokens(values, V)
        keys.plot(*q, **QUERY, zorder=4)
        values.plot(*output, **OUTPUT, zorder=4)
        bar = {"color": style.SKY, "linewidth": 12, "solid_capstyle": "butt"}
        plot_uprights(bars, np.arange(1, T + 1), 0, weights, bar)
        scores = [f"{s:z.2f}" if on else "−∞" for s, on in zip(K @ q / 2**0.5, seen, strict=True)]
        return (
            f"The scores are {', '.join(scores)}. Their softmax gives the weights "
            f"{', '.join(f'{weight:.3f}' for weight in weights)}. The weighted average of the "
            f"values is ({output[0]:z.2f}, {output[1]:z.2f})."
        ).replace("-", "−")

    def grab(now: State, pointer: Pointer) -> Move | None:
        if pointer.panel == 1:
            return None
        if pointer.panel == 0 and pointer.nearest([now.q1], [now.q2]) is not None:
            return lambda to: {"q1": round(to.x, 1), "q2": round(to.y, 1)}
        name = "values" if pointer.panel else "keys"
        tokens = {"keys": now.keys, "values": now.values}
        held = pointer.nearest(*np.transpose(tokens[name]))
        if held is None:
            if len(now.keys) == MOST:
                return None
            held = len(now.keys)
            tokens = {kind: (*old, (pointer.x, pointer.y)) for kind, old in tokens.items()}
        before, after = tokens[name][:held], tokens[name][held + 1 :]
        return lambda to: tokens | {name: (*before, (round(to.x, 1), round(to.y, 1)), *after)}

    return Demo(
        {
            "q1": slider("Query, across", -4, 4, 2, step=0.1),
            "q2": slider("Query, up", -4, 4, 0, step=0.1),
            "mask": toggle("Mask token 3"),
        },
        setup,
        draw,
        panels=(2, 1, 2),
        state={"keys": KEYS, "values": VALUES},
        grab=grab,
        scenarios={
            "A long key": {"q1": 1, "keys": ((1, 0), (0, 1), (3, 1))},
            "A zero query": {"q1": 0},
            "A long query": {"q1": -4, "q2": 4},
        },
    )
