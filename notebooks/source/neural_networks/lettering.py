"""Numbers as text, and text that is cheap enough to draw in every frame."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import outline, write_outlines

Label = tuple[str, tuple[float, float]]


def short(value: float, decimals: int = 2) -> str:
    """Rounded, with a true minus sign and no trailing zeros."""
    return f"{round(value, decimals) + 0.0:g}".replace("-", "−")


def listed(values: np.ndarray, decimals: int = 2) -> str:
    return f"({', '.join(short(value, decimals) for value in values)})"


def write(ax: Axes, labels: Sequence[Label], colour: str, italic: bool = False) -> None:
    """Each text, centred on its place."""
    if labels:
        outlines = [outline(text, italic) for text, _ in labels]
        write_outlines(ax, outlines, [place for _, place in labels], size=10)
        ax.collections[-1].set(facecolor=colour, zorder=4)
