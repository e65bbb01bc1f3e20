"""The numbers and pictures that chapter 3 describes."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from scipy.stats import norm

from mlintro_helpers import chapters, datasets, models
from notebooks.source.mle_gaussian import fit_by_hand
from notebooks.source.mle_gaussian.em import GUESSES, LAST_STEP

LESSON = chapters.load("mle_gaussian")
EIGHT = np.array([2, 4, 4, 4, 5, 5, 7, 9])
BIRDS = datasets.penguins()
FLIPPERS = BIRDS.flipper_length


def mixture_log_likelihood(weight, mean_1, mean_2, sd_1, sd_2):
    first, second = stats.norm.pdf(FLIPPERS, mean_1, sd_1), stats.norm.pdf(FLIPPERS, mean_2, sd_2)
    return np.log(weight * first + (1 - weight) * second).sum()


def test_the_birds(says):
    says(f"of {len(FLIPPERS)} penguins. The shortest was {FLIPPERS.min():.0f} mm")
    says(f"the longest {FLIPPERS.max():.0f} mm")
    adelie, chinstrap, gentoo = pd.Series(FLIPPERS).groupby(BIRDS.species).mean()
    says(f"about {adelie:.0f} and {chinstrap:.0f} mm", f"at about {gentoo:.0f} mm")
    assert (205 - FLIPPERS.mean()) / FLIPPERS.std() < 1 / 3
    says(f"variance by {pd.Series(FLIPPERS).var() / np.var(FLIPPERS) - 1:.1%}")


def test_the_scores_in_the_text(says, key):
    def score(mean, sd):
        return stats.norm.logpdf(EIGHT, mean, sd).sum()

    says(f"our guess: −{-score(4, 1):.3f}", f"log-likelihood of −{-score(5, 2):.3f}")
    says(
        f"The log-likelihood is −{-score(4, 0.5):.1f}",
        f"The log-likelihood is −{-score(4, 4.5):.1f}",
    )
    half, twice = (score(5, 2) - score(5, sd) for sd in (1, 4))
    says(f"lowers it by {half:.1f}, and doubling $\\sigma$ by only {twice:.1f}")
    says(f"It falls from −{-score(4, 1):.0f} to −{-score(4, 0.5):.0f}")
    assert key("narrower").startswith("It falls")


@pytest.mark.parametrize(
    ("scenario", "x", "score", "words"),
    [
        ("Reset", EIGHT, -27.352, "The maximum is 10.455 higher"),
        ("Too narrow", EIGHT, -81.806, "peaks at 0.80."),
        ("Too wide", EIGHT, -20.372, "higher"),
        ("The maximum", EIGHT, -16.897, "This is the maximum"),
        ("Equal values", [5, 5, 5], 0.855, "peaks at 1.33. These data have no maximum"),
    ],
)
def test_fitting_by_hand(open_demo, scenario, x, score, words):
    demo = open_demo("mle_gaussian.fit_by_hand")
    demo.press(scenario)
    gaussian = stats.norm(demo.values["mean"], demo.values["sd"])
    assert round(gaussian.logpdf(x).sum(), 3) == score
    assert f"log-likelihood is {score}" in demo.caption
    assert words in demo.caption
    ax = demo.figure().axes[0]
    assert ax.lines[-1].get_ydata()[1::3] == pytest.approx(gaussian.pdf(x))
    assert gaussian.pdf(gaussian.mean()) < ax.get_ylim()[1]


def test_a_narrowing_gaussian_leaves_the_axes_alone(open_demo):
    demo = open_demo("mle_gaussian.fit_by_hand", sd=5)
    limits = demo.figure().axes[0].get_ylim()
    demo.set(sd=0.3)
    assert demo.figure().axes[0].get_ylim() == limits
    assert "peaks at 1.33, above the top of the picture" in demo.caption


def test_the_cross_can_be_dragged_to_the_maximum(open_demo, drag):
    demo = open_demo("mle_gaussian.fit_by_hand")
    drag(demo, (4, 1), (5.01, 1.99), panel=1)
    assert "This is the maximum" in demo.caption
    drag(demo, (5, 0.2), (7, 0.4))
    assert (demo.values["mean"], demo.values["sd"]) == (7, 2)


@pytest.mark.parametrize(
    ("extra", "average", "variance", "error"),
    [(-1, 1, 0.5, 0.5), (0, 0.8, 0.32, 0.36), (1, 2 / 3, 2 / 9, 1 / 3)],
)
def test_the_divisors(open_demo, says, extra, average, variance, error):
    estimate = stats.chi2(4, scale=1 / (5 + extra))
    assert (estimate.mean(), estimate.var()) == pytest.approx((average, variance))
    assert estimate.expect(lambda s2: (s2 - 1) ** 2) == pytest.approx(error)
    demo = open_demo("mle_gaussian.divisor", extra=extra)
    assert f"in the long run, {average:.3f}" in demo.caption
    assert f"error is {error:.3f}" in demo.caption
    assert demo.figure().axes[0].lines[0].get_xdata()[0] == pytest.approx(average, abs=0.03)
    says(f"| {average:.3g} | {variance:.3g} | {(average - 1) ** 2:.3g} |")
    biases, variances = demo.figure().axes[1].collections
    assert variances.get_segments()[extra + 1][:, 1] == pytest.approx([0, variance])
    assert biases.get_segments()[extra + 1][:, 1] == pytest.approx([variance, error])


def test_the_unbiased_estimate_is_usually_too_small(says):
    says(f"too small {stats.chi2.cdf(4, 4):.0%} of the time")


@pytest.mark.parametrize("size", [3, 5, 40])
def test_the_shortest_bar_is_at_n_plus_one(open_demo, size):
    bars = open_demo("mle_gaussian.divisor", size=size).figure().axes[1].collections[0]
    place, _ = min((bar[1] for bar in bars.get_segments()), key=lambda top: top[1])
    assert place == 1


@pytest.mark.parametrize(
    ("centre", "species", "expected", "counted"),
    [(205, "All", 46, 11), (190, "All", 36, 55), (190, "Adelie", 45, 45), (215, "Gentoo", 35, 38)],
)
def test_one_gaussian_against_the_count(open_demo, says, centre, species, expected, counted):
    x = FLIPPERS if species == "All" else FLIPPERS[BIRDS.species == species]
    low, high = stats.norm.cdf([centre - 2.5, centre + 2.5], *stats.norm.fit(x))
    assert (round(len(x) * (high - low)), np.sum(abs(x - centre) <= 2)) == (expected, counted)
    demo = open_demo("mle_gaussian.wrong_family", centre=centre, species=species)
    assert f"expects {expected} of them. The real count is {counted}." in demo.caption
    assert species != "All" or says(f"expects {expected}", f"and there are {counted}.")
    ax = demo.figure().axes[0]
    assert ax.texts[-1].get_text() == f"expected {expected}\ncounted {counted}"
    assert ax.patches[-1].get_xy()[:, 1].max() * 5 * len(x) == pytest.approx(counted)
    lengths, heights = ax.lines[0].get_xydata().T
    assert heights == pytest.approx(stats.norm.pdf(lengths, *stats.norm.fit(x)))


def test_the_window_can_be_dragged(open_demo, drag):
    demo = open_demo("mle_gaussian.wrong_family")
    drag(demo, (205, 0.01), (181, 0.01))
    assert demo.values["centre"] == 180


@pytest.mark.parametrize(
    ("scenario", "end"),
    [
        ("To the end", -1343.16),
        ("A slow start", -1343.16),
        ("Identical start", -1388.84),
        ("A local maximum", -1381.4),
    ],
)
def test_em_climbs_and_stays_in_the_picture(open_demo, says, scenario, end):
    demo = open_demo("mle_gaussian.em")
    demo.press("The first guess")
    demo.press(scenario)
    assert f"log-likelihood is {end:.2f}" in demo.caption
    says(f"−{-end:.2f}")
    ax = demo.figure().axes[1]
    scores = ax.lines[-1].get_ydata()
    assert len(scores) == LAST_STEP + 1
    assert np.all(np.diff(scores) > -1e-9)
    assert ax.get_ylim()[0] < scores[0] < scores[-1] < ax.get_ylim()[1]


@pytest.mark.parametrize("guess", ["Apart", "One in the tail"])
def test_em_ends_at_a_local_maximum(guess):
    end = models.GaussianMixture(*GUESSES[guess]).fit(FLIPPERS)
    found = np.array([end.weights[0], *end.means, *np.sqrt(end.variances)])
    nearby = found + 0.01 * np.array([-1, 20, -20, 10, 10])
    box = [(0.001, 0.999), *[(0.5, 300)] * 4]
    search = optimize.minimize(lambda p: -mixture_log_likelihood(*p), nearby, bounds=box, tol=1e-13)
    assert search.x == pytest.approx(found, abs=0.01)


def test_a_collapsing_component_beats_every_local_maximum():
    assert mixture_log_likelihood(0.01, 172, 201, 1e-30, 14) > -1343


def test_the_exercises_agree_with_scipy():
    solutions = {name: exercise.solution for name, exercise in LESSON.exercises.items()}
    assert solutions["density"](7, 5, 2) == pytest.approx(stats.norm.pdf(7, 5, 2))
    assert solutions["log_likelihood"](EIGHT, 5, 2) == pytest.approx(-16.8966857101)
    assert solutions["fit_gaussian"](EIGHT) == (5, 4)
    mean, sd = stats.norm.fit([1, 1, 3])
    halves = solutions["m_step"](np.array([1, 3, 10]), np.array([1, 0.5, 0]))
    assert halves == pytest.approx((0.5, mean, sd**2))


def test_two_gaussians_against_one(says):
    guess = models.GaussianMixture(*GUESSES["Apart"])
    first, second = stats.norm.pdf(205, [190, 210], 14) / stats.norm.pdf(205, [190, 210], 14).sum()
    says(f"{first:.2f} of a bird in the first component, and {second:.2f} of")
    one = stats.norm.pdf(205, *stats.norm.fit(FLIPPERS))
    assert np.exp(guess.fit(FLIPPERS).log_likelihood([205])) < 0.45 * one
    trap = models.GaussianMixture(*GUESSES["One in the tail"]).fit(FLIPPERS)
    says(f"a few birds near {trap.means[1]:.0f} mm")
    assert trap.weights[1] * len(FLIPPERS) < 10


def test_the_keys(key):
    assert key("variance") == pytest.approx(stats.norm.fit([1, 3, 5, 7])[1] ** 2)
    assert key("expected") == pytest.approx(stats.chi2.mean(3, scale=12 / 4))
    assert key("average_variance") == f"About {stats.chi2.mean(4, scale=1 / 5):.1f}"
    assert key("responsibility") == pytest.approx(0.75 * 0.02 / np.dot([0.75, 0.25], [0.02, 0.04]))
    assert stats.norm.pdf(0, 0, 0.1) < 4
    assert key("above_one").startswith("The curve is narrow")
    assert key("best_is_good").startswith("It could be far")
    assert key("first_guess").startswith("It never falls, but")
    assert key("constant").startswith("There is none")


def test_the_worked_techniques(says):
    says(f"$\\hat\\mu = {stats.laplace.fit([1, 2, 9])[0]:g}$, the middle value")
    says(f"the mean, {stats.norm.fit([1, 2, 9])[0]:g}.")
    x = np.random.default_rng(0).normal(3**0.5, 1, (2, 200_000))
    odd, plain = (np.mean((w @ x - 3**0.5) ** 2) for w in np.array([[0.25, 0.5], [0.5, 0.5]]))
    assert odd == pytest.approx(plain, rel=0.02)
    says("better when $\\mu^2 < 3\\sigma^2$", f"= {16 * odd:.0f}\\sigma^2/16$")


def test_the_small_cases_before_the_two_proofs(says):
    x = np.array([1, 3])
    from_mu, from_m = np.mean(x**2), x.var()
    says(f"which average {from_mu:g}.", f"so $s^2 = {from_m:g}$")
    says(f"The difference is {from_mu - from_m:g}, which")
    assert from_mu - from_m == x.mean() ** 2
    guess = stats.rv_discrete(values=([9, 13], [0.5, 0.5]))
    says(f"so its MSE is {guess.expect(lambda t: (t - 10) ** 2):g}.")
    says(f"its bias is {guess.mean() - 10:g}.", f"its variance is {guess.var():g}.")


def test_which_estimators_are_unbiased():
    x = np.random.default_rng(0).normal(2, 3, (100_000, 5))
    errors = [x.mean(1) - 2, x[:, 0] - 2, x.var(1) - 9, x.mean(1) ** 2 - 4]
    options = chapters.load("mle_gaussian").questions["which_unbiased"].options
    assert [option.correct for option in options] == [abs(e.mean()) < 0.1 for e in errors]


@pytest.mark.parametrize(("sample", "best_sd"), [("eight", 2), ("equal", 0.3)])
def test_each_shade_of_the_surface_ends_where_the_log_likelihood_has_dropped_so_far(
    sample, best_sd
):
    x = fit_by_hand.SAMPLES[sample]
    best = norm.logpdf(x, 5, best_sd).sum()
    for drop, edge in zip(fit_by_hand.DROPS, fit_by_hand.regions(sample), strict=True):
        assert len(edge) > 4
        assert norm.logpdf(x[:, None], *edge.T).sum(axis=0) == pytest.approx(best - drop)
