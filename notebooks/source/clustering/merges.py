"""Cut a dendrogram, under each of three linkages."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from scipy.cluster import hierarchy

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

from .plane import CLUSTERS, Points, as_points, groups, move_or_add, plot_clusters, square

# Each top of the dendrogram's axis, and the step of its ticks. The last is above any distance.
TOPS = {3: 0.5, 6: 1, 10: 2, 16: 4}
CUT: style.Look = {"color": style.INK, "linestyle": "--", "linewidth": 1.5}


def two_rows(seed: int = 0) -> Points:
    places = [(x, y) for y in (3.9, 6.1) for x in np.linspace(0.6, 9.4, 11)]
    return as_points(places + np.random.default_rng(seed).uniform(-0.13, 0.13, (22, 2)))


def with_bridge(rows: Points) -> Points:
    return (*rows, *as_points(np.linspace(rows[2], rows[13], 4)[1:3]))


def merges() -> Demo:
    """The linkage decides which clusters a cut gives."""
    return Demo(
        {
            "k": slider("Clusters k", 1, len(CLUSTERS), 2),
            "linkage": choice("Linkage", ["Single", "Complete", "Average"], "Single"),
        },
        setup,
        draw,
        panels=(4, 5),
        state={"points": two_rows()},
        scenarios={
            "A bridge": {"points": with_bridge(two_rows())},
            "Three groups": {"points": groups([(2, 2), (4, 8), (8, 4)], 0.7, 8), "k": 3},
        },
        grab=grab,
    )


def top_of(now: State) -> int:
    return next(top for top in TOPS if tree(now.points, now.linkage)[-1, 2] < 0.97 * top)


def setup(ax: Axes, dendrogram: Axes) -> None:
    square(ax, "Clusters")
    dendrogram.set(title="Dendrogram", xlabel="examples", ylabel="height of the merge", xticks=[])
    dendrogram.set_xlim(0, 1)
    leave_room(dendrogram, "y", "3.0")
    legend(ax, {"the cut": CUT})


def draw(now: State, ax: Axes, dendrogram: Axes) -> str:
    X, merged = np.array(now.points), tree(now.points, now.linkage)
    N, top = len(X), top_of(now)
    rescale(dendrogram, "y", (-0.03 * top, top), np.arange(0, top + 0.1, TOPS[top]))
    across = np.zeros(2 * N - 1)  # The examples are the first N nodes, and each merge is one more.
    across[hierarchy.leaves_list(merged)] = (np.arange(N) + 0.5) / N
    heights = np.concatenate([np.zeros(N), merged[:, 2]])
    joined, brackets = np.arange(N), []
    for node, (a, b) in enumerate(merged[:, :2].astype(int), N):
        across[node] = across[[a, b]].mean()
        brackets += [*zip(across[[a, a, b, b]], heights[[a, node, node, b]], strict=True)]
        brackets.append((np.nan, np.nan))
        if node < 2 * N - now.k:
            joined[(joined == a) | (joined == b)] = node
    cluster = np.array([list(dict.fromkeys(joined)).index(node) for node in joined])

    plot_clusters(ax, X, cluster, markersize=7)
    dendrogram.plot(*np.transpose(brackets), color=style.GREY, linewidth=1.5)
    plot_clusters(dendrogram, np.column_stack([across, heights])[:N], cluster)
    below, above = np.append(heights, top)[[-now.k - 1, -now.k]]
    dendrogram.plot([0, 1], [(below + above) / 2] * 2, **CUT)

    if now.k == 1:
        return f"The last merge, at the height {below:.2f}, puts all {N} examples in one cluster."
    *sizes, smallest = sorted(np.bincount(cluster), reverse=True)
    return (
        f"{now.linkage} linkage, cut between the heights {below:.2f} and {above:.2f}, gives "
        f"clusters of {', '.join(map(str, sizes))} and {smallest} examples."
    )


@lru_cache(maxsize=6)
def tree(points: Points, linkage: str) -> np.ndarray:
    return hierarchy.linkage(points, linkage.lower())


def grab(now: State, press: Pointer) -> Move | None:
    if not press.panel:
        return move_or_add(now, press)
    heights = tree(now.points, now.linkage)[:, 2]
    return lambda to: {"k": 1 + int(np.sum(heights > to.y))}
