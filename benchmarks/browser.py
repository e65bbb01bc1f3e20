"""From the hand to the picture, in JupyterLab in Chromium, near the kernel and far from it.

python -m benchmarks.browser
"""

import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Locator, expect, sync_playwright

from benchmarks.report import HEADLINE_DEMOS, span, table
from mlintro_helpers import chapters
from mlintro_helpers.live.controls import positions
from tests.browser.driver import JupyterLab, find_browser, guard, launch

DENSITY = 2
ROUND_TRIP, MEGABITS = 0.15, 10
RIGHT, LEFT = ["ArrowRight"] * 10, ["ArrowLeft"] * 10
REST = 2000  # Milliseconds on a slider before it is moved.
PAUSE = 300  # Milliseconds between steps.
FIRST = """
%matplotlib inline
%config InlineBackend.figure_format = "retina"
import ipywidgets
from mlintro_helpers import chapters
from mlintro_helpers.live import State
from mlintro_helpers.live.canvas import Canvas

def without_drawing_ahead(demo):
    demo._sender.repeatable = False
    return demo

def under_interact(demo):
    name, slider = next(iter(demo.controls.items()))
    traits = [t for t in ("options", "min", "max", "step", "value") if hasattr(slider, t)]
    def redraw(value):
        now = State(**{**demo.values, name: value})
        display(Canvas(demo.drawing, now).finished(now))
    ipywidgets.interact(redraw, value=type(slider)(**{t: getattr(slider, t) for t in traits}))

plain, label = ipywidgets.IntSlider(), ipywidgets.Label("0")  # label
plain.observe(lambda change: setattr(label, "value", str(change.new)), "value")
ipywidgets.VBox([plain, label]).add_class("floor")
"""
# Press a key on the slider; stop when the first screen refresh with something new is painted.
ONE_MOVE = """async (cell, key) => {
    const shown = () => {
        const image = cell.querySelector(".jp-OutputArea img");
        if (!image) return cell.querySelector(".floor > .widget-label")?.textContent;
        if (!image.complete || !image.naturalWidth) return null;
        const stage = image.closest(".mlintro-stage");
        return stage ? stage.ariaBusy === "false" && image.alt : image.src;
    };
    const before = shown(), start = performance.now();
    const handle = cell.querySelector(".noUi-handle");
    handle.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    do await new Promise(requestAnimationFrame);
    while ((!shown() || shown() === before) && performance.now() < start + 20000);
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - start;
}"""
# A picture counts if it is of another state than the last, and is up at a screen refresh.
LOG_PICTURES = """(cell) => {
    const log = (window.log = {pictures: 0, last: 0, released: Infinity});
    const stage = cell.querySelector(".mlintro-stage");
    let words = stage.firstChild.alt;
    (function look() {
        if (stage.firstChild.alt !== words) {
            [words, log.last] = [stage.firstChild.alt, performance.now()];
            log.pictures += log.last < log.released;
        }
        if (window.log === log) requestAnimationFrame(look);
    })();
    const release = () => (log.released = performance.now());
    addEventListener("pointerup", release, {capture: true, once: true});
}"""


def cells(*wrappers: str) -> list[str]:
    return [FIRST] + [
        f"{wrapper}(chapters.all_demos()[{name!r}]())  # {wrapper or 'ours'} {name}"
        for name in HEADLINE_DEMOS.values()
        for wrapper in ("", *wrappers)
    ]


@contextmanager
def cost(lab: JupyterLab, into: list[float], times: int = 1) -> Iterator[None]:
    """Append the kernel's milliseconds of CPU, and the kilobytes sent to the browser."""
    family = psutil.Process(lab.server.process.pid).children()
    kernels = [process for process in family if "ipykernel_launcher" in process.cmdline()]

    def used() -> tuple[float, float]:
        return sum(sum(k.cpu_times()[:2]) for k in kernels) * 1000, lab.link.received / 1000

    before = used()
    yield
    into += [(now - then) / times for now, then in zip(used(), before, strict=True)]


def rest_on(cell: Locator, wait: int = REST) -> Locator:
    cell.locator(".noUi-handle").first.focus()
    cell.page.wait_for_timeout(wait)
    return cell


def steps(cell: Locator, keys: list[str]) -> float:
    times = []
    for move, key in enumerate(keys):
        times.append(cell.evaluate(ONE_MOVE, key))
        cell.page.wait_for_timeout(PAUSE + 3 * move)  # Out of step with the screen.
    return float(statistics.median(times))


def reset(cell: Locator) -> None:
    """Back to the opening state, with no frame kept."""
    cell.get_by_role("button", name="Reset").click()
    expect(cell.locator(".mlintro-stage")).to_have_attribute("aria-busy", "false")
    cell.page.wait_for_timeout(500)


