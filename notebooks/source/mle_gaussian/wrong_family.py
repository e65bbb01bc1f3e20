"""The best single Gaussian for the flippers, held against a count of the birds."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtr

from mlintro_helpers import datasets, models
from mlintro_helpers.live import (
    Demo,
    State,
    choice,
    fill_under,
    leave_room,
    legend,
    rescale,
    slider,
    style,
)

from .flippers import LENGTHS, WIDTH, flipper_axes, histogram

BIRDS = style.area(style.GREY, 0.3)
COUNTED: style.Look = {"facecolor": "none", "edgecolor": style.INK, "linewidth": 2}
EXPECTED = style.area(style.BLUE, 0.45)
TOP_FOR_ALL, TOP_FOR_ONE = 0.044, 0.08


def wrong_family() -> Demo:
    """Slide a window along the flipper lengths: how many birds does the best Gaussian expect?"""
    penguins = datasets.penguins()

    def draw(now: State, ax: Axes) -> str:
        x, top = penguins.flipper_length, TOP_FOR_ALL
        if now.species != "All":
            x, top = x[penguins.species == now.species], TOP_FOR_ONE
        rescale(ax, "y", (0, top), np.arange(9) / 100)
        best = models.Gaussian.fit(x)
        sd = np.sqrt(best.variance)
        histogram(ax, x, BIRDS)
        ax.plot(LENGTHS, best.density(LENGTHS), **style.ESTIMATE)

        low, high = now.centre - WIDTH / 2, now.centre + WIDTH / 2
        window = np.linspace(low, high, 16)
        counted = np.sum((low < x) & (x < high))
        expected = len(x) * (ndtr((high - best.mean) / sd) - ndtr((low - best.mean) / sd))
        height = counted / (len(x) * WIDTH)
        fill_under(ax, window, best.density(window), EXPECTED)
        ax.fill([low, low, high, high], [0, height, height, 0], **COUNTED)
        label = 0.85 * top
        ax.plot(
            [now.centre] * 2, [max(height, float(best.density(now.centre))), label], **style.GUIDE
        )
        ax.text(
            now.centre,
            label,
            f"expected {expected:.0f}\ncounted {counted}",
            ha="center",
            va="bottom",
        )
        return (
            f"The best Gaussian for these {len(x)} birds has mean {best.mean:.1f} mm and standard "
            f"deviation {sd:.1f} mm. Between {low} and {high} mm it expects {expected:.0f} of "
            f"them. The real count is {counted}."
        )

    return Demo(
        {
            "centre": slider("Interval centre (mm)", 170, 230, 205, step=WIDTH),
            "species": choice("Species", ["All", *np.unique(penguins.species).tolist()], "All"),
        },
        setup,
        draw,
        scenarios={
            "The first peak": {"centre": 190},
            "Adelie only": {"centre": 190, "species": "Adelie"},
            "Gentoo only": {"centre": 215, "species": "Gentoo"},
        },
        grab=lambda now, press: lambda pointer: {"centre": WIDTH * round(pointer.x / WIDTH)},
    )


def setup(ax: Axes) -> None:
    flipper_axes(ax, "One Gaussian for the flippers", TOP_FOR_ALL)
    leave_room(ax, "y")
    legend(
        ax,
        {"birds": BIRDS, "best Gaussian": style.ESTIMATE, "expected": EXPECTED, "counted": COUNTED},
    )
