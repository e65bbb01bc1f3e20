"""A tree that the learner grows, beside its regions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import (
    Demo,
    Move,
    Pointer,
    State,
    choice,
    legend,
    outline,
    style,
    write_outlines,
)
from mlintro_helpers.models.regression_tree import best_split

from . import plane

MAX_DEPTH = 3
Splits = tuple[tuple[str, int, float], ...]  # a node's path, its feature and its threshold
CORNER = plane.labelled(
    [(1, 2), (1, 7), (2, 5), (2, 9), (3, 1), (3, 7), (6, 2), (8, 1), (9, 3)],
    [(5, 6), (6, 8), (7, 5), (7, 9), (8, 7), (9, 6), (9, 9)],
)
XOR = plane.labelled(
    [(a + shift, b + shift) for shift in (0, 5) for a in (2, 3) for b in (2, 3)],
    [(a + shift, b + 5 - shift) for shift in (0, 5) for a in (2, 3) for b in (2, 3)],
)
DIAGONAL = plane.labelled([(a, a - 1) for a in range(2, 10)], [(a, a + 1) for a in range(1, 9)])


@dataclass(frozen=True)
class Node:
    """A region, the rows (x₁, x₂, class) in it, and its path from the root in L's and R's."""

    path: str
    box: plane.Box
    rows: np.ndarray

    @property
    def counts(self) -> np.ndarray:
        return np.bincount(self.rows[:, 2], minlength=2)

    def children(self, feature: int, threshold: float) -> tuple["Node", "Node"]:
        a, b, c, d = self.box
        low = (a, b, c, threshold) if feature else (a, threshold, c, d)
        high = (a, b, threshold, d) if feature else (threshold, b, c, d)
        left = self.rows[:, feature] <= threshold
        return (
            Node(self.path + "L", low, self.rows[left]),
            Node(self.path + "R", high, self.rows[~left]),
        )


def leaves_of(points: plane.Points, splits: Splits) -> list[Node]:
    leaves = {"": Node("", (0, plane.SIDE, 0, plane.SIDE), np.array(points))}
    for path, feature, threshold in splits:
        leaves |= {child.path: child for child in leaves.pop(path).children(feature, threshold)}
    return [leaves[path] for path in sorted(leaves)]


def weighted_gini(points: plane.Points, splits: Splits) -> float:
    leaves = leaves_of(points, splits)
    return sum(2 * leaf.counts.prod() / max(len(leaf.rows), 1) for leaf in leaves) / len(points)


def with_best_split(points: plane.Points, splits: Splits) -> Splits:
    """Add the split that leaves the lowest weighted Gini impurity, if any leaf can be split."""
    candidates = [
        (*splits, (leaf.path, *split))
        for leaf in leaves_of(points, splits)
        if len(leaf.path) < MAX_DEPTH and leaf.counts.all()
        if (split := best_split(leaf.rows[:, :2].astype(float), leaf.rows[:, 2].astype(float)))
    ]
    return min(candidates, key=lambda more: weighted_gini(points, more), default=splits)


def greedy(points: plane.Points, count: int) -> Splits:
    splits: Splits = ()
    for _ in range(count):
        splits = with_best_split(points, splits)
    return splits


def draw_tree(ax: Axes, leaves: list[Node], splits: Splits) -> None:
    across = {leaf.path: (i + 0.5) / len(leaves) for i, leaf in enumerate(leaves)}
    edges = []
    for path, _, _ in reversed(splits):
        across[path] = (across[path + "L"] + across[path + "R"]) / 2
        for child in (path + "L", path + "R"):
            edges += [(across[path], len(path) + 0.16), (across[child], len(child) - 0.2)]
            edges += [(np.nan, np.nan)]
    ax.plot(*np.reshape(edges, (-1, 2)).T, **style.GUIDE)
    words = {path: f"x{'₁₂'[feature]}≤{threshold:g}" for path, feature, threshold in splits}
    words |= {leaf.path: "{}:{}".format(*leaf.counts) for leaf in leaves}
    places = [(across[path], len(path)) for path in words]
    write_outlines(ax, [outline(text) for text in words.values()], places, size=11.5)
    for kind, look in enumerate(plane.MARKS):
        won = [leaf.path for leaf in leaves if leaf.counts[kind] > leaf.counts[1 - kind]]
        ax.plot([across[path] for path in won], [len(path) + 0.27 for path in won], **look)


def setup(regions: Axes, tree: Axes) -> None:
    plane.set_up_square(regions, "Regions")
    tree.set(xlim=(-0.04, 1.04), ylim=(MAX_DEPTH + 0.5, -0.3), xticks=[], yticks=[])
    tree.set(title="Tree (yes goes left)", xlabel="a leaf shows circles : triangles")
    tree.spines[:].set_visible(False)
    legend(regions, {"predicts circle": plane.AREAS[0], "predicts triangle": plane.AREAS[1]})


def draw(now: State, regions: Axes, tree: Axes) -> str:
    leaves = leaves_of(now.points, now.splits)
    for kind, look in enumerate(plane.AREAS):
        won = [leaf.box for leaf in leaves if leaf.counts[kind] > leaf.counts[1 - kind]]
        plane.fill_boxes(regions, won, look)
    plane.fill_boxes(regions, [leaf.box for leaf in leaves], {"fill": False, "color": style.INK})
    plane.plot_points(regions, now.points)
    draw_tree(tree, leaves, now.splits)
    wrong = sum(leaf.counts.min() for leaf in leaves)
    action, which = now.click
    advice = (
        f"Click in a region to split it on x{'₁₂'[which]}, down to depth {MAX_DEPTH}."
        if action == "split"
        else f"Drag a point, or click an empty place to add a {('circle', 'triangle')[which]}."
    )
    return (
        f"The weighted Gini impurity of the leaves is {weighted_gini(now.points, now.splits):.3f}; "
        f"with no split it is {weighted_gini(now.points, ()):.3f}. "
        f"The tree gets {wrong} of {len(now.points)} points wrong. {advice}"
    )


def grab(now: State, pointer: Pointer) -> Move | None:
    if pointer.panel:
        return None
    action, which = now.click
    if action == "add":
        return plane.drag_or_add(now.points, pointer, which)
    splits = now.splits
    for leaf in leaves_of(now.points, splits):
        a, b, c, d = leaf.box
        if a <= pointer.x <= b and c <= pointer.y <= d and len(leaf.path) < MAX_DEPTH:
            return split_at_pointer(splits, leaf, which)
    return None


def split_at_pointer(splits: Splits, leaf: Node, feature: int) -> Move:
    """Split the leaf halfway between two whole numbers, if the pointer is inside it."""
    low, high = leaf.box[2 * feature], leaf.box[2 * feature + 1]

    def move(to: Pointer) -> dict[str, Any]:
        threshold = int((to.x, to.y)[feature]) + 0.5
        added = [(leaf.path, feature, threshold)] if low < threshold < high else []
        return {"splits": (*splits, *added)}

    return move


def choose_splits() -> Demo:
    """Split regions by clicking, or greedily, and see the tree that this makes."""
    clicks = {
        "splits on x₁": ("split", 0),
        "splits on x₂": ("split", 1),
        "adds a circle": ("add", 0),
        "adds a triangle": ("add", 1),
    }
    return Demo(
        {"click": choice("A click", clicks, ("split", 1))},
        setup,
        draw,
        panels=(1, 1),
        state={"points": CORNER, "splits": greedy(CORNER, 1)},
        grab=grab,
        actions={
            "Add the best split": lambda now: {"splits": with_best_split(now.points, now.splits)},
            "Undo a split": lambda now: {"splits": now.splits[:-1]},
        },
        scenarios={
            "Two splits": {"splits": greedy(CORNER, 2)},
            "A diagonal": {"points": DIAGONAL, "splits": greedy(DIAGONAL, 7)},
            "XOR, one split": {"points": XOR, "splits": (("", 0, 5),)},
            "XOR, depth 2": {"points": XOR, "splits": (("", 0, 5), ("L", 1, 5), ("R", 1, 5))},
        },
    )
