"""Drawing: a fixed background, rendered once, under the few artists that move."""

import io
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text
from PIL import Image

from mlintro_helpers.live.style import course_look
from mlintro_helpers.live.ticks import SIZE, Room

DPI = 100
WIDE = (8.8, 3.7)  # Inches. A narrow figure, for a phone, stacks its panels at half this width.
LAYOUT = ConstrainedLayoutEngine(w_pad=0.08, h_pad=0.06, wspace=0.04)
ABOVE_BACKGROUND = 100
RUN = 16  # Pixels.


class State(SimpleNamespace):
    """The present value of each control and state variable, by name: `now.prior`."""


@dataclass(frozen=True)
class Drawing:
    """What an author wrote: the arguments of `Demo` that make its picture."""

    setup: Callable[..., None]
    draw: Callable[..., str]
    panels: Sequence[float]
    view: Callable[[State], Hashable] | None

    def view_of(self, now: State) -> tuple[Hashable, ...]:
        """What `setup` may depend on: nothing, or one value."""
        return (self.view(now),) if self.view else ()


@lru_cache(maxsize=3)
def _renderer(width: int, height: int, dpi: float) -> RendererAgg:
    return RendererAgg(width, height, dpi)


class SharedCanvas(FigureCanvasAgg):
    """Figures of one size paint on the same pixels, and share what is known of their texts."""

    def get_renderer(self) -> RendererAgg:
        return _renderer(*self.get_width_height(physical=True), self.figure.dpi)


class Background:
    """A renderer's pixels, to paint again. Most are bare paper, so only runs with ink are kept."""

    def __init__(self, renderer: RendererAgg) -> None:
        pixels = np.asarray(renderer.buffer_rgba()).view(np.uint32)
        self._runs = pixels.reshape(-1, math.gcd(pixels.size, RUN))  # Not a copy.
        self._paper = self._runs[0, 0]
        self._inked = np.flatnonzero((self._runs != self._paper).any(axis=1))
        self._ink = self._runs[self._inked]

    def restore(self) -> None:
        self._runs.fill(self._paper)
        self._runs[self._inked] = self._ink


