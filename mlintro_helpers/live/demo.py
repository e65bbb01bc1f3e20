"""A demo: controls, a state, and the picture of that state."""

import base64
import os
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import ipywidgets
from matplotlib.figure import Figure

from mlintro_helpers import cells
from mlintro_helpers.language import _
from mlintro_helpers.live import export
from mlintro_helpers.live.ahead import SLOW, FrameSender, Places, same
from mlintro_helpers.live.canvas import DPI, WIDE, Canvas, Drawing, State
from mlintro_helpers.live.controls import assign, reading, require_possible
from mlintro_helpers.live.panel import Panel
from mlintro_helpers.live.picture import Picture
from mlintro_helpers.live.player import Player
from mlintro_helpers.live.pointer import Move, Pointer

Values = Mapping[str, Any]

CACHED_VIEWS = 8


class Demo:
    """A live picture. Leave it on the last line of a cell to show it.

    Parameters
    ----------
    controls : mapping
        Sliders, menus and so on, by the name that `now` gives to their values.
    setup : callable
        `setup(*panels)` draws what never changes, and fixes the limits of the axes.
    draw : callable
        `draw(now, *panels)` draws the state `now`, and returns its caption.
    panels, scenarios, seed, state, view, actions, grab, constrain, play, pace, last : optional
        More panels, buttons, dragging and playing. docs/author/demos.md explains each.

    Examples
    --------
    >>> from mlintro_helpers.live import slider
    >>> demo = Demo({"k": slider("k", 1, 9, 2)}, lambda ax: None, lambda now, ax: f"k = {now.k}")
    >>> demo.set(k=3)
    >>> demo.caption
    'k = 3'
    """

    def __init__(
        self,
        controls: Values,
        setup: Callable[..., None],
        draw: Callable[..., str],
        *,
        panels: Sequence[float] = (1,),
        scenarios: Mapping[str, Values] | None = None,
        seed: int | None = None,
        state: Values | None = None,
        view: Callable[[State], Hashable] | None = None,
        actions: Mapping[str, Callable[[State], Values]] | None = None,
        grab: Callable[[State, Pointer], Move | None] | None = None,
        constrain: Callable[[State, set[str]], Values] | None = None,
        play: str | None = None,
        pace: float = 1,
        last: Callable[[State], int] | None = None,
    ) -> None:
        if last and not play:
            raise ValueError("last is the last step of a slider: name that slider with play.")
        self.name = export.name_of(draw)
        self.controls = dict(controls)
        self.play, self.pace, self.draggable = play, pace, grab is not None
        self._player = Player(self.controls, play, pace, last) if play else None
        self._state = {**(state or {}), **({} if seed is None else {"seed": seed})}
        opening = self.values
        self.scenarios = {label: {**opening, **part} for label, part in (scenarios or {}).items()}
        self.error: Exception | None = None
        self.drawing = Drawing(setup, draw, panels, view)
        self._canvases: dict[Hashable, Canvas] = {}
        self._constrain, self._grab = constrain, grab
        self._move: tuple[Move, Pointer] | None = None
        self._setting = self._stopped = False
        self._frame, self._caption = b"", ""
        self._places, self._sender = Places(self.controls), FrameSender()
        self._cost = 0.0  # Seconds of CPU for the last frame, without its axes.

        self._actions = dict(actions or {})
        if seed is not None:
            self._actions["New sample"] = lambda now: {"seed": now.seed + 1}
        buttons = [[label, "scenario"] for label in self.scenarios]
        buttons += [[label, "action"] for label in self._actions] + [["Reset", "reset"]]
        self._actions["Reset"] = lambda now: opening

        self._picture = Picture(
            buttons=buttons,
            controls=self._places.described(),
            player={"name": play, "pace": pace},
            size=[DPI * inches for inches in WIDE],
            draggable=self.draggable,
            density=float(os.environ.get("MLINTRO_DENSITY", 1)),
        )
        self._picture.observe(self._on_density, "density")
        self._panel = Panel(self.controls, self._picture, self._guarded)
        self._panel.connect(
            self._on_control, self._on_press, self._on_gesture, self._file, self._ahead
        )
        cells.close_on_rerun(self.close)
        self._fit_player(None)
        self._redraw()
        self._cost = 0  # The first frame pays for imports and caches.

    @property
    def values(self) -> dict[str, Any]:
        """The present value of every control and state variable."""
        return {name: reading(control) for name, control in self.controls.items()} | self._state

    @property
    def frame(self) -> bytes:
        """The picture now shown, as JPEG."""
        return self._frame

    @property
    def caption(self) -> str:
        """What the picture now shows, in words."""
        return self._caption

    @property
    def widget(self) -> ipywidgets.Widget:
        """The demo as one widget, to put inside another."""
        return self._panel.root

    @property
    def actions(self) -> list[str]:
        """The labels of the buttons that are neither a scenario nor Reset."""
        return [label for label in self._actions if label != "Reset"]

    def stop_drawing(self) -> None:
        """Let changes move the state and draw nothing, so that many states are found quickly.

        The slider that plays is set to the longest run that there can be.
        """
        self._stopped = True
        if self._player:
            self.controls[self._player.name].max = self._player.longest

    def set(self, **values: Any) -> None:
        """Move controls and state variables together, with one redraw."""
        for name, value in values.items():
            if name in self.controls:
                top = self._player.longest if self._player and name == self.play else None
                require_possible(name, self.controls[name], value, top)
            elif name not in self._state:
                raise ValueError(f"This demo has no {name!r}. It has: {', '.join(self.values)}.")
        self._change(values)

    def press(self, label: str) -> None:
        """Press the button with this label."""
        if label in self.scenarios:
            self._change(self.scenarios[label], scenario=label)
        elif label in self._actions:
            self._change(self._actions[label](self._now()))
        else:
            labels = ", ".join([*self.scenarios, *self._actions])
            raise ValueError(f"This demo has no button {label!r}. It has: {labels}.")

    def drag(self, start: Sequence[float], end: Sequence[float]) -> None:
        """Drag between two places, given as fractions of the picture from its lower left."""
        self._on_gesture(start, end)

    def figure(self) -> Figure:
        """A new, ordinary Figure of the present state, to change or to save."""
        return Canvas(self.drawing, self._now()).finished(self._now())

    def close(self) -> None:
        """Remove the demo from the page and free its memory."""
        self._panel.close()
        self._canvases.clear()
        self._move, self._frame = None, b""

    def _now(self) -> State:
        return State(**self.values)

    def _canvas(self, now: State | None = None) -> Canvas:
        """The canvas of a state's view. The least recently used one makes room for it."""
        now = now or self._now()
        view = self.drawing.view_of(now)
        canvas = self._canvases.pop(view, None) or Canvas(self.drawing, now, self._picture.density)
        self._canvases[view] = canvas
        if len(self._canvases) > CACHED_VIEWS:
            del self._canvases[next(iter(self._canvases))]
        return canvas

    def _change(self, values: Values, scenario: str = "") -> None:
        wanted = self._player.wanted(values) if self._player else None
        self._assign(values)
        asked = self._places.present()
        if self._constrain:
            further = self._constrain(self._now(), set(values))
            self._assign(further)
            wanted = further.get(self.play or "", wanted)
        self._fit_player(wanted)
        with self._picture.hold_sync():
            self._picture.scenario = scenario
            self._redraw()
            self._picture.shot = self._picture.shot | {"pushed": self._places.present() != asked}

    def _fit_player(self, wanted: float | None) -> None:
        if self._player:
            step, end = self._player.fitted(self._now(), wanted)
            with self._quietly():
                self.controls[self._player.name].max = end
            if step != self.values[self._player.name]:
                self._assign({self._player.name: step})

    def _assign(self, values: Values) -> None:
        with self._quietly():
            for name, value in values.items():
                if name in self.controls:
                    assign(self.controls[name], value)
                else:
                    self._state[name] = value

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        """Controls that are moved in here ask for no redraw."""
        self._setting = True
        try:
            yield
        finally:
            self._setting = False

    def _redraw(self) -> None:
        def render() -> None:
            self._caption, self._frame = self._render(self._canvas(), self._now())
            self.error, self._picture.problem = None, ""

        if self._stopped:
            return
        with self._picture.hold_sync():
            self._guarded(render)
            self._sender.enter(self._places.rest(self.values), self._picture.density)
            drawn = () if self.error else (self._caption, self._frame)
            self._picture.shot = self._sender.shot(self._places.present(), *drawn)

    def _render(self, canvas: Canvas, now: State, light: bool = False) -> tuple[str, bytes]:
        start, painted = time.thread_time(), canvas.painted
        caption, jpeg = canvas.render(now), canvas.jpeg(light)
        self._cost = time.thread_time() - start if painted else self._cost
        return caption, jpeg

    def _ahead(self, place: list[Any], moved: str | None, light: bool) -> dict[str, Any]:
        """The frame that would follow if the control `moved` went to `place`. Nothing changes.

        There is none if more would change than that control, or if it is slow to draw. New axes
        are set up all the same, unless for a `light` frame, since they are the dearest part.
        """
        start, new_axes = time.perf_counter(), False
        slow = self._cost > SLOW or not self._sender.repeatable
        answer = {"scene": self._sender.scene, "at": place, "slow": slow}
        with suppress(Exception):  # It is shown if a control really goes there.
            now = State(**self.values | self._places.values(place))
            if moved is None and same(vars(now), self.values) and not self.error:
                answer |= self._sender.frame(place, self._caption, self._frame)
            elif moved and not slow:
                alone = self._moves_alone(moved, now)
                new_axes = self.drawing.view_of(now) not in self._canvases
                if (alone or new_axes) and not (new_axes and light):
                    frame = self._render(self._canvas(now), now, light)
                    answer |= self._sender.frame(place, *frame, light) if alone else {}
        took = time.perf_counter() - start
        return answer | {"took": 1000 * took, "cost": 1000 * (took if new_axes else self._cost)}

    def _moves_alone(self, name: str, now: State) -> bool:
        further = dict(self._constrain(now, {name})) if self._constrain else {}
        if self._player:
            wanted = self._player.wanted({name: getattr(now, name)})
            further.setdefault(self._player.name, self._player.fitted(now, wanted)[0])
        return same(vars(now) | further, vars(now))

    def _file(self, kind: str) -> tuple[str, bytes]:
        name = export.file_name(self.name, self.controls, self._state.get("seed"))
        return f"{name}.{kind}", export.captioned(self.figure(), self.caption, kind)

    def _guarded(self, work: Callable[[], None]) -> None:
        """Do `work`. Jupyter hides what a callback raises, so show it in place and keep it."""
        try:
            work()
        except Exception as error:
            self.error = error
            self._picture.problem = _(
                "The demo failed. {kind}: {error}", kind=type(error).__name__, error=error
            )

    def _on_control(self, name: str) -> None:
        if not self._setting:
            self._change({name: self.controls[name].value})

    def _on_press(self, label: str) -> None:
        self._sender.forget()
        try:
            self.press(label)
        except Exception:
            self._picture.shot = self._sender.shot(self._places.present())  # It awaits one.
            raise

    def _on_density(self, _: Any) -> None:
        self._canvases.clear()
        self._redraw()

    def _on_gesture(self, start: Sequence[float] | None, at: Sequence[float]) -> None:
        """Follow a drag to `at`. `start` is given when the drag is a new one."""
        self._sender.forget()
        if start is not None and self._grab:
            self._move = None
            if (canvas := self._canvas()).rescalable:  # A frame drawn ahead has left its limits.
                canvas.compose(self._now())
            for ax in canvas.panels:
                if ax.get_position().padded(0.01).contains(*start):
                    press = Pointer.at(ax, start)
                    move = self._grab(self._now(), press)
                    self._move = (move, press) if move else None
        if self._move:
            move, press = self._move
            self._change(move(Pointer.at(press.ax, at)))

    def _ipython_display_(self) -> None:
        if self.error:
            raise self.error
        canvas = self._canvas()
        canvas.render(self._now())
        picture = base64.b64encode(canvas.png()).decode()
        if not self._picture.opening:
            self._picture.opening = {"state": self._sender.state, "at": self._places.present()}
        cells.show(
            self.widget,
            {"image/png": picture, "text/plain": f"Demo: {self.caption}"},
            {"image/png": {"width": round(DPI * WIDE[0])}},
        )
        # An output shows one of its forms only, so the caption under a stored picture needs an
        # output of its own. While the demo is live, that output shows an empty widget.
        cells.show(self._panel.blank, {"text/markdown": cells.plain(self.caption)})
