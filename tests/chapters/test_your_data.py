"""The numbers, keys and pictures of the chapter on your own data. The lab has tests/lab."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_wine
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlintro_helpers import chapters, datasets, lab, models
from mlintro_helpers.chapters import contents
from mlintro_helpers.lab.held_out import METHODS
from mlintro_helpers.live import State
from notebooks.source.your_data.program import WHOLE_ANALYSIS, analyse, complete_rows, knn_error

BIRDS = datasets.penguins()
BILLS = np.column_stack([BIRDS.bill_length, BIRDS.bill_depth])
CLASSIFY = lab.Classify(lab.penguins())
LESSON = contents.find("your_data").source.read_text(encoding="utf-8")
SPLITS = range(1, 31)


def outcome(**changes):
    opening = {"split": 1, "method": "Gaussian", "first": "bill_length", "second": "bill_depth"}
    return CLASSIFY.outcome(State(label="species", **opening | changes))


def mistakes(method, splits=SPLITS):
    return [int(outcome(method=method, split=s).held_out_mistakes.sum()) for s in splits]


def held_out_rmse(x, r, order, split):
    errors = []
    for fold in np.array_split(np.random.default_rng(split).permutation(len(x)), 5):
        fit = np.polynomial.Polynomial.fit(np.delete(x, fold), np.delete(r, fold), order)
        errors += list(fit(x[fold]) - r[fold])
    return np.sqrt(np.mean(np.square(errors)))


def wilson(k, N):
    return stats.binomtest(k, N).proportion_ci(2 * stats.norm.cdf(2) - 1, "wilson")


def two_standard_errors(k, N):
    return (k + np.array([-2, 2]) * stats.binom.std(N, k / N)) / N


def span(ends):
    return f"{ends[0]:.1%} to {ends[1]:.1%}".replace("-", "−")


def test_the_seedlings(says):
    cells = re.findall(r"^\| \d \| \w+ \| (\S+) \|$", LESSON, re.M)
    heights = np.array([float(cell.replace("−", "-")) for cell in cells])
    real = heights[heights > 0]
    says(f"gets −{-heights.sum():g}, and reports a mean of −{-heights.mean():.1f} cm")
    says(f"{real.sum():g}/{len(real)} = {real.mean():g}$ cm")


def test_the_top_of_the_table_is_no_sample(open_demo, says, key):
    gentoo = BIRDS.species == "Gentoo"
    says(f"The first Gentoo is in row {gentoo.argmax() + 1}", f"{gentoo.mean():.0%} are Gentoos")
    assert f"from {gentoo[:85].mean():.0%}" in key("top_rows")
    demo = open_demo("your_data.share")
    percent, share = demo.figure().axes[0].lines[1].get_data()
    read = np.round(percent * 3.42).astype(int)
    np.testing.assert_allclose(share, [gentoo[:n].mean() for n in read])

    demo.press("The top quarter")
    assert "first 85 of 342 rows, 0 have" in demo.caption
    demo.press("A shuffled quarter")
    quarter = np.random.default_rng(0).permutation(gentoo)[:85]
    words = f"{quarter.mean():.3f} with a standard error of {stats.sem(quarter, ddof=0):.3f}"
    assert words in demo.caption.replace(", with", " with")
    says(words, f"the whole table's {gentoo.mean():.3f}")


def test_flippers_are_not_one_gaussian(open_demo, says, key):
    x = BIRDS.flipper_length
    gentoo = x[BIRDS.species == "Gentoo"]
    expected = stats.norm.cdf(0.3) - stats.norm.cdf(-0.3)
    near, near_gentoo = (np.mean(np.abs(stats.zscore(rows)) <= 0.3) for rows in (x, gentoo))
    says(f"their mean, {x.mean():.0f} mm", f"within {0.3 * x.std():.0f} mm")
    says(f"it expects {expected:.1%}, and {near:.1%} are there", f"now holds {near_gentoo:.1%}")
    says(f"from {x.std():.1f} mm to {gentoo.std():.1f} mm")
    assert f"About {near:.0%}" in key("typical_bird")
    assert (expected - near_gentoo) * 123 / stats.binom(123, expected).std() == pytest.approx(
        1, abs=0.1
    )
    assert stats.skew(BIRDS.body_mass) > 0.4

    demo = open_demo("your_data.bell")
    for scenario, rows, share in [
        ("Near the mean", x, near),
        ("Gentoos alone", gentoo, near_gentoo),
    ]:
        demo.press(scenario)
        assert re.findall(r"[\d.]+%", demo.caption) == [f"{expected:.1%}", f"{share:.1%}"]
        ax = demo.figure().axes[0]
        grid, heights = ax.lines[-1].get_data()
        np.testing.assert_allclose(heights, stats.norm.pdf(grid, rows.mean(), rows.std()))
        bars, band = (patch.get_xy() for patch in ax.patches)
        density, _ = np.histogram(rows, np.unique(bars[:, 0]), density=True)
        np.testing.assert_allclose(bars[1 : 2 * len(density) : 2, 1], density)
        assert np.ptp(band[:, 0]) == pytest.approx(0.6 * rows.std())


@pytest.mark.parametrize(
    ("method", "reference"),
    [
        ("Gaussian", GaussianNB(var_smoothing=0)),
        ("LMS", RidgeClassifier(alpha=1e-9)),
        ("Logistic regression", make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10))),
    ],
)
def test_the_confusion_matrix_is_scikit_learns(method, reference):
    X, y = BILLS, BIRDS.species
    for split in (1, 4, 18):
        test, train = np.split(np.random.default_rng(split).permutation(342), [85])
        expected = confusion_matrix(y[test], reference.fit(X[train], y[train]).predict(X[test]))
        np.testing.assert_array_equal(outcome(method=method, split=split).confusion, expected)


def test_the_error_moves_with_the_split(open_demo, says, key):
    counts, lms = mistakes("Gaussian"), mistakes("LMS")
    assert f"from {min(counts)} to {max(counts)}" in key("another_split")
    says(
        f"gets {counts[0]} of 85",
        f"no mistakes on split {lms.index(0) + 1}, but makes {lms[3]} on split 4",
    )
    for splits in (SPLITS, range(31, 91)):
        best, *_, worst = sorted(METHODS, key=lambda method: sum(mistakes(method, splits)))
        assert (best, worst) == ("Logistic regression", "LMS")
    assert min(outcome(split=split).baseline_error for split in SPLITS) > 0.45

    demo = open_demo("your_data.classify")
    for scenario, k in [("A lucky split", min(counts)), ("An unlucky split", max(counts))]:
        demo.press(scenario)
        low, high = wilson(k, 85)
        assert (
            f"{k / 85:.1%}, and a true error probably between {low:.1%} and {high:.1%}"
            in demo.caption
        )
        says(f"{k / 85:.1%} on <kbd>{scenario}</kbd>")


def test_body_mass_alone_never_says_chinstrap(says):
    result = outcome(first="body_mass", second="")
    k = int(result.held_out_mistakes.sum())
    assert result.confusion[:, 1].sum() == 0
    assert result.baseline_error > 2 * k / 85
    says(f"{k} mistakes in 85, so it is {k / 85:.1%}", span(two_standard_errors(k, 85)))
    says(f"{stats.binom.std(85, k / 85) / 0.85:.1f} percentage points")


def test_the_intervals(says):
    says(span(two_standard_errors(2, 85)), f"For 2 mistakes in 85 it is {span(wilson(2, 85))}")
    says(f"for 6 it is {span(wilson(6, 85))}")
    rows = int(re.search(r"= (\d+)\$ held-out rows", LESSON)[1])
    assert 2 * stats.binom.std(rows, 0.1) / rows == pytest.approx(0.01)


def test_the_numeric_keys(key):
    frauds = np.arange(2000) < 60
    assert key("rare_fraud") == np.sum(
        DummyClassifier().fit(frauds, frauds).predict(frauds) != frauds
    )
    assert key("test_noise") == pytest.approx(stats.binom.std(400, 0.1) / 400)


@pytest.mark.parametrize("seed", range(4))
def test_the_best_of_200_useless_columns(says, seed):
    (cell,) = [code for code in re.findall("```python\n(.*?)```", LESSON, re.S) if "fresh" in code]
    run = {"np": np, "models": models}
    exec(cell.replace("default_rng(0)", f"default_rng({seed})"), run)
    standard_error = stats.binom.std(40, 0.5) / 40
    assert min(run["errors"]) < 0.5 - 2 * standard_error
    assert run["error"](run["best"], run["fresh"]) == pytest.approx(0.5, abs=0.05)
    lucky = stats.binom.cdf(13, 40, 0.5)
    says(f"is {100 * standard_error:.0f} percentage points", f"probability {lucky:.3f}")
    says(f"^{{200}} = {(1 - lucky) ** 200:.2f}")


def test_the_orders_nearly_tie(open_demo, says, key):
    x, r = BIRDS.flipper_length, BIRDS.body_mass
    scores = [held_out_rmse(x, r, order, split=1) for order in range(10)]
    best = np.argmin(scores)
    says(
        f"from {scores[0]:.0f} g for the baseline to {scores[1]:.0f} g", f"It is {scores[2]:.0f} g"
    )
    says(f"order {best}. Its held-out error is {scores[best]:.0f} g")
    says(f"Orders 2 to 9 lie within {np.ceil(np.ptp(scores[2:])):.0f} g")
    assert f"About {round(scores[2], -1):.0f} g" in key("best_order")
    curve = np.polynomial.Polynomial.fit(x, r, best)
    assert curve(260) < 0

    demo = open_demo("your_data.curve")
    plane, errors = demo.figure().axes
    grid, heights = plane.lines[-1].get_data()
    np.testing.assert_allclose(heights, curve(grid))
    np.testing.assert_allclose(errors.lines[0].get_ydata(), scores)
    demo.press("Another split")
    other = np.argmin([held_out_rmse(x, r, order, demo.values["split"]) for order in range(10)])
    assert f"picks order {other}" in demo.caption
    says(f"picks order {other} in place of {best}")


def test_the_line_through_all_bills_falls_and_each_species_rises(open_demo):
    demo = open_demo("your_data.curve")
    demo.press("Bill depth from length")
    plane, errors = demo.figure().axes
    assert np.all(np.diff(plane.lines[-1].get_ydata()) < 0)
    baseline, line, *_ = errors.lines[0].get_ydata()
    assert 0.95 < line / baseline < 1
    for species in set(BIRDS.species):
        assert stats.linregress(*BILLS[BIRDS.species == species].T).slope > 0


def test_each_tint_and_marker_lies_where_it_should(open_demo):
    plane = open_demo("your_data.classify").figure().axes[0]
    points = np.random.default_rng(0).uniform([32, 13], [60, 21.5], (2000, 2))
    painted = np.zeros(len(points), int)
    for code, patch in enumerate(plane.patches):
        painted[patch.get_path().contains_points(points)] = code
    assert np.mean(painted == outcome().scores(points).argmax(axis=1)) > 0.995
    *species, rings = plane.lines
    for name, line in zip(np.unique(BIRDS.species), species, strict=True):
        np.testing.assert_array_equal(line.get_xydata(), BILLS[BIRDS.species == name])
    np.testing.assert_array_equal(rings.get_xydata(), BILLS[outcome().held_out_mistakes])


def test_the_program_on_the_wines_is_a_grid_search(says):
    wines = load_wine(as_frame=True).frame
    X, y, N = wines[["alcohol", "proline"]].to_numpy(), wines["target"].to_numpy(), len(wines) // 4
    test, others = np.split(np.random.default_rng(0).permutation(len(y)), [N])
    search = GridSearchCV(
        make_pipeline(StandardScaler(), KNeighborsClassifier()),
        {"kneighborsclassifier__n_neighbors": [1, 5, 15, 45]},
        cv=[(np.arange(N, len(others)), np.arange(N))],
    ).fit(X[others], y[others])
    dummy = DummyClassifier().fit(X[others], y[others])
    errors = [1 - model.score(X[test], y[test]) for model in (search, dummy)]
    found = analyse(wines, ["alcohol", "proline"], "target", [1, 5, 15, 45])
    assert found == pytest.approx((*search.best_params_.values(), *errors))
    ours, baseline = (wilson(round(N * error), N) for error in errors)
    assert ours.high + 0.1 < baseline.low
    says(f"is wide: from {ours.low:.0%} to {ours.high:.0%}")
    says(f"{len(wines)} Italian wines", f"{N} test rows")
    answered = y == dummy.predict(X[:1])[0]
    counts = np.bincount(y[others])
    first, second = np.flatnonzero(counts == counts.max())
    assert dummy.predict(X[:1])[0] == first
    says(f"baseline's {errors[1]:.0%} comes from a tie", "have {}, {} and {} rows".format(*counts))
    says(f"the baseline's error would be {np.mean(y[test] != second):.0%}")
    says(f"only {answered[test].sum()} of these test rows")


@pytest.mark.slow
def test_choosing_k_on_the_test_set_is_named():
    def attempt(table, features, label, candidates):
        X, y = complete_rows(table, features, label)
        rows, quarter = np.random.default_rng(0).permutation(len(y)), len(y) // 4
        errors = [knn_error(X, y, rows[2 * quarter :], rows[:quarter], k) for k in candidates]
        return analyse(table, features, label, [candidates[np.argmin(errors)]])

    assert "Choose it on the validation set" in WHOLE_ANALYSIS.stages[-1].check(attempt).message


def test_more_rows_reduce_the_width_and_the_selection_bias():
    def bias_of_the_best(N):
        """0.5 minus the expected lowest error of 50 useless classifiers."""
        return 0.5 - np.sum(stats.binom.sf(np.arange(N), N, 0.5) ** 50) / N

    assert 0 < bias_of_the_best(400) < bias_of_the_best(40) / 2
    assert np.ptp(wilson(100, 1000)) < np.ptp(wilson(10, 100)) / 2
    width, leak, selection, town = chapters.load("your_data").questions["more_rows"].options
    assert [each.correct for each in (width, leak, selection, town)] == [True, False, True, False]
