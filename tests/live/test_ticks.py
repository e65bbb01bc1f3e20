"""An axis that `draw` rescales."""

import io

import numpy as np
import pytest
from scipy.ndimage import binary_dilation

from mlintro_helpers.live import Demo, leave_room, outline, rescale, slider
from mlintro_helpers.live.canvas import Canvas, Drawing, State


def ruler(ticks=None, **options):
    def setup(ax):
        ax.set(xlim=(0, 1), ylabel="y")
        leave_room(ax, "y")

    def draw(now, ax):
        rescale(ax, "y", (0, now.top), ticks or np.linspace(0, now.top, 5))
        ax.plot([0, 1], [0, 1])
        return ""

    return Demo({"top": slider("Top", 1, 9, 1)}, setup, draw, **options)


@pytest.mark.parametrize("axis", "xy")
def test_the_ticks_are_where_matplotlib_draws_them(axis):
    limits, ticks = (-0.6, 2.3), [-0.5, 0, 0.5, 2]

    def ink(setup, draw):
        def placed(ax):
            ax.set(xticks=[], yticks=[], position=(0.2, 0.2, 0.6, 0.6), in_layout=False)
            setup(ax)

        canvas = Canvas(Drawing(placed, lambda now, ax: draw(ax) * "", (1,), None), State())
        canvas.render(State())
        return np.asarray(canvas.image)[..., 0] < 200

    ours = ink(
        lambda ax: leave_room(ax, axis, "−0.5"), lambda ax: int(rescale(ax, axis, limits, ticks))
    )
    theirs = ink(lambda ax: ax.set(**{f"{axis}lim": limits, f"{axis}ticks": ticks}), lambda ax: 0)
    assert not (ours & ~binary_dilation(theirs, iterations=3)).any()
    assert not (theirs & ~binary_dilation(ours, iterations=3)).any()


@pytest.mark.parametrize(
    ("ticks", "numerals"),
    [
        (None, ["0.00", "0.25", "0.50", "0.75", "1.00"]),
        (np.arange(-0.3, 1.3, 0.3).tolist(), ["0.0", "0.3", "0.6", "0.9"]),
        ([0, np.nan, 1, 2.5], ["0", "1"]),
        ({0: "none", 1: "all", 2: "beyond"}, ["none", "all"]),
    ],
)
def test_numerals_share_their_decimals_and_stay_within_the_limits(ticks, numerals):
    assert list(ruler(ticks).figure().axes[0].artists[0].numerals.values()) == numerals


def test_another_range_needs_no_new_background_and_leaves_no_trace():
    demo = ruler()
    opening, background = demo.frame, demo._canvas()._background
    demo.set(top=9)
    assert demo.frame != opening
    demo.press("Reset")
    assert (demo.frame, demo._canvas()._background) == (opening, background)


def test_a_press_is_read_on_the_axes_on_screen_and_not_on_those_drawn_ahead():
    demo = ruler(state={"y": 0}, grab=lambda now, press: lambda to: {"y": to.y})
    box = demo._canvas().panels[0].get_position()
    assert "jpeg" in demo._ahead([9], "top", light=False)
    middle = (0.5, box.y0 + box.height / 2)
    demo.drag(middle, middle)
    assert demo.values["y"] == pytest.approx(0.5)


def test_what_would_not_follow_the_axis_is_refused():
    def drawing_setup(ax):
        ax.plot([0, 1])
        leave_room(ax, "y")

    assert "Move that to draw" in str(Demo({}, drawing_setup, lambda now, ax: "").error)
    forgot = Demo({}, lambda ax: None, lambda now, ax: rescale(ax, "x", (0, 2), [1]))
    assert 'leave_room(ax, "x")' in str(forgot.error)


@pytest.mark.parametrize("kind", ["svg", "pdf"])
def test_a_saved_picture_has_the_ticks(kind):
    def size(ticks):
        file = io.BytesIO()
        ruler(ticks).figure().savefig(file, format=kind)
        return len(file.getvalue())

    assert size([0, 0.25, 0.5]) > size([7]) + 500


def test_an_outline_is_as_wide_as_the_typeset_words():
    from matplotlib.textpath import TextPath

    ours, theirs = outline("x = −0.5"), TextPath((0, 0), "x = −0.5", size=1)
    assert ours.get_extents().size == pytest.approx(theirs.get_extents().size, abs=0.02)
    assert abs(ours.get_extents().intervalx.mean()) < 0.05
