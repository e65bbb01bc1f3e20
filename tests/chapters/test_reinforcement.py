"""The numbers, keys and pictures of the chapter on reinforcement learning."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlintro_helpers.models import value_iteration
from notebooks.source.reinforcement import bandit, grid, learner, sweeps, van
from notebooks.source.reinforcement.exercises import (
    discounted_return,
    horizon_q,
    policy_values,
    q_update,
)
from notebooks.source.reinforcement.processes import VAN
from tests.chapters.lesson_cells import run_cells

CHAPTER = "reinforcement"
P, R = VAN
FREE = grid.free(grid.GRID)


def test_epsilon_greedy_gives_the_best_arm_four_fifths(key, says):
    def late_pulls(epsilon, game):
        return bandit.machine(game)[0][bandit.epsilon_greedy(epsilon, game)[0][1000:]]

    late = np.array([late_pulls(0.3, game) for game in range(10)])
    assert np.mean(late == 0.7) == pytest.approx(0.8, abs=0.02)
    assert 0.7 - late.mean() == pytest.approx(0.06, abs=0.01)
    assert key("best_arm") == "80%"
    says(r"0.3 \times 0.2 = 0.06")
    for game in range(2, 7):
        chosen, rewards = bandit.epsilon_greedy(0, game)
        assert len(set(chosen[rewards.argmax() :])) == 1
    assert sum(late_pulls(0, game)[0] < 0.7 for game in range(2, 7)) >= 2
    assert np.mean([late_pulls(0, game)[0] == 0.7 for game in range(60)]) == pytest.approx(
        0.7 / sum(bandit.CHANCES), abs=0.1
    )
    says("the best in only about half of the games")


def test_the_learner_pulls_the_arms(open_demo):
    demo = open_demo(f"{CHAPTER}.bandit")
    demo.press("Pull B")
    assert f"B paid {bandit.machine(2)[1][1, :10].sum():.0f} of 10" in demo.caption
    demo.press("New arms")
    assert "not pulled" in demo.caption


def test_returns_and_a_policys_values(says):
    says(rf"\times 2 = {discounted_return(np.array([0, 2, 2]), 0.9):.2f}$")
    assert_allclose(policy_values(P, R, np.array([1, 0]), 0.9), [720 / 41, 20])
    says(f"720/41 = {720 / 41:.2f}")
    going = P[[0, 1], [1, 0]][:, None], R[[0, 1], [1, 0]][:, None]
    says(rf"\times 2 = {value_iteration(*going, 0.9, 2)[0][0]:.2f}$")


@pytest.mark.parametrize(
    ("rewards", "after_goal"), [([0, 10, 0, 0], 3), ([0, 0, 10, 0], 3), ([0, 0, 10, 0], 2)]
)
def test_the_corridor_under_each_convention(says, rewards, after_goal):
    values, _ = value_iteration(np.eye(4)[[1, 2, after_goal, 3], None], np.c_[rewards], 0.9)
    says("| {:g} | {:g} | {:g} |".format(*values))


def test_the_table_of_horizons(says):
    for h, values in enumerate([(1, 2), (1.9, 3.8), (3.078, 5.42)], 1):
        Q = horizon_q(P, R, 0.9, h)
        assert_allclose(Q.max(axis=1), values)
        best = ["stay", "go"][Q[0].argmax()]
        says("| {} | {:g} | {:g} | {:g} | {:g} | {} |".format(h, *Q.flat, best))
    says("worth {:.2f}, and going only {:.2f}".format(*horizon_q(P, R, 0.5, 3)[0]))
    says("worth {:.2f} and going {:.2f}".format(*horizon_q(P, R, 0.5, 6)[0]))


def test_when_the_van_goes(open_demo, says, key):
    assert "2.710, and going has 3.078" in open_demo(f"{CHAPTER}.van").caption
    goes = van.q_values_in_a(0.8).argmax(axis=2)
    assert goes.any(axis=1).tolist() == (van.GAMMAS > 5 / 9).tolist()
    assert (np.diff(goes) >= 0).all()
    assert key("impatient") == "No number is enough"
    (bad_road,) = van.q_values_in_a(0.2)[van.GAMMAS == 0.9].argmax(axis=2)
    says(f"going needs at least {bad_road.argmax() + 1} days")


def test_policy_iteration_by_hand(says):
    policy, names = np.array([0, 1]), np.array(["stay", "go"])
    for _ in range(3):
        V = policy_values(P, R, policy, 0.9)
        Q = R + 0.9 * P @ V
        numbers = " | ".join(f"{x:.2f}" for x in [*V, *Q[[0, 1], 1 - policy]])
        says(f"| {', '.join(names[policy])} | {numbers} |")
        policy = Q.argmax(axis=1)
    assert policy.tolist() == [1, 0]
    enough = math.log(0.01 / 20) / math.log(0.9)
    says(f"= {enough:.1f}$, so {math.ceil(enough)} sweeps")


def test_the_grids_scenarios(open_demo, says):
    demo = open_demo(f"{CHAPTER}.sweeps")
    for label, words in [
        ("Reset", "reaches +10 at move 8"),
        ("No slipping", "reaches +10 at move 4"),
        ("No slipping", f"value {0.9**3 * 10:.2f}"),
        ("Impatient", "reaches +1 at move 2"),
        ("Add 2 to each move", "reaches no terminal square"),
    ]:
        demo.press(label)
        assert words in demo.caption
    assert grid.optimal_q(grid.GRID, 0.9, 0.2, 2)[grid.START].max() == pytest.approx(20)
    tables, error, settled = sweeps.run(grid.GRID, 0.9, 0.2, 0)
    first = {s: value for s, value in enumerate(tables[1].max(axis=1)) if value}
    assert first == pytest.approx({1: 0.8, 5: 0.8, 9: 8, 13: 7, 19: 7})
    says(f"optimal from sweep {settled} on", "wrong by more than 0.5")
    assert error[settled] > 0.5
    assert (error[1:] <= 0.9 * error[:-1]).all()


@pytest.mark.parametrize(("name", "panel"), [("sweeps", 0), ("learner", 1)])
def test_the_grid_can_be_edited(open_demo, drag, name, panel):
    demo = open_demo(f"{CHAPTER}.{name}")
    for kind in "#sGP.":
        drag(demo, (1, -1), panel=panel)
        assert demo.values["grid"] == grid.GRID[:6] + kind + grid.GRID[7:]
    drag(demo, (0, -2), (2, -1), panel=panel)
    assert demo.values["start"] == grid.START
    drag(demo, (0, -2), (4, -1), panel=panel)
    assert demo.values["start"] == 9
    assert "9.76" in demo.caption
    demo.set(grid="#" * 9 + "." + "#" * 10)
    assert "value 0.00" in demo.caption


def test_one_wall_can_make_the_direct_route_the_best():
    walled = grid.GRID[:16] + "#" + grid.GRID[17:]
    assert grid.route(walled, 10, grid.optimal_q(walled, 0.9, 0.2, 0)) == [10, 11, 12, 13, 14]


def test_six_days_of_q_learning(says):
    Q = np.zeros((2, 2))
    for s, a, t in [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1)]:
        old, best, r = Q[s, a], Q[t].max(), R[s, a]
        Q = q_update(Q, (s, a, r, t, False), 0.9, 0.5)
        says(
            rf"| {'AB'[s]}, {['stay', 'go'][a]}, {r:g}, {'AB'[t]} | ${r:g} + 0.9 \times {best:g} = "
            f"{r + 0.9 * best:g}$ | {old:g} | {Q[s, a]:g} |"
        )


@pytest.mark.parametrize("seed", range(3))
def test_the_learner_opens_close_to_the_exact_values_and_carries_on_from_there(seed, says):
    setting = (grid.GRID, 1, learner.FALLING, "Q-learning", seed)
    short, long = learner.learn(*setting, learner.OPENING), learner.learn(*setting)
    assert np.array_equal(short, long[: len(short)])
    errors = short[-1].max(axis=1) - grid.optimal_q(grid.GRID, 0.9, 0.2, 0).max(axis=1)
    assert np.abs(errors[FREE]).mean() < 0.4  # The values run from 1.7 to 9.8.
    says(f"after {learner.OPENING:,} random moves")


@pytest.mark.parametrize("seed", range(3))
def test_what_each_learner_converges_to(seed):
    def errors(epsilon, rate, method="Q-learning", truth=None):
        truth = grid.optimal_q(grid.GRID, 0.9, 0.2, 0) if truth is None else truth
        Q = learner.learn(grid.GRID, epsilon, rate, method, seed)[-1]
        return (Q.max(axis=1) - truth.max(axis=1))[FREE]

    falling, small, whole = (np.abs(errors(1, rate)).mean() for rate in (learner.FALLING, 0.1, 1))
    assert falling < 0.25
    assert falling < small < whole
    assert errors(1, 1).mean() > 1
    assert errors(0, learner.FALLING).mean() < -1.5
    moves, rewards = grid.process(grid.GRID, 0.2, 0)
    wandering = np.linalg.solve(np.eye(20) - 0.9 * moves.mean(axis=1), rewards.mean(axis=1))
    on_policy = rewards + 0.9 * moves @ wandering
    assert np.abs(errors(1, learner.FALLING, "SARSA", on_policy)).mean() < 0.3
    assert on_policy[grid.START].max() < -1


@pytest.mark.parametrize("seed", range(3))
def test_a_model_from_a_log(seed):
    change = {"default_rng(0)": f"default_rng({seed})"}
    cells = run_cells(CHAPTER, "# States: A", "import pandas", change=change)
    estimate = cells.counts / cells.tries[..., None], cells.totals / cells.tries
    values, policy = value_iteration(*estimate, 0.9)
    assert_allclose(values, [720 / 41, 20], atol=0.3)
    assert policy.tolist() == [1, 0]


def test_a_patient_owner_replaces_the_van_sooner():
    change = {
        'lesson.functions("planner", globals())': "models",
        "program.solve": "program.value_iteration",
        ", 1e-8": "",
    }
    cells = run_cells(CHAPTER, "wear = ", change=change)
    kept = [
        np.sum(value_iteration(cells.moves, cells.rewards, g)[1] == 0) for g in (0.6, 0.8, 0.95)
    ]
    assert kept[0] > kept[1] > kept[2]


def test_the_quiz(key):
    assert key("greedy_chance") == pytest.approx(1 - 4 * 0.2 / 5)
    assert key("late_rewards") == pytest.approx(np.polyval([5] * 200 + [0, 0], 0.8))
    assert key("on_arrival") == np.mean([8, 0.5 * 4])
    Q = q_update(np.array([[4.0, 0], [10, 6]]), (0, 0, 2, 1, False), 0.5, 0.2)
    assert key("one_update") == pytest.approx(Q[0, 0])
