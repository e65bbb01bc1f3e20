"""The demo engine: a drawing function in, a live widget out. See docs/author/demos.md."""

from mlintro_helpers.live import style
from mlintro_helpers.live.canvas import State
from mlintro_helpers.live.controls import choice, counts, slider, steps, text, toggle
from mlintro_helpers.live.demo import Demo
from mlintro_helpers.live.pointer import Move, Pointer
from mlintro_helpers.live.shapes import (
    fill_bars,
    fill_levels,
    fill_under,
    outline,
    plot_uprights,
    write_outlines,
)
from mlintro_helpers.live.style import legend
from mlintro_helpers.live.ticks import leave_room, rescale

__all__ = [
    "Demo",
    "Move",
    "Pointer",
    "State",
    "choice",
    "counts",
    "fill_bars",
    "fill_levels",
    "fill_under",
    "leave_room",
    "legend",
    "outline",
    "plot_uprights",
    "rescale",
    "slider",
    "steps",
    "style",
    "text",
    "toggle",
    "write_outlines",
]