class Canvas:
    """A figure with its axes set up for one view, on which states are drawn in turn."""

    def __init__(
        self, drawing: Drawing, now: State, density: float = 1, narrow: bool = False
    ) -> None:
        self._draw = drawing.draw
        with course_look():
            self.figure = _blank_figure(drawing.panels, DPI * density, narrow)
            self._renderer = SharedCanvas(self.figure).get_renderer()
            self.panels: list[Axes] = self.figure.axes
            drawing.setup(*drawing.view_of(now), *self.panels)
            self._places = [ax.get_position(original=True) for ax in self.figure.axes]
            self._lay_out()
        for ax in self.figure.axes:
            ax.set_autoscale_on(False)
        axes = [axis for ax in self.panels for axis in (ax.xaxis, ax.yaxis)]
        self.rescalable = [axis for axis in axes if isinstance(axis.get_major_locator(), Room)]
        if any(axis.axes.has_data() for axis in self.rescalable):
            raise RuntimeError("setup drew on a panel that draw may rescale. Move that to draw.")
        self._fixed = {artist for ax in self.figure.axes for artist in ax.get_children()}
        self._fittings = self._present_fittings()
        # Titles and labels are there from the start, so `draw` can only change their words.
        labels = [axis.label for ax in self.figure.axes for axis in (ax.xaxis, ax.yaxis)]
        texts = [a for ax in self.figure.axes for a in ax.get_children() if isinstance(a, Text)]
        self._words = {text: text.get_text() for text in (*labels, *texts, *self.figure.texts)}
        self._reworded: dict[Text, int] = {}  # Those that this state changes, and their lines.
        self._background: Background | None = None

    @property
    def painted(self) -> bool:
        """Whether the background is ready, so that a frame is cheap."""
        return self._background is not None

    def compose(self, now: State) -> str:
        """Put the artists of one state on the figure, in place of the last. Return its caption."""
        self._clear()
        with course_look():
            for ax in self.panels:
                ax.set_prop_cycle(None)
            caption = self._draw(now, *self.panels)
        if not isinstance(caption, str):
            raise TypeError("draw must return the caption, as a string.")
        for name, present in self._present_fittings().items():
            if present != self._fittings[name]:
                raise RuntimeError(f"draw changed {name}. Set them in setup.")
        self._make_room()
        # A full redraw then stacks the artists just as a live frame does.
        for artist in self._moving():
            artist.set_zorder(artist.get_zorder() + ABOVE_BACKGROUND)
        return caption

    def finished(self, now: State) -> Figure:
        """The figure of one state, with pixels of its own. The canvas is not used again."""
        self.compose(now)
        FigureCanvasAgg(self.figure)
        return self.figure

    def render(self, now: State) -> str:
        """Like `compose`, and paint the result into `image` over the cached background."""
        caption = self.compose(now)
        moving = self._moving()
        self._background = self._background or self._paint_background(moving)
        self._background.restore()
        for artist in (*self._reworded, *moving):
            artist.draw(self._renderer)
        return caption

    @property
    def image(self) -> Image.Image:
        """The pixels last rendered. They are not copied, so any canvas's `render` changes them."""
        pixels = self._renderer.buffer_rgba()
        return Image.frombuffer("RGBX", (pixels.shape[1], pixels.shape[0]), pixels, "raw")

    def jpeg(self, light: bool = False) -> bytes:
        """A live frame: this is Pillow's fastest encoding that keeps thin coloured lines sharp.

        A light one has a quarter of the bytes or so, and is seen only while a slider is moving.
        """
        file = io.BytesIO()
        if light:
            self.image.reduce(max(1, int(self.figure.dpi // DPI))).save(file, "JPEG", quality=75)
        else:
            self.image.save(file, "JPEG", quality=90, subsampling=0)
        return file.getvalue()

    def png(self) -> bytes:
        """A picture to store."""
        file = io.BytesIO()
        self.image.convert("RGB").save(file, "PNG")
        return file.getvalue()

    def _moving(self) -> list[Artist]:
        return [
            artist
            for ax in self.figure.axes
            for artist in sorted(ax.get_children(), key=Artist.get_zorder)
            if artist not in self._fixed
        ]

    def _clear(self) -> None:
        for artist in self._moving():
            artist.remove()
        for ax in self.panels:
            ax.containers.clear()
        for text, words in self._words.items():
            text.set_text(words)

    def _make_room(self) -> None:
        """Lay the figure out again if `draw` words other titles or labels than it last did."""
        reworded = {
            text: len(text.get_text().splitlines())
            for text, words in self._words.items()
            if text.get_text() != words
        }
        if reworded != self._reworded:
            self._reworded, self._background = reworded, None
            for artist in self._moving():
                artist.set_in_layout(False)
            for ax, place in zip(self.figure.axes, self._places, strict=True):
                ax.set(position=place, in_layout=True)
            # Letters differ in height. Where setup's words will serve, the panels must not shift.
            drawn = {text: text.get_text() for text in reworded}
            for text, lines in reworded.items():
                if lines == len(self._words[text].splitlines()):
                    text.set_text(self._words[text])
            with course_look():
                self._lay_out()
            for text, words in drawn.items():
                text.set_text(words)

    def _lay_out(self) -> None:
        LAYOUT.execute(self.figure)
        self.figure.set_layout_engine("none")

    def _paint_background(self, moving: list[Artist]) -> Background:
        # A label is made transparent and not hidden, so that it still finds its place.
        shown = [artist for artist in moving if artist.get_visible()]
        alphas = {text: text.get_alpha() for text in self._reworded}
        for artist in shown:
            artist.set_visible(False)
        for text in alphas:
            text.set_alpha(0)
        self._renderer.clear()
        try:
            with course_look():
                self.figure.draw(self._renderer)
        finally:
            for artist in shown:
                artist.set_visible(True)
            for text, alpha in alphas.items():
                text.set_alpha(alpha)
        # These two measure each new artist, a vertex at a time, for limits that are fixed.
        for ax in self.panels:
            vars(ax).update(add_line=ax.add_artist, add_patch=ax.add_artist)
        return Background(self._renderer)

    def _present_fittings(self) -> dict[str, list[Any]]:
        """What only `setup` may change, since it is in the background or decides the layout."""
        axes = [axis for ax in self.panels for axis in (ax.xaxis, ax.yaxis)]
        figure = self.figure
        return {
            "the limits of the axes": [
                tuple(axis.get_view_interval()) for axis in axes if axis not in self.rescalable
            ],
            "the scales or ticks of the axes": [
                (axis.get_major_locator(), axis.get_major_formatter()) for axis in axes
            ],
            "the figure's own titles or legends (suptitle, legend)": figure.texts + figure.legends,
            "the figure's panels (colorbar, twinx)": figure.axes,
        }


def _blank_figure(panels: Sequence[float], dpi: float, narrow: bool) -> Figure:
    """A figure of empty panels with these relative widths."""
    size = (WIDE[0] / 2, 1 + 2.7 * len(panels)) if narrow else WIDE
    grid: dict[str, Any] = (
        {"nrows": len(panels)} if narrow else {"ncols": len(panels), "width_ratios": panels}
    )
    figure = Figure(figsize=size, dpi=dpi, layout=LAYOUT)
    for ax in figure.subplots(squeeze=False, **grid).flat:
        ax.tick_params(labelsize=SIZE)  # Or they follow the settings of whoever saves it.
    return figure
