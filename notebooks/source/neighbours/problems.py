"""The chapter's pen-and-paper problems."""

from typing import TYPE_CHECKING

import numpy as np

from mlintro_helpers.practice import Sheet, problem

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _plot_classes(ax: "Axes", X: np.ndarray, y: np.ndarray, size: float) -> None:
    from mlintro_helpers.live import style

    for label, look in enumerate(style.CLASSES[:2]):
        sized: style.Look = look | {"markersize": size}
        ax.plot(*X[y == label].T, **sized)


def _squares(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    return ((A[:, None] - B) ** 2).sum(axis=2)


@problem("Warm-up: two distances", level="routine", reread="Which distance?")
def two_distances(p: Sheet) -> None:
    query = np.array(p.integers(3, 4, 5))
    side = p.pick([-1, 1])
    steps = [[side * p.integer(1, 2), -side * 2, 2], [0, 0, p.pick([-4, 4])], p.integers(3, -4, 4)]
    order = p.sample(range(3), 3)
    gaps = np.array(steps)[order][:, p.sample(range(3), 3)]
    X, squares, sums = query + gaps, (gaps**2).sum(axis=1), np.abs(gaps).sum(axis=1)
    p.require(squares[order.index(2)] > 16 and sums[order.index(2)] > 4)
    rows = [[name, *row] for name, row in zip("PQR", X.tolist(), strict=True)]
    first, second = ("PQR"[order.index(i)] for i in range(2))
    p.let(X=X, query=query, squares=squares, sums=sums, gaps=gaps, first=first, second=second)
    p.let(rows=[["Example", "$x_1$", "$x_2$", "$x_3$"], *rows])
    one = gaps[order.index(0)]
    p.let(own=int(one[0] ** 2), rest=int(one[1:] @ one[1:]))
    p.symbols(s=(0.3, 4))
    p.prompt("""
        The query is (<<query>>), and there are three examples.

        <<rows:table>>
    """)
    p.array(
        "Find the *squared* Euclidean distances from the query to P, Q and R.",
        squares.tolist(),
        mistakes=[((sums**2).tolist(), "Square each difference before you add.")],
        hints=["Subtract the query from each row. Square the three differences, and add."],
        solution="The rows of differences are <<gaps>>. Their squares add up to <<squares>>.",
    )
    p.array(
        "Find the three Manhattan distances.",
        sums.tolist(),
        mistakes=[(gaps.sum(axis=1).tolist(), "Take the absolute value of each difference.")],
        hints=["Add the sizes of the differences."],
        solution="The absolute values of the same differences add up to <<sums>>.",
    )
    p.choice(
        "Which example is nearest by the Euclidean distance, and which by the Manhattan distance?",
        f"{first}, and {second}",
        dict.fromkeys(
            [f"{a}, and {b}" for a in sorted([first, second]) for b in sorted([first, second])],
            "Take the smallest entry of (a), and then the smallest of (b).",
        ),
        ordered=True,
        hints=["The squared distances are in the same order as the distances."],
        solution="<<first>> differs a little in every feature, and <<second>> differs more in just one. Squaring makes the one large difference count for more, so the Euclidean distance chooses <<first>>. The Manhattan distance chooses <<second>>.",
    )
    p.formula(
        "Now $x_1$ is multiplied by $s$, in the query and in every example. Write the squared Euclidean distance to <<first>>.",
        "<<own>> s^2 + <<rest>>",
        mistakes={"<<own>> s + <<rest>>": "The difference is multiplied by $s$, and then squared."},
        hints=["Only one of the three terms changes."],
        solution=r"The term of $x_1$ was <<own>>, and is multiplied by $s^2$. The other two still add up to <<rest>>.",
    )


@problem("Read it off the figure", reread="Leave-one-out by hand")
def from_the_figure(p: Sheet) -> None:
    *X_rows, query = (divmod(place, 8) for place in p.sample(range(64), 8))
    X, y = np.array(X_rows), np.array(p.sample([0, 0, 0, 0, 1, 1, 1, 1], 7))
    (away,), table = _squares(np.array([query]), X), _squares(X, X)
    ranked, others = away.argsort(kind="stable"), table.argsort(kind="stable")[:, 1:]
    winners = [int(2 * y[ranked[:k]].sum() > k) for k in (1, 3, 5, 7)]
    gaps = np.diff(np.sort(table))
    p.require(len(set(away)) == 7 and len(set(winners)) == 2)
    p.require(bool(gaps[:, 1].all() and gaps[:, 3].all()))
    k = 2 * winners.index(1 - winners[0]) + 1
    wrong, wrong_3 = y[others[:, 0]] != y, (y[others[:, :3]].sum(axis=1) > 1) != y
    trained_3 = int(np.sum((y + y[others[:, :2]].sum(axis=1) > 1) != y))
    p.require(bool(wrong.any()) and trained_3 != wrong_3.sum())
    listing = "; ".join(f"{i + 1} at {X_rows[i]}, class {y[i]}" for i in range(7))
    votes = [
        [i + 1, y[i], ", ".join(map(str, others[i, :3] + 1)), ", ".join(map(str, y[others[i, :3]]))]
        for i in range(7)
    ]
    p.let(X=X, y=y, query=query, listing=listing, ranked=ranked + 1, labels=y[ranked], k=k)
    p.let(away=away[ranked], winners=winners, count=int(wrong_3.sum()), trained=trained_3)
    p.let(votes=[["Example", "Its class", "Nearest three others", "Their classes"], *votes])
    p.prompt(
        "The circles are class 0, the triangles are class 1, and the star is a query. Use the Euclidean distance."
    )

    def plot(ax: "Axes") -> None:
        from mlintro_helpers.live import style

        _plot_classes(ax, X, y, 9)
        ax.plot(*query, color=style.INK, marker="*", markersize=14)
        for number, (x1, x2) in enumerate(X_rows, 1):
            ax.text(x1 + 0.17, x2 + 0.17, str(number))
        ax.set(xlim=(-0.5, 7.8), ylim=(-0.5, 7.8), xticks=range(8), yticks=range(8))
        ax.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
        ax.grid(True, color="#DDDDDD")

    p.figure(plot, "A query at (<<query>>), and seven examples: <<listing>>.", size=(4.2, 4.2))
    p.array(
        "List the query's three nearest examples by their numbers, nearest first.",
        (ranked[:3] + 1).tolist(),
        hints=["Count the squares across and up, and compare the squared distances."],
        solution="From the nearest, the examples are <<ranked>>. Their squared distances are <<away>>.",
    )
    p.number(
        "What is the smallest odd $k$ for which $k$-NN gives the query a different class than 1-NN does?",
        k,
        hints=["Write the labels in order of distance. Take the majority of the first 3, 5 and 7."],
        solution="In order of distance the labels are <<labels>>. So $k = 1, 3, 5, 7$ predict <<winners>>. The first change is at $k = <<k>>$.",
    )
    p.several(
        "Which examples does 1-NN misclassify in leave-one-out cross-validation? The query plays no part.",
        {
            f"Example {i + 1}": (
                bool(wrong[i]),
                f"Its nearest other example is {j + 1}, of class {y[j]}.",
            )
            for i, j in enumerate(others[:, 0])
        },
        ordered=True,
        hints=[
            "Draw an arrow from each example to the nearest other one. Which arrows join two classes?"
        ],
    )
    p.number(
        "How many of the seven does 3-NN misclassify in leave-one-out cross-validation?",
        int(wrong_3.sum()),
        mistakes={
            trained_3: "That is the count on the training set, where an example votes for itself."
        },
        hints=["For each example, take the majority of the three nearest *other* examples."],
        solution="""
            <<votes:table>>

            The majority differs from the example's own class in <<count>> of the rows.
        """,
    )


@problem("Draw the boundary", reread="Voronoi cells")
def boundary(p: Sheet) -> None:
    corner = np.array(p.integers(2, 3, 6))
    ring = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
    a, b, c = corner + np.array(p.sample(ring, 3))
    p.require(bool((a - b).all() and (a - c).all()))
    w, level = 2 * (b - a), int(b @ b - a @ a)
    p.require(level != 0)
    p.let(a=a, b=b, c=c, w=w, level=level, corner=corner, v=2 * (c - a), other=int(c @ c - a @ a))
    p.let(middle=(a + b) / 2)
    p.symbols(x_1=(-5, 5), s=(0.5, 3))
    p.prompt(
        "1-NN uses the Euclidean distance. Example P, at (<<a>>), is class 0. Example Q, at (<<b>>), is class 1."
    )
    p.formula(
        "Write the decision boundary as $x_2 = \\dots$, in terms of $x_1$. Use exact fractions.",
        "<<level/w_2>> + <<-w_1/w_2>> x_1",
        symbols="x_1",
        mistakes={
            "-<<w_1>> x_1 / <<w_2>>": "The slope is right. The line must pass through the midpoint."
        },
        hints=["Set the two squared distances equal. The squares of $x_1$ and $x_2$ cancel."],
        solution=r"$2(Q - P) \cdot x = \|Q\|^2 - \|P\|^2$ gives $<<w_1>>x_1 <<w_2:+>>x_2 = <<level>>$. So $x_2 = (<<level>> <<-w_1:+>>x_1)/<<w_2:()>>$.",
    )
    p.array(
        "Example R, at (<<c>>), is added to class 1. Find the point at which the three Voronoi cells meet.",
        corner.tolist(),
        mistakes=[
            (
                (a + b + c) / 3,
                "That is the mean of the three. The point must be equally far from them.",
            )
        ],
        hints=["It lies on the line of (a), and also on the bisector of P and R."],
        solution=r"The bisector of P and R is $<<v_1>>x_1 <<v_2:+>>x_2 = <<other>>$. It crosses the line of (a) at (<<corner>>), which is $\sqrt5$ from each example.",
    )
    p.several(
        "Which of these hold for the three examples?",
        {
            "The edge between the cells of P and R is part of the decision boundary": (
                True,
                "Their classes differ.",
            ),
            "The edge between the cells of Q and R is part of the decision boundary": (
                False,
                "Class 1 is predicted on both sides of it.",
            ),
            "The region of class 0 is convex": (True, "It is a single Voronoi cell."),
            "The region of class 1 is convex": (False, "It is all that lies outside a wedge."),
            "3-NN predicts class 1 at P itself": (
                True,
                "All three examples vote, wherever the query is.",
            ),
        },
        hints=["Sketch the three edges that leave the point of (b)."],
    )
    p.formula(
        "Remove R again. The distance now multiplies each difference in $x_2$ by $s$. Find the slope of the boundary, drawn on the original axes.",
        "<<-w_1/w_2>> s^(-2)",
        symbols="s",
        mistakes={
            "-<<w_1>> / (<<w_2>> s)": "That is its slope after the picture is stretched. Keep the original axes."
        },
        hints=["Repeat (a), with the factor $s^2$ on both terms in $x_2$."],
        solution=r"The equation becomes $<<w_1>>x_1 <<w_2:+>>s^2 x_2 = \text{constant}$, so the slope is $<<-w_1/w_2:frac>> / s^2$. As $s$ grows, the line turns about the midpoint (<<middle>>) until only $x_2$ matters.",
    )


SETTINGS = {
    1: "a jagged boundary, with every example on the side of its own class",
    7: "one smoother boundary, with a few examples on the wrong side",
    29: "no boundary, and one class predicted everywhere",
}
SCATTER = np.array(
    [
        *[(0.6, 1.0), (1.0, 3.2), (2.0, 0.6), (2.2, 2.2), (0.6, 4.6), (2.0, 3.6), (1.2, 2.0)],
        *[(3.2, 1.4), (4.2, 0.5), (0.4, 2.6), (3.0, 2.8), (2.8, 0.3), (1.4, 4.4), (4.0, 1.9)],
        *[(0.3, 0.2), (4.7, 4.5), (4.0, 3.8), (5.2, 2.8), (4.8, 5.5), (3.4, 5.2), (5.6, 4.0)],
        *[(2.4, 5.4), (3.0, 4.2), (5.4, 1.4), (4.6, 3.0), (5.6, 5.2), (3.9, 4.7), (1.5, 1.2)],
        (3.4, 2.1),
    ]
)
SCATTER_LABELS = np.repeat([0, 1], [16, 13])


@problem("Three pictures", level="routine", reread="Choosing k")
def three_pictures(p: Sheet) -> None:
    shown = p.sample(list(SETTINGS), 3)
    words = " ".join(f"Picture {i}: {SETTINGS[k]}." for i, k in enumerate(shown, 1))
    p.let(shown=shown, words=words)
    p.prompt("""
        The pictures show $k$-NN on the same 16 circles and 13 triangles, with $k = 1$, $7$ and $29$ in some order.
        The region in which it predicts a triangle is shaded.
    """)

    def plot(*panels: "Axes") -> None:
        from mlintro_helpers import models
        from mlintro_helpers.live import style

        x1, x2 = np.meshgrid(*[np.linspace(0, 6, 150)] * 2)
        for number, (ax, k) in enumerate(zip(panels, shown, strict=True), 1):
            model = models.NearestNeighbours(k).fit(SCATTER, SCATTER_LABELS)
            predicted = model.predict(np.c_[x1.ravel(), x2.ravel()]).reshape(x1.shape)
            ax.contourf(x1, x2, predicted, [0.5, 1.5], colors=[style.tint(style.RED, 0.2)])
            _plot_classes(ax, SCATTER, SCATTER_LABELS, 5)
            ax.set(title=f"Picture {number}", xticks=[], yticks=[], aspect="equal")

    p.figure(plot, "<<words>>", panels=3, size=(7, 2.6))
    p.array(
        "Give the values of $k$ for pictures 1, 2 and 3, as a vector.",
        shown,
        mistakes=[
            ([{1: 29, 29: 1}.get(k, k) for k in shown], "A small $k$ follows single examples.")
        ],
        hints=["Which $k$ makes no training mistake? Which gives every query the same voters?"],
        solution="1-NN gives every example a region of its own class. With $k = 29$ all the examples vote, and the circles always win. So the values are <<shown>>.",
    )
    p.number(
        "Find the training error for $k = 29$, as a proportion.",
        13 / 29,
        mistakes={16 / 29: "That is the accuracy."},
        hints=["What is predicted at a triangle?"],
        solution="Every triangle is misclassified, and no circle is: $13/29 = 0.45$.",
    )
    statements = {
        "The training error of 1-NN is always 0": (
            True,
            "Each example is its own nearest neighbour.",
        ),
        "The leave-one-out error of 1-NN is always 0": (
            False,
            "An example that is left out gets another's label.",
        ),
        "Raising $k$ tends to lower the variance": (True, "More labels are averaged."),
        "Raising $k$ tends to lower the bias": (False, "Examples from further away get a vote."),
        "Raising $k$ can sometimes lower the training error": (
            True,
            "An example that loses its vote of 3 may win its vote of 5.",
        ),
        "Doubling every feature can change a prediction": (
            False,
            "All distances double, and keep their order.",
        ),
        "Doubling one feature can change a prediction": (
            True,
            "That feature then counts for more.",
        ),
        "Rotating all the points can change a prediction": (
            False,
            "A rotation keeps Euclidean distances.",
        ),
        "Using squared distances can change a prediction": (False, "Squaring keeps their order."),
    }
    p.several(
        "Which of these are true of $k$-NN in general? Assume distinct inputs, the Euclidean distance and equal votes. A change of features applies to the queries too.",
        {text: statements[text] for text in p.sample(list(statements), 6)},
        hints=["A prediction depends only on which examples are the $k$ nearest."],
    )


@problem("Predicting a number", reread="Neighbours for regression")
def numbers(p: Sheet) -> None:
    x = np.cumsum([p.integer(0, 1), *p.sample(range(1, 6), 4)])
    r = np.array(p.sample(range(1, 10), 5))
    query, far = p.integer(int(x[0]) + 1, int(x[-1]) - 1), int(x[-1]) + p.integer(5, 20)
    away = np.abs(x - query)
    i, j, third = away.argsort(kind="stable")[:3]
    p.require(0 < away[i] < away[j] < away[third])
    share = away[j] / (away[i] + away[j])
    copied = r[np.abs(x[:, None] - x).argsort(kind="stable")[:, 1]]
    squares = (r - copied) ** 2
    p.let(x=x, r=r, query=query, far=far, pairs=np.c_[x, r], copied=copied, squares=squares)
    p.let(a=int(away[i]), b=int(away[j]), u=int(r[i]), v=int(r[j]), mse=squares.mean())
    p.symbols(sigma=(0.5, 3))
    p.prompt(
        "The figure shows five examples, each with one feature $x$ and a target $r$. All the values are whole numbers."
    )

    def plot(ax: "Axes") -> None:
        from mlintro_helpers.live import style

        ax.plot(x, r, **style.DATA)
        ax.set(xlim=(-0.5, 15.5), ylim=(0, 10), xticks=range(16), yticks=range(11))
        ax.set(xlabel="$x$", ylabel="$r$")
        ax.grid(True, color="#DDDDDD")

    p.figure(plot, "Five points (x, r) on a grid: <<pairs>>.", size=(5.4, 3.4))
    p.array(
        "Find the predictions of 2-NN at $x = <<query>>$ and at $x = <<far>>$.",
        [(r[i] + r[j]) / 2, r[-2:].mean()],
        decimals=1,
        hints=[
            "Measure distances along $x$ alone. Average the targets of the two nearest examples."
        ],
        solution="At <<query>> the neighbours have the targets <<u>> and <<v>>, with the mean <<(u + v)/2>>. At <<far>> they are the last two examples, with the mean <<(r_4 + r_5)/2>>.",
    )
    p.number(
        "Weight each of the two neighbours by 1/distance. What is the prediction at $x = <<query>>$ now?",
        share * r[i] + (1 - share) * r[j],
        mistakes={
            r[i] / away[i] + r[j] / away[j]: "Divide by the sum of the weights.",
            share * r[j] + (1 - share) * r[i]: "The nearer example gets the larger weight.",
        },
        hints=["The distances are <<a>> and <<b>>."],
        solution=r"$(<<u>>/<<a>> + <<v>>/<<b>>) \,/\, (1/<<a>> + 1/<<b>>) = <<(u b + v a)/(a + b):.2f>>$.",
    )
    p.formula(
        r"Each target has independent noise of variance $\sigma^2$. Find the variance of the prediction in (b). Use exact fractions.",
        "<<a^2 + b^2>> sigma^2 / <<(a + b)^2>>",
        mistakes={
            "sigma^2 / 2": "That is for equal weights.",
            "sigma^2": "Square each coefficient.",
        },
        hints=["Write the prediction as $s_1 r_1 + s_2 r_2$, where $s_1 + s_2 = 1$."],
        solution=r"The coefficients are $<<b/(a + b):frac>>$ and $<<a/(a + b):frac>>$. Their squares add up to $<<(a^2 + b^2)/(a + b)^2:frac>>$, which multiplies $\sigma^2$. That is more than the $\sigma^2/2$ of equal weights.",
    )
    p.number(
        "Find the leave-one-out mean squared error of 1-NN.",
        float(squares.mean()),
        decimals=1,
        mistakes={0: "That is the training error.", int(squares.sum()): "Divide by 5."},
        hints=["Each example is predicted by the target of the nearest other one."],
        solution="From the left, the predictions are <<copied>>. The squared errors are <<squares>>, and their mean is <<mse>>.",
    )


@problem("Densities from counts", reread="The kernel density estimate")
def densities(p: Sheet) -> None:
    x, query = np.array(sorted(p.sample(range(13), 6))), p.integer(3, 9)
    h, away = p.pick([3, 5]), np.sort(np.abs(x - query))
    inside = int(np.sum(away < h / 2))
    p.require(inside > 0 and away[2] < away[3])
    gap = p.integer(2, 6)
    p.let(x=x, query=query, width=h, inside=inside, radius=int(away[2]), gap=gap)
    p.symbols(h=(1, 5))
    p.prompt("A sample of one feature has the six values <<x>>.")
    p.number(
        "Estimate the density at $x = <<query>>$, with a box kernel of total width $h = <<width>>$.",
        inside / (6 * h),
        decimals=3,
        mistakes={inside / 6: "That is a probability. Divide by the width to get a density."},
        hints=["Count the values within $h/2$ of the query."],
        solution=r"The box from <<query - width/2>> to <<query + width/2>> holds <<inside>> of the 6 values, so the estimate is $<<inside>>/(6 \times <<width>>) = <<inside/(6 width):.3f>>$.",
    )
    p.number(
        "Estimate the density at the same place from its $k = 3$ nearest neighbours, as $k/(NV)$.",
        3 / (12 * away[2]),
        decimals=3,
        mistakes={3 / (6 * away[2]): "The interval reaches to both sides of the query."},
        hints=[
            "$V$ is the length of the smallest interval, centred on the query, that holds three values."
        ],
        solution=r"The third nearest value is <<radius>> away, so $V = <<2 radius>>$, and the estimate is $3/(6 \times <<2 radius>>) = <<1/(4 radius):.3f>>$.",
    )
    p.formula(
        "Another sample has just two values, 0 and <<gap>>. Write its Gaussian kernel density estimate at $x = 0$, in terms of $h$.",
        "(1 + exp(-<<gap^2>> / (2 h^2))) / (2 h sqrt(2 pi))",
        mistakes={
            "(1 + exp(-<<gap^2>> / (2 h^2))) / (h sqrt(2 pi))": "Divide by $N = 2$.",
            "(1 + exp(-<<gap^2>> / (2 h^2))) / (2 sqrt(2 pi))": "Divide by $h$.",
        },
        hints=["Average two Gaussian densities, each with the standard deviation $h$."],
        solution=r"It is $\big(1 + e^{-<<gap^2>>/(2h^2)}\big) / \big(2h\sqrt{2\pi}\big)$. The 1 comes from the value at 0 itself, and makes the estimate grow without limit as $h \to 0$.",
    )
    p.number(
        "For that sample of two, which $h$ maximises the leave-one-out likelihood?",
        gap,
        mistakes={
            0: "That maximises the training likelihood.",
            gap / 2: "Each value is scored by one Gaussian, centred on the other value.",
        },
        hints=[
            "With one value left out, the estimate is a single Gaussian. Differentiate its logarithm in $h$."
        ],
        solution=r"Each value has the log-density $-\ln h - <<gap^2>>/(2h^2)$, plus a constant. The derivative $-1/h + <<gap^2>>/h^3$ changes from positive to negative at $h = <<gap>>$.",
    )


@problem("With endless data", level="hard", reread="How good is one neighbour?")
def endless(p: Sheet) -> None:
    share, left, right = (
        p.pick([0.2, 0.4, 0.6, 0.8]),
        p.pick([0.1, 0.3, 0.4]),
        p.pick([0.6, 0.75, 1.0]),
    )
    bayes = share * left + (1 - share) * (1 - right)
    limit = 2 * share * left * (1 - left) + 2 * (1 - share) * right * (1 - right)
    p.let(share=share, left=left, right=right, bayes=bayes, limit=limit)
    p.symbols(q=(0.05, 0.95))
    p.prompt(r"""
        One feature is uniform between 0 and 1. The posterior $q = P(y = 1 \mid x)$ is <<left>> for $x$ below <<share>>, and <<right>> elsewhere.
        The training set is so large that a query's neighbours have the same $q$ as the query.
    """)
    p.array(
        "Find the Bayes error and the error of 1-NN, in that order.",
        [bayes, limit],
        decimals=3,
        mistakes=[
            (
                [bayes, 2 * bayes * (1 - bayes)],
                "The second is only the upper bound. Find the error in each part, and then average.",
            )
        ],
        hints=[
            r"In each part the errors are $\min(q, 1 - q)$ and $2q(1 - q)$. Weight each part by its length."
        ],
        solution=r"""
            The Bayes error is $<<share>> \times <<left>> + <<1 - share>> \times <<1 - right>> = <<bayes>>$. For 1-NN, the errors in the two parts are
            <<2 left (1 - left)>> and <<2 right (1 - right)>>. With the same weights, they give <<limit>>.
        """,
    )
    p.formula(
        "At a place with the posterior $q$, write the probability that 3-NN predicts class 1.",
        "q^3 + 3 q^2 (1 - q)",
        mistakes={
            "q^3 + q^2 (1 - q)": "Any of the three neighbours can be the one of class 0.",
            "3 q^2 (1 - q)": "Three votes also win.",
        },
        hints=["The three labels are independent flips of a coin with the bias $q$."],
        solution="Class 1 needs three votes or exactly two. By the binomial distribution, that has the probability $q^3 + 3q^2(1 - q)$.",
    )
    says_1 = left**3 + 3 * left**2 * (1 - left)
    p.let(says=says_1)
    p.number(
        "Find the error of 3-NN in the part where $q = <<left>>$.",
        says_1 * (1 - left) + (1 - says_1) * left,
        decimals=3,
        mistakes={
            says_1: "That is how often it disagrees with the Bayes classifier. The query's own label is random too."
        },
        hints=["It is wrong if it predicts 1 and the label is 0, or the other way round."],
        solution=r"By (b) it predicts 1 with the probability <<says>>. So the error is $<<says>> \times <<1 - left>> + <<1 - says>> \times <<left>> = <<says (1 - left) + (1 - says) left:.3f>>$. That lies between the Bayes classifier's <<left>> and 1-NN's <<2 left (1 - left)>>.",
    )
    p.order(
        "Put in order the steps of the proof that, with endless data, 1-NN has at most twice the Bayes error.",
        [
            "The nearest neighbour tends to the query, so their posteriors become equal",
            "Their two labels then differ with the probability $2q(1 - q)$",
            r"With $e = \min(q, 1 - q)$, this equals $2e(1 - e)$, which is at most $2e$",
            "Average this inequality over all queries",
        ],
        extra={
            "The nearest neighbour's label tends to the query's label": "Each label is a separate random draw, however near the two points are."
        },
        hints=["Work at one query first."],
    )


@problem("Many features", reread="The curse of dimensionality")
def many_features(p: Sheet) -> None:
    N, k, d = p.pick([1000, 2000, 5000]), p.pick([5, 10, 25]), p.integer(6, 20)
    skin, factor = p.pick([0.02, 0.05, 0.1]), p.pick([3, 4, 5])
    p.let(N=N, k=k, features=d, skin=skin, factor=factor)
    p.symbols(d=range(2, 30), N=range(2, 50))
    p.prompt("<<N>> examples are spread uniformly over the unit cube, with $d$ features.")
    p.formula(
        "A smaller cube inside it is to hold <<k>> examples on average. Write the length of its edge, in terms of $d$.",
        "(<<k>> / <<N>>)^(1/d)",
        symbols="d",
        mistakes={"(<<k>> / <<N>>)^d": "The volume is the edge to the power $d$. Take the root."},
        hints=["Its volume is the proportion of the examples that it holds."],
        solution=r"The volume is $<<k/N>>$, so the edge is $<<k/N>>^{1/d}$. With $d = <<features>>$ that is <<(k/N)^(1/features):.2f>>.",
    )
    p.number(
        "Take $d = <<features>>$. What proportion of the examples do you expect within <<skin>> of a face of the unit cube?",
        1 - (1 - 2 * skin) ** d,
        decimals=3,
        mistakes={
            (1 - 2 * skin) ** d: "That is the proportion in the inner cube.",
            1 - (1 - skin) ** d: "Each feature has two ends.",
        },
        hints=["The other examples fill an inner cube. How long is its edge?"],
        solution=r"The inner cube has the edge <<1 - 2 skin>>, so the answer is $1 - <<1 - 2 skin>>^{<<features>>} = <<1 - (1 - 2 skin)^features:.3f>>$.",
    )
    p.formula(
        "Now $N$ examples are uniform in a *ball* of radius 1, and the query is at its centre. Write the median distance to the nearest example, in terms of $N$ and $d$.",
        "(1 - (1/2)^(1/N))^(1/d)",
        mistakes={
            "(1/2)^(1/d)": "That is the median for one example. All $N$ must be further away."
        },
        hints=[
            "A ball of radius $t$ has $t^d$ times the volume. What is the probability that it holds no example?",
            "At the median, that probability is ½.",
        ],
        solution=r"The examples are independent, so all are further than $t$ with the probability $(1 - t^d)^N$. Set this to ½, and solve: $t = \big(1 - (1/2)^{1/N}\big)^{1/d}$.",
    )
    p.several(
        "A table has 5 useful features and 200 that are independent noise. All are standardised, and 5-NN does badly. Which of these are likely to help a lot?",
        {
            "Choosing a few features by cross-validation": (
                True,
                "The noise then leaves the distance.",
            ),
            "Learning a weight for each feature in the distance": (
                True,
                "Weights near 0 remove the noise.",
            ),
            "Finding the neighbours with a $k$-d tree": (False, "It finds the same neighbours."),
            "Dividing every feature by <<factor>>": (False, "The distances keep their order."),
            "Using one neighbour in place of five": (
                False,
                "The nearest one is also chosen mostly by the noise.",
            ),
        },
        hints=["Which changes give the useful features more say in who the neighbours are?"],
    )
