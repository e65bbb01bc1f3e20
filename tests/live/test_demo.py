import gc
import io
import re
import tracemalloc
import weakref
from types import SimpleNamespace

import matplotlib
import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image

from mlintro_helpers import cells
from mlintro_helpers.live import Demo, choice, legend, slider, style, text
from mlintro_helpers.live.canvas import Background
from mlintro_helpers.live.export import file_name


def make(drawn=None, **options):
    def setup(*arguments):
        arguments[-1].set(xlim=(0, 10), ylim=(0, 10))
        legend(arguments[-1], {"_x": style.DATA, "$5 or $6": style.area(style.SKY)})

    def draw(now, ax):
        if drawn is not None:
            drawn.append(now)
        ax.plot([0, 10], [0, 10 / (now.a - 9)])
        ax.bar([now.a], [now.b])
        return f"a={now.a} b={now.b}"

    controls = {"a": slider("A", 0, 10, 2), "b": choice("B", [1, 2, 3], 1)}
    return Demo(controls, setup, draw, **options)


def test_set_redraws_once_and_a_control_redraws_by_itself():
    drawn = []
    demo = make(drawn)
    demo.set(a=5, b=3)
    demo.controls["a"].value = 6
    assert [(now.a, now.b) for now in drawn] == [(2, 1), (5, 3), (6, 3)]
    assert demo.caption == "a=6 b=3"


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"c": 1}, "no 'c'. It has: a, b"), ({"a": 11}, "between 0 and 10"), ({"b": 4}, "one of")],
)
def test_set_refuses_an_impossible_value_and_changes_nothing(values, cause):
    demo = make()
    with pytest.raises(ValueError, match=cause):
        demo.set(**{"a": 3, **values})
    assert demo.values == {"a": 2, "b": 1}


def test_a_frame_does_not_depend_on_the_frames_before_it():
    demo = make()
    opening = demo.frame
    for a in range(8):
        demo.set(a=a)
    demo.press("Reset")
    assert demo.frame == opening
    assert len(demo._canvas().panels[0].containers) == 1


def test_a_failure_is_shown_kept_and_recovered_from():
    demo = make()
    before = demo.frame
    demo.controls["a"].value = 9
    assert isinstance(demo.error, ZeroDivisionError)
    assert "ZeroDivisionError" in demo._picture.problem
    assert demo.frame == before
    demo.controls["a"].value = 2
    assert (demo.error, demo._picture.problem, demo.frame) == (None, "", before)


def test_drawing_may_not_move_the_axes():
    def draw(now, ax):
        ax.set_xlim(0, 5)
        return "moved"

    assert "Set them in setup" in str(Demo({}, lambda ax: None, draw).error)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda ax: ax.set_xticks([0, 1], ["no", "yes"]), "ticks"),
        (lambda ax: ax.figure.suptitle("Words"), "suptitle"),
        (lambda ax: legend(ax, {"data": style.DATA}), "legend"),
        (lambda ax: ax.twinx(), "twinx"),
    ],
)
def test_what_draw_cannot_show_is_refused_by_name(change, cause):
    def draw(now, ax):
        change(ax)
        return "changed"

    assert cause in str(Demo({}, lambda ax: ax.set(xlim=(0, 1)), draw).error)


@pytest.mark.parametrize("word", ["title", "xlabel", "ylabel"])
def test_words_set_in_draw_look_as_if_set_in_setup(word):
    def pixels(in_setup, in_draw, *moves):
        def draw(now, ax):
            if in_draw[now.a]:
                ax.set(**{word: in_draw[now.a]})
            return ""

        def setup(*arguments):
            arguments[-1].set(**{word: in_setup})

        demo = Demo({"a": slider("A", 0, 3, 0)}, setup, draw)
        for a in moves:
            demo.set(a=a)
        assert demo.error is None
        return np.asarray(demo._canvas().image, dtype=float)

    words = ["First", "Two\nlines", "Other", ""]
    for before, moves, expected in [("", [1, 0, 2], "Other"), ("Old", [1, 3], "Old")]:
        difference = pixels(before, words, *moves) - pixels(expected, [""])
        assert np.abs(difference).mean() < 0.01


def test_a_draw_that_forgets_its_caption_is_told_so():
    assert "return the caption" in str(Demo({}, lambda ax: None, lambda now, ax: None).error)


def test_a_new_sample_moves_the_seed_and_reset_restores_it():
    demo = make(seed=4)
    demo.press("New sample")
    assert demo.values["seed"] == 5
    demo.press("Reset")
    assert demo.values["seed"] == 4


