"""A trend that reverses when three species are pooled."""

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers import datasets
from mlintro_helpers.live import Demo, State, legend, slider, style, toggle
from mlintro_helpers.models import Array, LinearRegression

POOLED = {**style.ESTIMATE, "color": style.INK}
BIRD = {**style.DATA, "color": style.GREY, "markersize": 4}


def simpson() -> Demo:
    """Bill depth against bill length, for all the penguins and for each species."""
    penguins = datasets.penguins()
    bills = np.column_stack([penguins.bill_length, penguins.bill_depth])
    groups = {str(name): bills[penguins.species == name] for name in np.unique(penguins.species)}

    def setup(ax: Axes) -> None:
        ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)", xlim=(31, 61), ylim=(12.5, 22))
        ax.set(xticks=range(35, 61, 5), yticks=range(14, 23, 2))
        birds = dict(zip(groups, style.CLASSES, strict=True))
        legend(ax, birds | {"any species": BIRD, "line for all": POOLED})

    def draw(now: State, ax: Axes) -> str:
        moved = [
            group + now.together / 100 * (bills.mean(axis=0) - group.mean(axis=0))
            for group in groups.values()
        ]
        within = []
        if now.by_species:
            for name, group, dots, look in zip(
                groups, moved, style.CLASSES, style.CLASS_LINES, strict=True
            ):
                ax.plot(*group.T, **{**dots, "markersize": 4}, alpha=0.6, markeredgewidth=0)
                within.append(f"{name} {plot_line(ax, group, {**look, 'zorder': 3}):+.3f}")
        else:
            ax.plot(*np.vstack(moved).T, **BIRD)
        slope = plot_line(ax, np.vstack(moved), {**POOLED, "zorder": 4})
        caption = f"The line for all {len(bills)} penguins has slope {slope:+z.3f}."
        if now.together:
            caption = f"The species have slid {now.together}% of the way together. {caption}"
        return (
            f"{caption} Within species the slopes are {', '.join(within)}." if within else caption
        )

    return Demo(
        {
            "together": slider("Slide together (%)", 0, 100, 0, step=5),
            "by_species": toggle("Show the species", True),
        },
        setup,
        draw,
        scenarios={
            "Pooled": {"by_species": False},
            "By species": {"by_species": True},
            "Slid together": {"together": 100, "by_species": True},
        },
        constrain=lambda now, given: {"by_species": True} if given == {"together"} else {},
    )


def plot_line(ax: Axes, bills: Array, look: style.Look) -> float:
    """Draw the least-squares line across these birds, and return its slope."""
    lengths, depths = bills.T
    model, ends = LinearRegression().fit(lengths, depths), [lengths.min(), lengths.max()]
    ax.plot(ends, model.predict(ends), **look)
    return model.weights[1]
