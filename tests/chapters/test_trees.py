"""The numbers, keys and pictures of the chapter on trees and ensembles."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from notebooks.source.trees import (
    choose_splits,
    exercises,
    fit_residuals,
    many_trees,
    program,
    reweighting,
    wave,
)
from tests.chapters.lesson_cells import run_cells

HOURS, PASSED = np.arange(1, 9), np.array([0, 0, 0, 1, 0, 1, 1, 1])
X5, R5 = np.arange(1, 6)[:, None], np.array([2, 4, 5, 4, 5])


def row(*cells):
    return "| " + " | ".join(map(str, cells)).replace("-", "−") + " |"


def leaf_impurity(tree):
    nodes = tree.tree_
    leaves = nodes.children_left < 0
    return np.average(nodes.impurity[leaves], weights=nodes.n_node_samples[leaves])


def after_split(left, y, criterion="gini"):
    return leaf_impurity(DecisionTreeClassifier(criterion=criterion).fit(np.c_[left], y))


def test_the_eight_students(says):
    ours = [exercises.split_gini(HOURS, PASSED, s + 0.5) for s in range(1, 8)]
    assert ours == pytest.approx([after_split(s >= HOURS, PASSED) for s in range(1, 8)])
    assert ours[2:5] == pytest.approx([0.2, 0.375, 0.2])
    says(row("Weighted Gini", *(f"{value:.3f}" for value in ours)))
    for name, leaves in (("Fully grown", None), ("The stump", 2)):
        tree = DecisionTreeClassifier(max_leaf_nodes=leaves).fit(HOURS[:, None], PASSED)
        says(row(name, np.sum(tree.predict(HOURS[:, None]) != PASSED), tree.get_n_leaves()))


def test_three_impurities(says, key):
    y, left = np.repeat([0, 1], [8, 2]), np.arange(10) < 4
    for name, criterion in (("Entropy", "entropy"), ("Gini impurity", "gini")):
        before, after = after_split(y * 0, y, criterion), after_split(left, y, criterion)
        says(row(name, *(f"{value:.3f}" for value in (before, after, before - after))))
    assert key("gini") == pytest.approx(after_split(np.arange(10) < 2, np.arange(10) < 4))


def test_the_regions(open_demo, says, key):
    demo = open_demo("trees.choose_splits")
    table = np.array(choose_splits.CORNER)
    stump = DecisionTreeClassifier(max_depth=1).fit(table[:, :2], table[:, 2])
    says(f"= {leaf_impurity(stump):.4f}$")
    assert demo.values["splits"] == (("", stump.tree_.feature[0], stump.tree_.threshold[0]),)
    demo.press("Add the best split")
    assert "leaves is 0.000" in demo.caption
    for scenario, wrong in (("A diagonal", 5), ("XOR, one split", 8), ("XOR, depth 2", 0)):
        demo.press(scenario)
        assert f"gets {wrong} of 16" in demo.caption
    says("gets 5 of the 16 points wrong")
    xor = np.array(choose_splits.XOR)
    first = {after_split(x <= s, xor[:, 2]) for x in xor.T[:2] for s in (2.5, 5, 7.5)}
    assert first == {float(key("first_split"))}
    assert len(choose_splits.greedy(choose_splits.XOR, 7)) > 3, "greedy is not smallest"


def test_clicks_split_regions_and_add_points(open_demo, drag):
    demo = open_demo("trees.choose_splits")
    drag(demo, (7, 4.2))
    assert demo.values["splits"][-1] == ("R", 1, 4.5)
    demo.set(click=("add", 1))
    drag(demo, (5, 1), (2.1, 3.2))
    assert demo.values["points"][-1] == (2, 3, 1)
    assert "gets 1 of 17" in demo.caption


def test_the_regression_stump(says, key):
    for s in (1.5, 2.5, 3.5, 4.5):
        fitted = DecisionTreeRegressor().fit(s >= X5, R5).predict(s >= X5)
        rss = np.sum((R5 - fitted) ** 2)
        assert program.split_rss(X5[:, 0], R5, s) == pytest.approx(rss)
        says(row(s, *(f"{value:.2f}" for value in (fitted[0], fitted[-1], rss))))
    x = np.arange(1, 11)
    assert float(key("beyond")) == DecisionTreeRegressor().fit(x[:, None], 2 * x).predict([[20]])[0]


def test_voters_and_bootstraps(says, key):
    majority, omitted = stats.binom.sf(5, 11, 0.7), stats.binom.pmf(0, 10, 0.1)
    assert (majority, omitted) == pytest.approx((0.92177520904, 0.3486784401))
    says(f"= {majority:.3f}.", f"already {omitted:.3f}")
    assert int(key("which_trees")) == round(300 / np.e)
    assert key("floor") == pytest.approx(np.mean(10 * np.where(np.eye(5), 1, 0.25)))


def test_the_demos_trees_are_fully_grown_trees():
    x, r = wave.sample(np.random.default_rng(0), (1, 30))
    theirs = DecisionTreeRegressor().fit(x.T, r[0]).predict(wave.GRID[:, None])
    assert_allclose(many_trees.full_trees(x, r, wave.GRID)[0], theirs)


@pytest.mark.parametrize("seed", range(3))
def test_bagging_leaves_about_half_of_the_variance(seed, key):
    one, ten, hundred = many_trees.variances(seed)["bootstrap"][[0, 9, 99]]
    assert 0.4 < (100 * hundred / one - 1) / 99 < 0.5
    assert one - ten > 0.8 * (one - hundred)
    assert key("hundred") == "50%"


def test_the_variances_in_the_prose(says):
    bagged, same, new = (
        v[-1] / v[0] for v in map(many_trees.variances().get, ("bootstrap", "same", "new"))
    )
    says(f"{bagged:.0%} of the variance is left", f"data, {new:.0%} is left")
    assert same == pytest.approx(1)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_forest_and_its_importances(seed, capsys):
    change = {"random_state=0": f"random_state={seed}", "rng(0)": f"rng({seed})", "(400,": "(100,"}
    ran = run_cells("trees", "kept =", "oob_score=True", "symptom, coin", change=change)
    roots = capsys.readouterr().out.splitlines()[:5]
    assert len({root.partition("≤")[0] for root in roots}) > 1
    assert 1 - ran.one.score(ran.X_test, ran.y_test) == pytest.approx(0.1, abs=0.02)
    assert np.mean(ran.votes != ran.y_test) == pytest.approx(0.1, abs=0.02)
    assert np.mean((ran.votes.mean(axis=0) > 0.5) != ran.y_test) == pytest.approx(0.05, abs=0.015)
    assert ran.fitted.feature_importances_.argsort().tolist() == [1, 0, 2]
    assert ran.falls[0] > 0.1 and np.abs(ran.falls[1:]).max() < 0.04


def test_three_rounds_of_adaboost(says, key):
    theirs = AdaBoostClassifier(n_estimators=3).fit(HOURS[:, None], PASSED)
    alphas = theirs.estimator_weights_ / 2
    assert alphas[0] == pytest.approx(0.9729550745)
    c, w, F = 2 * PASSED - 1, np.full(8, 1 / 8), np.zeros(8)
    rules = {"x > 3.5": HOURS > 3.5, "x > 5.5": HOURS > 5.5, r"x \le 4.5": HOURS <= 4.5}
    for t, (rule, positive) in enumerate(rules.items()):
        h = np.where(positive, 1, -1)
        *weights, error = (
            Fraction(value).limit_denominator(99)
            for value in (*w[[3, 4, 0]], theirs.estimator_errors_[t])
        )
        assert w[h != c].sum() == pytest.approx(float(error))
        says(row(t + 1, *weights, f"${rule}$", error, f"{alphas[t]:.3f}"))
        w, F = exercises.reweight(w, c, h), F + alphas[t] * h
    says(rf"\approx {F[3]:.2f}$", rf"\approx {F[4]:.2f}$")
    assert (c * F > 0).all()
    ten = exercises.reweight(np.full(10, 0.1), np.ones(10), np.repeat([-1, 1], [2, 8]))
    assert key("new_weight") == pytest.approx(ten[0])
    says(f"{next(T for T in range(999) if np.exp(-2 * 0.1**2 * T) < 1e-3)} rounds are enough")


def mistakes_by_round(points):
    (X, c), rounds = reweighting.arrays(points), reweighting.adaboost(points)
    margins = np.array([c * reweighting.score(rounds[:t], X) for t in range(1, len(rounds) + 1)])
    bound = np.cumprod([2 * np.sqrt(one.error * (1 - one.error)) for one in rounds])
    assert_allclose(np.exp(-margins).mean(axis=1), bound, rtol=1e-6)
    return np.sum(margins <= 0, axis=1)


def test_the_adaboost_demo():
    wrong = mistakes_by_round(reweighting.POINTS)
    assert wrong[0] == 4 and wrong[3] > 0 and not wrong[4:].any()
    sixth, seventh = reweighting.adaboost(reweighting.POINTS)[5:7]
    assert not np.allclose(sixth.weights, seventh.weights)
    assert np.diff(mistakes_by_round(reweighting.WRONG_LABEL)).max() > 0
    heaviest = [one.weights.argmax() for one in reweighting.adaboost(reweighting.WRONG_LABEL)]
    assert heaviest[1] != 20 and set(heaviest[2:]) == {20}


def test_two_rounds_of_gradient_boosting(says):
    theirs = GradientBoostingRegressor(n_estimators=2, learning_rate=0.5, max_depth=1).fit(X5, R5)
    F = [np.full(5, 4), *theirs.staged_predict(X5)]
    assert_allclose(program.boost(X5, R5, X5, 2, 0.5), F)
    for t in (1, 2):
        rows = {f"r − F_{t - 1}": R5 - F[t - 1], f"h_{t}": 2 * (F[t] - F[t - 1]), f"F_{t}": F[t]}
        for name, values in rows.items():
            says(f"${name.replace('−', '-')}$ " + row(*(f"{v:g}" for v in values.round(4))))
    says("from {:g} to {:g}, and then to {:.2f}".format(*np.sum((R5 - F) ** 2, axis=1)))


def test_the_boosting_demo(says):
    run = fit_residuals.run(0.5, 1)
    says(f"lowest at round {run.test.argmin()}", f"training error is {run.training[300]:.3f}")
    says(f"from {run.test.min():.3f} to {run.test[300]:.3f}")
    assert fit_residuals.run(1.0, 3).training[10] < wave.NOISE**2 / 20


@pytest.mark.parametrize("seed", range(3))
def test_more_rounds_overfit_and_a_small_rate_does_so_later(seed):
    fast, slow = (fit_residuals.run(rate, 1, seed) for rate in (0.5, 0.1))
    assert (np.diff(fast.training) <= 0).all()
    assert fast.test[300] > fast.test[30]
    assert slow.test.argmin() > fast.test.argmin()
    assert slow.test[300] - slow.test.min() < fast.test[300] - fast.test.min()


def test_the_penguins(capsys):
    solved = 'lesson.functions("boosted_stumps", globals())'
    change = {f"program = {solved}": "from notebooks.source.trees import program"}
    ran = run_cells("trees", "get_dummies", "history =", change=change)
    one, *ensembles = (int(line.split()[-2]) for line in capsys.readouterr().out.splitlines())
    assert max(ensembles) < 0.9 * one
    training, validation = ran.errors
    assert (np.diff(training) < 0).all()
    assert validation[20] - validation.min() < 0.05 * (validation[0] - validation[20])


@pytest.mark.parametrize(("rate", "depth"), [(0.1, 3), (0.5, 1), (1.0, 2)])
def test_the_boosting_demo_agrees_with_scikit_learn(rate, depth):
    run = fit_residuals.run(rate, depth)
    theirs = GradientBoostingRegressor(learning_rate=rate, max_depth=depth, n_estimators=100)
    staged = theirs.fit(run.x[:, None], run.r).staged_predict(wave.GRID[:, None])
    assert_allclose(run.curves[1:101], list(staged), atol=1e-6)
