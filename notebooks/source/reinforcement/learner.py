"""Q-learning on a grid that can be edited, beside the exact values."""

import random
from functools import lru_cache
from itertools import chain

import numpy as np
from matplotlib.axes import Axes

from mlintro_helpers.live import Demo, State, choice, legend, slider, steps

from .board import KEY, draw_board, set_up_board, signed
from .grid import GRID, PAYS, START, edit, free, greedy, neighbour, optimal_q

GAMMA, SLIP = 0.9, 0.2
OPENING, MOVES, EVERY = 15_000, 40_000, 500
LONGEST_EPISODE = 100  # An edited grid may have squares from which no terminal one can be reached.
FALLING = 0  # In place of a constant rate.


def learner() -> Demo:
    """An agent that knows neither P nor R learns the values from its own moves."""
    return Demo(
        {
            "moves": slider("Moves made", 0, MOVES, OPENING, step=EVERY),
            "epsilon": steps("Exploration ε", [0, 0.1, 0.3, 1], 1),
            "rate": choice("Learning rate η", {"falling": FALLING, "0.1": 0.1, "1": 1}, FALLING),
            "method": choice("Method", ["Q-learning", "SARSA"], "Q-learning"),
        },
        setup,
        draw,
        panels=(1, 1),
        seed=0,
        state={"grid": GRID, "start": START},
        scenarios={
            "Early on": {"moves": EVERY},
            "Never explore": {"epsilon": 0, "moves": MOVES},
            "A rate of 1": {"rate": 1, "moves": MOVES},
            "Random SARSA": {"method": "SARSA", "moves": MOVES},
        },
        grab=edit,
        play="moves",
        pace=0.4,
    )


def setup(learned: Axes, exact: Axes) -> None:
    set_up_board(learned, "Learned from experience")
    set_up_board(exact, "Exact, by value iteration")
    legend(learned, KEY)


def draw(now: State, learned: Axes, exact: Axes) -> str:
    moves = OPENING if now.moves <= OPENING else MOVES  # The longer run begins as the shorter.
    Q = learn(now.grid, now.epsilon, now.rate, now.method, now.seed, moves)[now.moves // EVERY]
    truth, squares = optimal_q(now.grid, GAMMA, SLIP, 0), free(now.grid)
    draw_board(learned, now.grid, now.start, Q)
    draw_board(exact, now.grid, now.start, truth)
    error = np.abs(Q.max(axis=1) - truth.max(axis=1))[squares].mean()
    right = ~(greedy(Q) & ~greedy(truth)).any(axis=1)[squares]
    return (
        f"After {now.moves:,} moves with ε = {now.epsilon:g}, {now.method} gives the start the "
        f"value {signed(Q[now.start].max())}. Its optimal value is "
        f"{signed(truth[now.start].max())}. The values are wrong by {error:.2f} on average, and "
        f"the greedy move is optimal in {right.sum()} of {len(squares)} squares."
    )


@lru_cache(maxsize=24)
def learn(
    grid: str, epsilon: float, rate: float, method: str, seed: int, moves: int = MOVES
) -> np.ndarray:
    """The table Q at the start, and after every `EVERY` moves. Episodes start in random squares."""
    # Plain lists and floats: one number at a time, they are many times as fast as NumPy.
    chance, starts = random.Random(seed).random, free(grid).tolist()
    leads = [[neighbour(grid, s, a) for a in range(4)] for s in range(len(grid))]
    pays = [float(PAYS.get(kind, 0)) for kind in grid]
    Q, updates = [[0.0] * 4 for _ in grid], [[0] * 4 for _ in grid]
    V, best = [0.0] * len(grid), [[0, 1, 2, 3]] * len(grid)  # Each row's maximum, and its actions.
    sarsa = method == "SARSA"

    def act(s: int) -> int:
        tied = [0, 1, 2, 3] if chance() < epsilon else best[s]
        return tied[int(len(tied) * chance())] if tied[1:] else tied[0]

    tables, left = [[*chain(*Q)]], 0
    for _ in range(moves // EVERY):
        for _ in range(EVERY):
            if not left:
                s, left = starts[int(len(starts) * chance())], LONGEST_EPISODE
                a = act(s)
            luck, row, counts = chance(), Q[s], updates[s]
            s_next = leads[s][a if luck >= SLIP else a - 3 if luck < SLIP / 2 else a - 1]
            if chance() < epsilon:  # As in `act`, which is too slow to call for every move.
                a_next = int(4.0 * chance())
            else:
                tied = best[s_next]
                a_next = tied[0] if len(tied) == 1 else tied[int(len(tied) * chance())]
            pay, old, top = pays[s_next], row[a], V[s]
            target = pay + GAMMA * (Q[s_next][a_next] if sarsa else V[s_next])
            counts[a] = n = counts[a] + 1
            row[a] = new = old + (rate or 5 / (4 + n)) * (target - old)
            if new > top:
                V[s], best[s] = new, [a]
            elif (old == top) != (new == top):
                V[s] = top = max(row)
                alone = row.count(top) == 1
                best[s] = [row.index(top)] if alone else [b for b in range(4) if row[b] == top]
            s, a, left = s_next, a_next, 0 if pay else left - 1
        tables.append([*chain(*Q)])
    return np.reshape(tables, (-1, len(grid), 4))
