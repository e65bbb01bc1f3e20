"""Edit the losses."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit, ndtr

from mlintro_helpers.live import Demo, State, leave_room, legend, rescale, slider, style

from .screening import THRESHOLD, threshold_at

WAIT, TREAT = style.CLASS_LINES[:2]
TREATED = style.area(style.RED, 0.14)


def risk(loss: np.ndarray, treated: np.ndarray) -> float:
    """The average loss, when these proportions of the healthy and of the ill are treated."""
    return float(np.mean((1 - treated) * loss[:, 0] + treated * loss[:, 1]))


def losses() -> Demo:
    """The four entries of a loss matrix move the cut-off, and leave the posterior where it is."""
    x, means = np.linspace(-2.5, 4.5, 141), np.array([0, 2])

    def setup(actions: Axes, results: Axes) -> None:
        actions.set(title="Expected loss of each action", xlabel="posterior p = P(ill | x)")
        actions.set_xlim(0, 1)
        leave_room(actions, "y", "20")
        results.set(title="Posterior", xlabel="test result x", xlim=x[[0, -1]], ylim=(-0.02, 1.02))
        looks = {"wait": WAIT, "treat": TREAT, "posterior": style.POSTERIOR}
        legend(actions, looks | {"cut-off": THRESHOLD, "treated": TREATED})

    def matrix(now: State) -> np.ndarray:
        return np.array([[now.wait_healthy, now.treat_healthy], [now.wait_ill, now.treat_ill]])

    def draw(now: State, actions: Axes, results: Axes) -> str:
        loss = matrix(now)
        top = 10 if loss.max() <= 10 else 20
        rescale(actions, "y", (-0.02 * top, 1.02 * top), range(0, top + 1, top // 5))
        actions.plot([0, 1], loss[:, 0], **WAIT)
        actions.plot([0, 1], loss[:, 1], **TREAT)
        results.plot(x, expit(2 * x - 2), **style.POSTERIOR)
        harm, benefit = loss[0, 1] - loss[0, 0], loss[1, 0] - loss[1, 1]
        if harm * benefit > 0:
            cut = harm / (harm + benefit)
            threshold = threshold_at(cut)
            actions.plot([cut, cut], actions.get_ylim(), **THRESHOLD)
            results.plot([x[0], threshold, threshold], [cut, cut, -1], **THRESHOLD)
            side, span = ("above", (cut, 1.0)) if harm > 0 else ("below", (0.0, cut))
            rule = f"Treat when p is {side} {cut:.3f}, which is when x is {side} {threshold:z.2f}."
        elif benefit > harm:
            rule, span = "Treating is never worse than waiting, so treat everyone.", (0.0, 1.0)
        else:
            rule, span = "Waiting is never worse than treating, so treat nobody.", (0.0, 0.0)

        ends = threshold_at(np.array(span))
        for ax, (start, end) in ((actions, span), (results, np.clip(ends, x[0], x[-1]))):
            ax.fill([start, end, end, start], np.repeat(ax.get_ylim(), 2), **TREATED)
        treated = ndtr(ends[1] - means) - ndtr(ends[0] - means)
        return (
            f"{rule} The risk is {risk(loss, treated):.3f}. Treating when illness is the more "
            f"probable class, above x = 1, has risk {risk(loss, ndtr(means - 1)):.3f}."
        )

    return Demo(
        {
            "wait_ill": slider("Wait when ill", 0, 20, 9),
            "treat_healthy": slider("Treat when healthy", 0, 20, 1),
            "treat_ill": slider("Treat when ill", 0, 20, 0),
            "wait_healthy": slider("Wait when healthy", 0, 20, 0),
        },
        setup,
        draw,
        panels=(1, 1),
        scenarios={
            "Equal losses": {"wait_ill": 1},
            "Both doubled": {"wait_ill": 18, "treat_healthy": 2},
            "A poor treatment": {"treat_ill": 8},
        },
    )