def drag(cell: Locator, caption: str) -> tuple[int, float]:
    """Across the first slider three times in two seconds. The pictures, and the last one's lag."""
    cell.evaluate(LOG_PICTURES)
    page, track = cell.page, cell.locator(".noUi-base").first.bounding_box()
    assert track
    cell.locator(".noUi-handle").first.hover()
    page.mouse.down()
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 2:
        there_and_back = 1 - abs(1.5 * elapsed % 2 - 1)
        page.mouse.move(track["x"] + there_and_back * track["width"], track["y"])
    page.mouse.move(track["x"] + track["width"] + 5, track["y"])
    page.mouse.up()
    page.wait_for_timeout(1200)
    expect(cell.locator(".mlintro-stage img")).to_have_attribute("alt", caption)
    log = page.evaluate("log")
    return log["pictures"], max(log["last"] - log["released"], 0.0)


def facts(name: str) -> tuple[list[str], str]:
    """The keys that step the first slider towards its farther end, and the caption at its top."""
    demo = chapters.all_demos()[name]()
    control = next(iter(demo.controls.values()))
    places = positions(control)
    below, above = places.index(control.value), places[::-1].index(control.value)
    control.value = places[-1]
    return RIGHT[:above] if above >= below else LEFT[:below], demo.caption


def near(lab: JupyterLab) -> Iterator[list[Any]]:
    lab.open_new("near.ipynb", cells("under_interact"))
    for title, name in HEADLINE_DEMOS.items():
        keys, _ = facts(name)
        ours = steps(rest_on(lab.cell(f"# ours {name}"), 1000), keys)
        label = steps(rest_on(lab.cell("# label"), 0), RIGHT)
        interact = steps(rest_on(lab.cell(f"# under_interact {name}"), 0), keys[:3])
        yield [title, ours, label, interact, ours / label, interact / ours]


def far(lab: JupyterLab, drags: list[list[Any]], costs: list[list[Any]]) -> Iterator[list[Any]]:
    link = lab.go_through_a_link()
    lab.open_new("far.ipynb", cells("without_drawing_ahead"))
    for name in HEADLINE_DEMOS.values():  # Each learns the screen's density when it is first seen.
        for which in ("ours", "without_drawing_ahead"):
            image = lab.cell(f"# {which} {name}").locator(".mlintro-stage img")
            expect(image).to_have_js_property("naturalWidth", 880 * DENSITY)
    link.shape(ROUND_TRIP, MEGABITS)
    label = steps(rest_on(lab.cell("# label"), 0), RIGHT)
    for title, name in HEADLINE_DEMOS.items():
        (keys, caption), step, pictures = facts(name), [], []
        for which in ("ours", "without_drawing_ahead"):
            cell, ours = lab.cell(f"# {which} {name}"), which == "ours"
            spent: list[Any] = [title, "on" if ours else "off"]
            with cost(lab, spent):
                rest_on(cell, REST if ours else 500)
            with cost(lab, spent, len(keys)):
                step.append(steps(cell, keys))
            reset(cell)
            with cost(lab, spent):
                pictures.append(drag(cell, caption))
            if ours:
                reset(cell)
                pictures.append(drag(rest_on(cell), caption))
                reset(cell)
            with cost(lab, spent):
                cell.page.wait_for_timeout(1000)
            costs.append(spent)
        (cold, lag), (rested, lag_rested), (plain, plain_lag) = pictures
        drags.append([title, plain, cold, rested, plain_lag, max(lag, lag_rested)])
        yield [title, *step, label, step[0] / label]


def main() -> dict[str, object]:
    drags: list[list[Any]] = []
    costs: list[list[Any]] = []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        context = launch(playwright, find_browser()).new_context(
            viewport={"width": 1400, "height": 800}, device_scale_factor=DENSITY
        )
        guard(context)
        lab = JupyterLab(context.new_page(), Path(home))
        try:
            header = ["Demo", "Ours, ms", "Label, ms", "`interact`, ms", "Times the label"]
            local = table([*header, "Times as fast as `interact`"], near(lab), "A step, local")
            header = ["Demo", "Ours, ms", "Not drawn ahead, ms", "Label, ms", "Times the label"]
            slow = table(header, far(lab, drags, costs), "A step, over the slow link")
        finally:
            lab.stop()
    header = ["Demo", "Pictures, not drawn ahead", "Ours, at once", "Ours, after a rest"]
    table([*header, "Lag, not drawn ahead, ms", "Ours, ms"], drags, "A drag, over the slow link")
    acts = ("A rest", "A step", "A drag", "An idle second")
    header = [f"{act}, {unit}" for act in acts for unit in ("ms", "kB")]
    table(["Demo", "Drawing ahead", *header], costs, "What drawing ahead costs")
    more = "times as many pictures as without drawing ahead"
    return {
        "A step of a slider over the slow link, times as long as a label": span(r[4] for r in slow),
        "The same on the local machine": span(row[4] for row in local),
        f"A two-second drag over the slow link, {more}": span(r[2] / r[1] for r in drags),
        "The same after the hand has rested on the slider": span(r[3] / r[1] for r in drags),
        "From the end of that drag to the right last picture, ms": span(r[5] for r in drags),
    }


if __name__ == "__main__":
    table(["Measure", "Figure"], main().items(), "Main figures")
