"""Can one or two columns tell the labels apart? Regions, mistakes and a confusion matrix."""

import math
from contextlib import suppress
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.lab import axes, lettering, pictures
from mlintro_helpers.lab.analysis import NEEDS_LABELS, Analysis, Coefficients, UnsuitedError
from mlintro_helpers.lab.held_out import METHODS, Trial, trial
from mlintro_helpers.lab.lettering import in_prose
from mlintro_helpers.lab.table import drawn
from mlintro_helpers.live import State, choice, legend, slider, style

MORE_COLOURS = [style.GREEN, style.ORANGE, style.BLUE, style.GREY, "#7F3C8D", "#8C6D31", "#B5B300"]
LOOKS = style.CLASSES + [
    {**style.CLASSES[0], "color": colour, "marker": marker}
    for colour, marker in zip(MORE_COLOURS, "DvPX*<>", strict=True)
]
MISTAKE = {**style.DATA, "markersize": 11, "markerfacecolor": "none", "markeredgewidth": 1.3}


class Classify(Analysis):
    """A classifier, judged on rows that it was not fitted to."""

    title = "Classify"
    plots_a_sample = True
    _template = "classify.jinja"
    _view = staticmethod(lambda now: now.label)

    def _controls(self) -> dict[str, Any]:
        labelled = self.table.labelled()
        label = next((name for name in labelled if set(self.table.numeric()) - {name}), None)
        if label is None:
            raise UnsuitedError(f"A classifier needs {NEEDS_LABELS}, and a column of numbers.")
        measured = [name for name in self.table.measured() if name != label]
        # A column that counts up, such as the year, follows the order of the rows as an ID does.
        safe = [name for name in measured if not self.table[name].counts_up]
        first, second, *_ = [*(safe or measured), "", ""]
        controls = {
            "split": slider("Split number", 1, 30, 1),
            "method": choice("Method", list(METHODS), "Gaussian"),
            "first": self._menu("First feature", first),
            "second": self._menu("Second feature", second, nothing="(no second feature)"),
        }
        if len(labelled) > 1:
            controls["label"] = choice("Label", {self.table.short[n]: n for n in labelled}, label)
        else:
            self._state = {"label": label}
        return controls

    def features(self, now: State) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, [now.first, now.second])))

    def columns(self, now: State) -> list[str]:
        return list(dict.fromkeys([*self.features(now), now.label]))

    def coefficients(self, now: State) -> Coefficients:
        return self.outcome(now).coefficients

    def outcome(self, now: State) -> Trial:
        return self._cached(self._trial, self.features(now), now.label, now.method, now.split)

    def _trial(self, features: tuple[str, ...], label: str, method: str, split: int) -> Trial:
        X, y = self._cached(self._rows, features, label)
        if label in features:
            raise UnsuitedError(f"{label} is both the label and a feature, which gives it away.")
        try:
            names = [self.table.short[name] for name in features]
            return trial(X, y, names, self.table[label], method, split)
        except UnsuitedError:
            raise
        except ValueError:  # The model's own words are about its arrays.
            raise UnsuitedError(
                f"The values of {' and '.join(features)} are too extreme for “{method}”. "
                "Look at their smallest and largest, or choose another “Method”."
            ) from None

    def _rows(self, features: tuple[str, ...], label: str) -> tuple[np.ndarray, np.ndarray]:
        for name in features or [""]:
            self._require_usable("First feature", name)
        rows = self.table.complete([*features, label])
        X = np.column_stack([self.table[name].values[rows] for name in features]).astype(float)
        return X, self.table[label].codes[rows]

    def _setup(self, label: str, plane: Axes, matrix: Axes) -> None:
        in_legend, on_matrix = lettering.label_names(self.table[label].labels)
        axes.set_up(plane, "x", self.table)
        axes.set_up(plane, "y", self.table)
        plane.set_title("Decision regions")
        pictures.setup_matrix(matrix, on_matrix)
        looks = dict(zip(in_legend, LOOKS, strict=False))
        with matplotlib.rc_context({"font.family": lettering.as_typed(*looks)["fontfamily"]}):
            legend(plane, {**looks, "held out, and wrong": MISTAKE})

    def _draw(self, now: State, plane: Axes, matrix: Axes) -> str:
        features, labels = self.features(now), self.table[now.label].labels
        try:
            X, y = self._cached(self._rows, features, now.label)
            shown = drawn(len(y))
            strips = -y[shown] - np.random.default_rng(0).uniform(-0.3, 0.3, len(shown))
            points = np.column_stack([X[shown], strips])[:, :2]
            spans = [*map(axes.limits, X[shown].T), (0.4 - len(labels), 0.6)][:2]
            axes.draw(plane, "x", lettering.axis_name(self.table, features[0], "x"), spans[0])
            if features[1:]:
                axes.draw(plane, "y", lettering.axis_name(self.table, features[1], "y"), spans[1])
            else:
                axes.draw(plane, "y", "a strip for each label", spans[1], numbered=False)
            for code in np.unique(y[shown]):
                look = {**LOOKS[code], "markersize": 4}
                plane.plot(*points[y[shown] == code].T, **look)
            result = self.outcome(now)
        except UnsuitedError as problem:
            return f"No classifier was fitted. {problem}"
        tints = [style.tint(LOOKS[code]["color"], 0.16) for code in result.classes]
        with suppress(ValueError):  # A corner of the plane may be too far from every class.
            pictures.draw_regions(
                plane, spans, lambda at: result.scores(at[:, : X.shape[1]]), tints
            )
        plane.plot(*points[result.held_out_mistakes[shown]].T, **MISTAKE)
        pictures.draw_matrix(matrix, result.confusion)

        N, k = int(result.confusion.sum()), int(result.held_out_mistakes.sum())
        # Wilson's interval: each true error from which k is within two standard errors.
        centre, reach = (k + 2) / (N + 4), 2 * math.sqrt(k * (N - k) / N + 1) / (N + 4)
        return (
            f"Predicting {in_prose(now.label)}, it gets {k:,} of {N:,} held-out rows wrong: an "
            f"error of {k / N:.1%}, and a true error probably between {abs(centre - reach):.1%} "
            f"and {centre + reach:.1%}. On its {len(y) - N:,} training rows: "
            f"{result.training_error:.1%}. Always answering {in_prose(labels[result.commonest])} "
            f"would be wrong on {result.baseline_error:.1%} of the held-out rows."
        ) + self._warning(*features)
