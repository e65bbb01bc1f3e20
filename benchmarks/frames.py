"""CPU time a frame, for every demo, beside the same figure redrawn as `interact` would.

python -m benchmarks.frames [PART_OF_A_DEMO_NAME ...]

Each control is reported on its own. With no name, it lists the slowest control of each headline
demo, and the slowest of all.
"""

import gc
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

from IPython.core.pylabtools import print_figure

from benchmarks.report import HEADLINE_DEMOS, table
from mlintro_helpers import chapters
from mlintro_helpers.live import Demo, State
from mlintro_helpers.live.canvas import DPI, Canvas
from mlintro_helpers.live.controls import positions

VALUES_A_CONTROL = 8
BASELINES = 3


class Times(NamedTuple):
    """Milliseconds."""

    frame: float
    baseline: float


def unseen(demo: Demo) -> Iterator[tuple[str, dict[str, Any]]]:
    """States that the demo has not drawn: each control, and the seed, moved from the opening."""
    opening, rng = demo.values, random.Random(0)
    options = {name: positions(control) for name, control in demo.controls.items()}
    if "seed" in opening:
        options["seed"] = list(range(1000, 1000 + VALUES_A_CONTROL))
    for name, values in options.items():
        others = [value for value in values if value != opening[name]]
        for value in rng.sample(others, min(VALUES_A_CONTROL, len(others))):
            yield name, {**opening, name: value}


def measure(make: Callable[[], Demo]) -> dict[str, Times]:
    """By control. The baselines come last, so that neither side pays for the other's garbage."""
    demo = make()
    frames, states = defaultdict[str, list[float]](list), defaultdict[str, list[State]](list)
    opening = demo.values
    for control, values in list(unseen(demo)):
        if not frames[control]:
            demo.set(**opening)
            gc.collect()
        start = time.thread_time()
        demo.set(**{control: values[control]})
        frames[control].append(1000 * (time.thread_time() - start))
        if demo.error:
            raise demo.error
        states[control].append(State(**demo.values))
    demo.close()
    return {
        control: Times(
            statistics.mean(frames[control]),
            statistics.median(_afresh(demo, now) for now in islice(cycle(some), BASELINES)),
        )
        for control, some in states.items()
    }


def _afresh(demo: Demo, now: State) -> float:
    start = time.thread_time()
    # What the inline backend calls, with its default of a tight bounding box.
    figure = Canvas(demo.drawing, now).finished(now)
    print_figure(figure, "png", base64=True, dpi=DPI)
    return 1000 * (time.thread_time() - start)


def main(parts: list[str]) -> dict[str, object]:
    times = {
        (name, control): each
        for name, make in chapters.all_demos().items()
        if any(part in name for part in parts or [""])
        for control, each in measure(make).items()
    }
    ratios = {key: each.baseline / each.frame for key, each in times.items()}
    slowest = sorted(times, key=ratios.__getitem__)
    headline = (next(key for key in slowest if key[0] == name) for name in HEADLINE_DEMOS.values())
    rows = [
        [*(f"`{word}`" for word in key), *times[key], ratios[key]]
        for key in (slowest if parts else dict.fromkeys([*headline, *slowest[:8]]))
    ]
    table(["Demo", "Control", "Ours, ms", "`interact`, ms", "Times as fast"], rows, "A frame")
    return {
        f"The median of {len(times)} controls, times as fast as `interact` (density 1)": (
            statistics.median(ratios.values())
        ),
        "The slowest control": ratios[slowest[0]],
    }


if __name__ == "__main__":
    table(["Measure", "Figure"], main(sys.argv[1:]).items(), "Main figures")