def test_each_view_is_set_up_once():
    demo = make(view=lambda now: now.b)
    first = demo._canvas()
    demo.set(b=2)
    assert demo._canvas() is not first
    demo.set(b=1)
    assert demo._canvas() is first


def test_the_frame_follows_the_screens_density():
    demo = make()
    demo._picture.density = 2
    assert Image.open(io.BytesIO(demo.frame)).size == (1760, 740)


def test_the_learners_own_style_and_ours_leave_each_other_alone():
    ours = make().frame
    with matplotlib.rc_context({"axes.facecolor": "black", "font.size": 30}):
        assert make().frame == ours
        assert matplotlib.rcParams["font.size"] == 30


def test_a_figure_is_new_and_its_legend_is_as_typed():
    demo = make()
    figure = demo.figure()
    assert figure is not demo.figure()
    labels = figure.legends[0].get_texts()
    assert [(text.get_text(), text.get_parse_math()) for text in labels] == [
        ("_x", False),
        ("$5 or $6", False),
    ]


def test_a_drag_keeps_hold_of_its_point_and_stays_on_the_axes():
    def grab(now, press):
        index = press.nearest([1, 5], [1, 5])
        return None if index is None else lambda pointer: {"held": (index, pointer.x, pointer.y)}

    demo = make(grab=grab, state={"held": None})
    box = demo._canvas().panels[0].get_position()
    middle = list(np.mean([box.min, box.max], axis=0))
    demo._picture.gesture = {"id": 1, "start": [box.x1, box.y0], "at": middle}
    assert demo.values["held"] is None
    demo._picture.gesture = {"id": 2, "start": middle, "at": [2, -1]}
    assert demo.values["held"] == pytest.approx((1, 10, 0))


def test_the_played_slider_ends_at_the_last_step():
    demo = make(play="a", last=lambda now: 2 * now.b + 1, scenarios={"End": {"a": 10, "b": 2}})
    slider = demo.controls["a"]
    assert (slider.value, slider.max) == (2, 3)
    demo.set(b=3)
    assert (slider.value, slider.max) == (2, 7)
    demo.press("End")
    assert (demo.caption, slider.max) == ("a=5 b=2", 5)
    demo.controls["b"].value = 3  # At the end, it stays at the end.
    assert demo.caption == "a=7 b=3"
    demo.set(a=10, b=1)
    assert demo.caption == "a=3 b=1"
    with pytest.raises(ValueError, match="between 0 and 10"):
        demo.set(a=11)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"play": "b"}, "must name a slider"),
        ({"play": "a", "pace": 0}, "positive"),
        ({"last": len}, "name that slider with play"),
    ],
)
def test_a_player_that_cannot_work_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        make(**options)


def test_a_saved_file_has_the_demos_name_its_state_and_its_caption():
    demo = make(seed=3)
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        name, svg = demo._file("svg")
    assert name == "test_demo-a-2-b-1-seed-3.svg"
    assert b">a=2 b=1</text>" in svg
    awkward = {"path": text("Path", '../é <b>:"' + "é" * 300)}
    assert re.fullmatch(r"x-path-\.\._é_b_é{40,60}", file_name("x", awkward, None))


@pytest.mark.parametrize("size", [(1760, 740), (1100, 462), (1173, 493)])
def test_a_background_comes_back_exactly_and_its_bare_paper_takes_no_memory(size):
    renderer = RendererAgg(*size, 100)
    pixels, rng = np.asarray(renderer.buffer_rgba()), np.random.default_rng(0)
    pixels[:] = 255
    pixels[-10:] = rng.integers(256, size=pixels[-10:].shape)
    pixels[:, 77, 2] = 254
    expected = pixels.copy()
    tracemalloc.start()
    background = Background(renderer)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    renderer.clear()
    background.restore()
    assert np.array_equal(renderer.buffer_rgba(), expected)
    assert held < expected.nbytes / 10


def test_closing_frees_the_figure_and_every_widget():
    before = set(_instances)
    demo = make(play="a")
    figure = weakref.ref(demo._canvas().figure)
    demo.close()
    gc.collect()
    assert figure() is None
    assert set(_instances) == before


def test_running_a_cell_again_closes_only_its_own_earlier_demos(monkeypatch):
    def run(cell, request):
        parent = {"metadata": {"cellId": cell}, "header": {"msg_id": request}}
        shell = SimpleNamespace(kernel=SimpleNamespace(get_parent=lambda: parent))
        monkeypatch.setattr(cells, "get_ipython", lambda: shell)
        return make()

    demos = [run("one", 1), run("one", 1), run("two", 2), run("one", 3)]
    assert [bool(demo.frame) for demo in demos] == [False, False, True, True]
