"""Place the initial centroids, or draw them, and follow k-means step by step."""

from functools import lru_cache
from typing import Any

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
    style,
)
from mlintro_helpers.models import Clustering, k_means_plus_plus, k_means_steps

from .plane import (
    CENTROID,
    Points,
    as_points,
    four_groups,
    hold,
    move_or_add,
    plot_centroids,
    plot_clusters,
    square,
)

K, LAST_STEP = 4, 40
POINTS = four_groups()
STUCK = ((1.2, 1.6), (2.9, 3.1), (3.0, 8.6), (7.0, 1.2))
RESCUED = ((1.2, 1.6), (3.4, 2.0), (3.0, 8.6), (8.6, 8.0))
ONE_IN_EACH = ((1.2, 1.6), (7.0, 1.2), (3.0, 8.6), (8.6, 8.0))
START: style.Look = style.DATA | {"marker": "s", "markersize": 9, "markerfacecolor": "white"}


def starts() -> Demo:
    """Where k-means ends depends on where it starts."""
    return Demo(
        {"step": slider("Step", 1, LAST_STEP, LAST_STEP)},
        setup,
        draw,
        panels=(5, 4),
        state={"points": POINTS, "starts": STUCK, "draws": 0},
        scenarios={
            "The first step": {"step": 1},
            "One in each group": {"starts": ONE_IN_EACH},
            "A lucky escape": {"starts": RESCUED},
        },
        actions={"Random start": random_start, "k-means++ start": spread_start},
        grab=grab,
        play="step",
        pace=2,
        last=lambda now: min(len(run(now.points, now.starts)), LAST_STEP),
    )


def random_start(now: State) -> dict[str, Any]:
    drawn = np.random.default_rng(now.draws).choice(now.points, K, replace=False)
    return {"starts": as_points(drawn), "draws": now.draws + 1}


def spread_start(now: State) -> dict[str, Any]:
    drawn = k_means_plus_plus(now.points, K, now.draws)
    return {"starts": as_points(drawn), "draws": now.draws + 1}


def setup(ax: Axes, progress: Axes) -> None:
    square(ax, "Clusters, with k = 4")
    progress.set(title="The objective J", xlabel="step")
    leave_room(progress, "x")
    progress.set(yscale="log", ylim=(10, 10_000), yticks=[10, 100, 1000, 10_000])
    progress.set_yticklabels(["10", "100", "1,000", "10,000"])
    progress.minorticks_off()
    legend(ax, {"initial centroid": START, "centroid": CENTROID, "border": style.GUIDE})


def draw(now: State, ax: Axes, progress: Axes) -> str:
    whole = run(now.points, now.starts)
    steps, room = whole[: now.step], 12 if len(whole) <= 12 else LAST_STEP
    rescale(progress, "x", (0, 1.04 * room), range(0, room + 1, room // 4))
    plot_clusters(ax, np.array(now.points), steps[-1].cluster)
    ax.plot(*np.transpose(now.starts), **START)
    plot_centroids(ax, steps[-1].centres)
    values = [step.spread for step in steps]
    progress.plot(range(1, len(steps) + 1), values, **style.ESTIMATE, marker="o")

    if len(steps) == len(whole):
        news = f"Converged after step {len(steps)}: no example would change cluster."
    elif len(steps) % 2:
        news = f"Step {len(steps)} assigns each example to its nearest centroid."
    else:
        news = f"Step {len(steps)} moves each centroid to the mean of its examples."
    *sizes, smallest = sorted(np.bincount(steps[-1].cluster, minlength=K), reverse=True)
    return (
        f"{news} J = {values[-1]:,.0f}. "
        f"The clusters have {', '.join(map(str, sizes))} and {smallest} examples."
    )


@lru_cache(maxsize=4)
def run(points: Points, centres: Points) -> list[Clustering]:
    return list(k_means_steps(points, centres))


def grab(now: State, press: Pointer) -> Move | None:
    if press.panel:
        return None
    held = press.nearest(*np.transpose(now.starts))
    return move_or_add(now, press) if held is None else hold("starts", now.starts, held)
