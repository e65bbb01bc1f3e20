"""The chapter's pen-and-paper problems."""

import math
from typing import TYPE_CHECKING

import numpy as np

from mlintro_helpers.practice import Sheet, problem

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@problem("Three learning rates", level="routine", reread="Why there is a limit")
def three_runs(p: Sheet) -> None:
    a, best, eta = p.pick([2, 4, 5, 8]), p.integer(2, 6), p.pick([0.05, 0.1])
    factors = p.sample([p.pick([0.6, 0.7]), p.pick([-0.6, -0.7]), -1.1], 3)
    runs = [[best * (1 - factor**t) for t in range(7)] for factor in factors]
    slow, oscillating, diverging = (factors.index(f) + 1 for f in sorted(factors, reverse=True))
    p.let(
        a=a, best=best, eta=eta, runs=runs, slow=slow, oscillating=oscillating, diverging=diverging
    )
    p.let(**{f"run{i}": [round(w, 1) for w in run] for i, run in enumerate(runs, 1)})
    p.prompt(r"""
        Gradient descent minimises $J(w) = <<a/2>>\,(w - <<best>>)^2$, from $w = 0$. The figure shows three runs, each with its own
        learning rate. The dashed line is the best weight.
    """)

    def plot(*axes: "Axes") -> None:
        from mlintro_helpers.live import style

        for i, (ax, run) in enumerate(zip(axes, runs, strict=True), 1):
            ax.axhline(best, **style.TRUTH)
            ax.plot(run, marker="o", **style.ESTIMATE)
            ax.set(title=f"Run {i}", xlabel="step", xticks=range(7), ylim=(-best, 3 * best))
        axes[0].set_ylabel("$w$")

    p.figure(
        plot,
        "Three plots of the weight at steps 0 to 6. Run 1: <<run1>>. Run 2: <<run2>>. Run 3: <<run3>>.",
        panels=3,
    )
    p.number(
        r"A fourth run has $\eta = <<eta>>$. Find $w$ after its first step.",
        eta * a * best,
        mistakes={
            -eta
            * a
            * best: "Subtract the derivative times the learning rate. The derivative is negative here.",
            eta * a * best / 2: "Differentiating the square gives a factor 2.",
        },
        hints=[r"The step is $w \leftarrow w - \eta\,J'(w)$."],
        solution=r"""
            $J'(w) = <<a>>\,(w - <<best>>)$, so $J'(0) = <<-a * best>>$. The new weight is
            $0 + <<eta>> \times <<a * best>> = <<eta * a * best>>$.
        """,
    )
    p.order(
        "Put the three runs in order, from the smallest learning rate to the largest.",
        [f"Run {i}" for i in (slow, oscillating, diverging)],
        hints=[
            "All three start with the same derivative. Compare the lengths of their first steps."
        ],
        solution="""
            Run <<slow>> approaches the minimum from one side. Run <<oscillating>> has a larger learning rate, and crosses the
            minimum at each step. Run <<diverging>> has the largest: each step ends further away.
        """,
    )
    p.number(
        r"Below which value must $\eta$ be, for gradient descent to converge?",
        2 / a,
        threshold="below",
        mistakes={
            1
            / a: "That learning rate reaches the minimum in one step. The limit is twice as large.",
            4
            / a: "The curvature is the second derivative, which is twice the number before the bracket.",
        },
        hints=["The limit is 2 divided by the second derivative."],
        solution=r"The curvature is $J''(w) = <<a>>$, so we need $\eta < 2/<<a>> = <<2/a>>$.",
    )


@problem("Two steps of LMS", level="routine", reread="Four penguins by hand")
def two_steps(p: Sheet) -> None:
    first, second = (np.array([1, *p.sample([-3, -2, -1, 1, 2, 3], 2)]) for _ in range(2))
    eta = p.pick([0.1, 0.2])
    w = eta * first
    z = float(w @ second)
    p.require(0.05 < abs(z) < 0.95)
    error, size = -1 - z, int(second @ second)
    after = w + eta * error * second
    p.let(a=first, b=second, eta=eta, w=w, z=z, error=error, after=after, size=size)
    p.prompt(r"""
        LMS starts at $w = (w_0, w_1, w_2) = (0, 0, 0)$, with $\eta = <<eta>>$. It sees $x = (<<a>>)$ with $c = +1$, and then
        $x = (<<b>>)$ with $c = -1$. Each $x$ already starts with its 1.
    """)
    p.number(
        "After the first step, what score do the weights give to the second example?",
        z,
        mistakes={z - eta: "The intercept $w_0$ learns too, with the feature 1."},
        hints=[
            "The first score is 0, so the first error is 1.",
            r"The step adds $\eta$ times the error times $x$.",
        ],
        solution=r"""
            The first error is $1 - 0 = 1$, so $w = <<eta>> \times (<<a>>) = (<<w>>)$. The second score is
            $<<w_1>> + <<w_2:()>> \times <<b_2:()>> + <<w_3:()>> \times <<b_3:()>> = <<z>>$.
        """,
    )
    p.array(
        "Find the weights $(w_0, w_1, w_2)$ after the second step.",
        after,
        decimals=3,
        mistakes=[
            (
                w - eta * error * second,
                "The error is the label minus the score, and the update is added.",
            ),
            (eta * error * second, "That is the update. Add it to the weights."),
            (w - eta * second, "The error is $c - z$, and the score $z$ is no longer 0."),
        ],
        hints=["The error is $-1$ minus the score from (a)."],
        solution=r"""
            The error is $-1 - <<z:()>> = <<error>>$. So
            $w = (<<w>>) + <<eta>> \times <<error:()>> \times (<<b>>) = (<<after>>)$.
        """,
    )
    p.number(
        "Keep the first step as it was. What learning rate, in the second step, would leave the second example with no "
        "error at all?",
        1 / size,
        decimals=3,
        mistakes={
            2 / size: "That learning rate turns the error into its negative.",
            1 / (size - 1): r"$x \cdot x$ includes the leading 1.",
        },
        hints=[
            r"Take the dot product of the update with $x$: how much does the example's own score change?"
        ],
        solution=r"""
            The step adds $\eta\,(c - z)(x \cdot x)$ to the score, and so multiplies the error by $1 - \eta\,(x \cdot x)$.
            Here $x \cdot x = <<size>>$, so $\eta = 1/<<size>> \approx <<1/size:.3f>>$. To choose $\eta$ in this way at every step is called
            normalised LMS.
        """,
    )


@problem("An epoch of the perceptron", level="routine", reread="Change one layer at a time")
def perceptron_epoch(p: Sheet) -> None:
    points, labels = [(p.integer(-3, 3), p.integer(-3, 3)) for _ in range(4)], [1, -1, 1, -1]
    p.require(len(set(points)) == 4)
    w, margins = np.zeros(3, dtype=int), []
    steps: list[list[object]] = [["Example", "Score", "Margin", "New $w$"]]
    for place, (point, c) in enumerate(zip(points, labels, strict=True), 1):
        x = np.array([1, *point])
        z = int(w @ x)
        margins.append(c * z)
        w = w + c * x * (c * z <= 0)
        steps.append([place, z, c * z, ", ".join(map(str, w)).join("()").replace("-", "−")])
    updates = sum(margin <= 0 for margin in margins)
    p.require(updates in (2, 3) and 0 not in margins[1:] and w[1] != 0 and w[2] != 0)
    rows = [[i, *point, c] for i, (point, c) in enumerate(zip(points, labels, strict=True), 1)]
    p.let(rows=[["Example", "$x_1$", "$x_2$", "$c$"], *rows], steps=steps, updates=updates)
    p.let(w0=int(w[0]), w1=int(w[1]), w2=int(w[2]))
    p.symbols(x_1=(-3, 3))
    p.prompt(r"""
        A perceptron with the score $z = w_0 + w_1 x_1 + w_2 x_2$ starts at $w = 0$, with $\eta = 1$. It sees these examples once,
        in order. A score of 0 counts as a mistake.

        <<rows:table>>
    """)
    p.number(
        "How many of the four examples change the weights?",
        updates,
        mistakes={
            4: "The perceptron does not change the weights when the margin $cz$ is positive."
        },
        hints=[
            r"If $cz \le 0$, add $c\,(1, x_1, x_2)$ to $w$.",
            "Score each example with the latest weights.",
        ],
        solution="""
            <<steps:table>>

            So <<updates>> of the margins are 0 or less, and each of those changes the weights.
        """,
    )
    p.array(
        "Find the weights $(w_0, w_1, w_2)$ at the end.",
        w.tolist(),
        mistakes=[((-w).tolist(), "A mistake adds $cx$ to the weights. Check the sign.")],
        hints=[r"Add up $c\,(1, x_1, x_2)$ over the examples that were mistakes."],
        solution="The table in (a) ends at $w = (<<w0>>, <<w1>>, <<w2>>)$.",
    )
    p.formula(
        "Write the final decision boundary as a line: give $x_2$ in terms of $x_1$.",
        "<<-w0/w2>> + <<-w1/w2>> x_1",
        mistakes={
            "(<<w0>> + <<w1>> x_1)/<<w2>>": "The terms change sign when they move to the other side of the equation."
        },
        hints=["The boundary is where the score is 0."],
        solution=r"Solve $<<w0>> + <<w1:()>> x_1 + <<w2:()>> x_2 = 0$, to get $x_2 = <<-w0/w2:frac>> + \left(<<-w1/w2:frac>>\right) x_1$.",
    )
    p.choice(
        r"The epoch is run again from $w = 0$, with $\eta = 0.1$. What changes?",
        "The weights are a tenth as large, and the boundary is the same",
        {
            "The weights are a tenth as large, and the boundary is the same": "Every score keeps its sign, so the same examples are mistakes.",
            "More of the examples are mistakes, and the boundary is worse": "A mistake depends only on the sign of the score.",
            "The boundary has the same slope, and a tenth of the intercept": "All three weights shrink alike, and the boundary depends on their ratios.",
        },
        hints=["Do the first two steps again. What happens to the sign of the second score?"],
        solution=r"""
            If the weights are a tenth of what they were, so is the next score. It has the same sign, so the same update is
            made, at a tenth of the size. That holds at $w = 0$, and so at every step. A multiple of $w$ has the same boundary.
        """,
    )


@problem("A new loss and a new regulariser", level="standard", reread="Change one layer at a time")
def exponential_loss(p: Sheet) -> None:
    w, x, c = p.pick([-1.5, -1, -0.5, 0.5, 1.5]), p.pick([0.5, 2]), p.pick([-1, 1])
    prior, eta, ridge = p.pick([-1, 1, 2]), p.pick([0.1, 0.2]), p.pick([0.5, 1, 2])
    p.require(abs(w * x) <= 2 and w != prior)
    slope, penalty_slope = -c * math.exp(-c * w * x), ridge * (w - prior)
    after = w - eta * (slope * x + penalty_slope)
    p.require(abs(after) > 0.1)
    p.let(w=w, x=x, c=c, prior=prior, eta=eta, ridge=ridge, after=after)
    p.let(data=-slope * x, penalty=penalty_slope)
    p.symbols(
        c={-1, 1},
        w=(-1, 1),
        x=(-2, 2),
        z="w x",
        u=(-2, 2),
        eta=(0.05, 0.5),
        lambda_=(0.1, 2),
        q=(0.1, 0.9),
    )
    p.prompt(r"""
        Take one feature and no intercept, so that $z = wx$. The label is $c = \pm 1$, and the **exponential loss** is
        $\ell = e^{-cz}$. An earlier study found the weight $u$, and a regulariser keeps ours near it. So each step of
        SGD uses the gradient of $\ell + \frac{\lambda}{2}(w - u)^2$.
    """)
    p.formula(
        r"Find $-d\ell/dz$, in terms of $c$ and $z$.",
        "c exp(-c z)",
        symbols="c z w x",
        mistakes={
            "-c exp(-c z)": "That is the derivative itself. Change its sign.",
            "exp(-c z)": "The chain rule gives the factor $-c$.",
        },
        hints=["The derivative of $e^{kz}$ is $k e^{kz}$."],
        solution=r"$d\ell/dz = -c\,e^{-cz}$, so $-d\ell/dz = c\,e^{-cz}$.",
    )
    p.formula(
        r"Write the weight after one step with the learning rate $\eta$, in terms of $w$, $x$, $c$, $u$, $\lambda$ and $\eta$.",
        "w + eta (c x exp(-c w x) - lambda (w - u))",
        symbols="w x z c u lambda eta",
        mistakes={
            "w + eta (c exp(-c w x) - lambda (w - u))": "The derivative of the score with respect to $w$ is $x$. Multiply by it.",
            "w + eta (c x exp(-c w x) + lambda (w - u))": "That moves $w$ away from $u$. Subtract the regulariser's derivative.",
            "w + eta c x exp(-c w x) - lambda (w - u)": "The learning rate multiplies the regulariser's derivative too.",
        },
        hints=[
            "Differentiate each of the two terms with respect to $w$.",
            r"Subtract $\eta$ times their sum from $w$.",
        ],
        solution=r"""
            The derivative is $-c\,x\,e^{-cwx} + \lambda (w - u)$. Subtract $\eta$ times this:

            $$w \leftarrow w + \eta\,\big(c\,x\,e^{-cwx} - \lambda (w - u)\big).$$
        """,
    )
    p.number(
        r"Take that step from $w = <<w>>$, with $x = <<x>>$, $c = <<c>>$, $u = <<prior>>$, $\lambda = <<ridge>>$ and $\eta = <<eta>>$.",
        after,
        mistakes={
            w - eta * slope * x: "The regulariser moves the weight too.",
            w - eta * (slope + penalty_slope): "Multiply your answer to (a) by $x$.",
            after - w: "That is the change. Add it to $w$.",
        },
        hints=["Find the margin $cwx$ first."],
        solution=r"""
            The margin is $<<c * w * x>>$, so $c\,x\,e^{-cwx} = <<data:.3f>>$. Also $\lambda (w - u) = <<penalty>>$. The new weight is
            $<<w>> + <<eta>> \times (<<data:.3f>> - <<penalty:()>>) \approx <<after:.2f>>$.
        """,
    )
    p.formula(
        r"""
        What does this loss estimate? Leave out the regulariser, and let $c = +1$ have the probability $q$. Find the score
        $z$ with the least expected loss, in terms of $q$.
        """,
        "ln(q/(1 - q))/2",
        symbols="q",
        mistakes={
            "ln(q/(1 - q))": "That is what the logistic loss estimates. Here you should reach $e^{2z}$.",
            "2q - 1": "That is what the squared loss estimates.",
        },
        hints=[
            "The expected loss is $q\\,e^{-z} + (1 - q)\\,e^{z}$.",
            "Set its derivative to 0, and multiply by $e^z$.",
        ],
        solution=r"""
            The expected loss $q\,e^{-z} + (1 - q)\,e^{z}$ is convex, and its derivative $-q\,e^{-z} + (1 - q)\,e^{z}$ is 0 where
            $e^{2z} = q/(1 - q)$. So $z = \frac12 \ln\frac{q}{1 - q}$: half the log-odds.
        """,
    )
    p.written(
        "One example has a wrong label, and lies far from the boundary. Which does it affect more: a fit with this loss, "
        "or logistic regression?",
        r"""
        This one. The example has a large negative margin. Here the derivative of its loss has the size $e^{-cz}$, which grows without limit.
        Under the logistic loss the size is $\operatorname{sigmoid}(-cz)$, which never exceeds 1. So here one example can
        outweigh many others.
        """,
        rubric=[
            "Compares the two derivatives at a large negative margin.",
            "Says that only the logistic one is bounded.",
        ],
        hints=["Put a margin of −5 into the derivative of each loss."],
    )
    p.several(
        "Which of these are true of the exponential loss?",
        {
            "It is convex in the score": (
                True,
                "Its second derivative is $c^2 e^{-cz} = e^{-cz}$, which is positive.",
            ),
            "It is never below the 0/1 loss": (
                True,
                r"It is at least 1 when $cz \le 0$, and positive everywhere.",
            ),
            "Its derivative is 0 once the margin is above 1": (
                False,
                "That holds for the hinge loss. Here the derivative is small, but never 0.",
            ),
            "It rises again when the margin is very large": (
                False,
                "That holds for the squared loss. This loss keeps falling.",
            ),
        },
        hints=["Sketch the loss as a function of the margin $cz$."],
    )


@problem(
    "The largest stable learning rate", level="standard", reread="The curvatures are eigenvalues"
)
def stable_step(p: Sheet) -> None:
    s, t = p.sample(range(1, 6), 2)
    p.require(s > t and (s - t) % 2 == 0)
    steep, flat = (s + t) ** 2 // 2, (s - t) ** 2 // 2
    ridge = p.integer(1, 6)
    best = 2 / (steep + flat + 2 * ridge)
    factor = 1 - best * (flat + ridge)
    steps = math.log(0.01) / math.log(factor)
    p.require(0.15 < steps % 1 < 0.85)
    p.let(X=[[s, t], [t, s]], A=[[(s * s + t * t) / 2, s * t], [s * t, (s * s + t * t) / 2]])
    p.let(diagonal=(s * s + t * t) / 2, off=s * t, steep=steep, flat=flat, ridge=ridge)
    p.let(best=best, factor=factor, steps=steps, whole=math.ceil(steps))
    p.symbols(a=(0.5, 5), eta=(0.01, 0.3), mu=(0.5, 5))
    p.prompt(r"""
        Two examples have two features each, and there is no intercept: $X = <<X:matrix>>$. Batch gradient descent minimises
        $J(w) = \frac{1}{2N} \sum_i (r_i - w \cdot x_i)^2$, with $N = 2$ and some real targets $r_i$.
    """)
    p.number(
        r"Find the limit on $\eta$, below which gradient descent converges from any start.",
        2 / steep,
        threshold="below",
        decimals=3,
        mistakes={
            2 / flat: "The largest eigenvalue sets the limit.",
            1 / steep: r"Either $X^\top X$ was not divided by $N$, or the 2 in $2/a$ is missing.",
            4
            / (
                s * s + t * t
            ): "The curvatures are the eigenvalues of $A$, and not its diagonal entries.",
        },
        hints=[
            r"Form $A = X^\top X / N$.",
            "Multiply $A$ by $(1, 1)$ and by $(1, -1)$ to find its eigenvalues.",
        ],
        solution=r"""
            $A = X^\top X / 2 = <<A:matrix>>$. It multiplies $(1, 1)$ by $<<diagonal>> + <<off>> = <<steep>>$, and $(1, -1)$ by
            $<<diagonal>> - <<off>> = <<flat>>$. The limit is $2/<<steep>> \approx <<2/steep:.3f>>$.
        """,
    )
    p.formula(
        r"""
        Now add $\frac{\mu}{2}(w_1^2 + w_2^2)$ to $J$. Take an eigenvector of $A = X^\top X / N$ with the eigenvalue $a$. By what
        factor does a step multiply the component of $w - w^*$ along it? Here $w^*$ is the new minimum. Use $\eta$, $a$ and $\mu$.
        """,
        "1 - eta (a + mu)",
        mistakes={
            "1 - eta a": r"The penalty adds $\mu w$ to the gradient, and so adds curvature.",
            "1 - eta (a + 2 mu)": "The ½ cancels the 2 from the square.",
            "abs(1 - eta (a + mu))": "That is the factor's size. Keep its sign, which is negative when a step crosses the minimum.",
        },
        hints=[r"The gradient is now $(A + \mu I)\,w - X^\top r / N$, and it is 0 at $w^*$."],
        solution=r"""
            The gradient is $(A + \mu I)\,w - X^\top r / N$. It is 0 at $w^*$, so it equals $(A + \mu I)(w - w^*)$. Along the
            eigenvector that matrix acts as $a + \mu$, and the factor is $1 - \eta\,(a + \mu)$.
        """,
    )
    p.number(
        r"Let $\mu = <<ridge>>$. Which $\eta$ makes the larger of the two factors, in absolute value, as small as possible?",
        best,
        decimals=3,
        mistakes={
            2 / (steep + ridge): "That is the limit, where the larger curvature has the factor −1.",
            1
            / (
                steep + ridge
            ): "That is best for the larger curvature alone. The smaller one needs a larger learning rate.",
            2 / (steep + flat): r"Add $\mu$ to both curvatures.",
        },
        hints=[
            r"As $\eta$ grows, one factor falls towards 0 while the other falls towards −1.",
            "The best learning rate makes them equal in size and opposite in sign.",
        ],
        solution=r"""
            The curvatures are <<flat + ridge>> and <<steep + ridge>>. A larger $\eta$ moves the first factor towards 0 and the second
            towards $-1$. So make their sizes equal: $1 - <<flat + ridge>>\eta = -(1 - <<steep + ridge>>\eta)$. Then
            $\eta = 2/<<steep + flat + 2 ridge>> \approx <<best:.3f>>$.
        """,
    )
    p.number(
        r"With that exact $\eta$, how many whole steps does it take to bring the distance from $w^*$ below 1% of what it was?",
        math.ceil(steps),
        unit="steps",
        mistakes={
            math.floor(steps): "Round up: after that many steps the distance is still over 1%."
        },
        hints=[
            "Both components shrink by a factor of the same size, and so does the distance.",
            "Take logarithms.",
        ],
        solution=r"""
            Each step multiplies the distance by $1 - <<flat + ridge>>\eta = <<factor:frac>>$. We need
            $(<<factor:frac>>)^t < 0.01$, so $t > \ln 0.01 / \ln <<factor:frac>> = <<steps:.2f>>$. That is <<whole>> steps.
        """,
    )
    p.array(
        r"With a very small $\eta$, along which direction does $w - w^*$ shrink most slowly?",
        [1, -1],
        up_to="scale",
        mistakes=[([1, 1], "That direction has the larger curvature, so it shrinks faster.")],
        hints=[r"For a small $\eta$, which eigenvalue gives the factor that is closer to 1?"],
        solution="The eigenvector $(1, -1)$ has the smaller eigenvalue, <<flat>>, so its factor is closer to 1.",
    )
    p.order(
        r"""
        Leave out the penalty, and let $0 < \eta < 2/a_\text{max}$. Put in order a proof that batch gradient descent converges.
        Write $e$ for $w - w^*$.
        """,
        [
            "The gradient is linear in $w$ and is 0 at $w^*$, so it equals $Ae$.",
            r"So one step changes $e$ to $e - \eta Ae$.",
            r"So one step multiplies the component of $e$ along an eigenvector by $1 - \eta a$.",
            r"So $t$ steps multiply that component by $(1 - \eta a)^t$.",
            r"This power tends to 0 for both eigenvalues, since $0 < \eta a < 2$.",
        ],
        extra={
            "So no component of $e$ ever changes its sign.": r"A component changes its sign at every step if $\eta a > 1$. It can still tend to 0."
        },
        hints=["Begin with the gradient. Then take one step, and then many."],
        solution="""
            Write the gradient in terms of $e$, and put it into the update. Along an eigenvector, $A$ acts as the number $a$, so
            each step multiplies that component by one factor. The factor is between $-1$ and 1, so its powers tend to 0.
        """,
    )


@problem("A minimum at a corner", level="hard", reread="Corners and subgradients")
def smallest_svm(p: Sheet) -> None:
    x, ridge = p.pick([2, 4, 5]), p.pick([1, 2, 3, 6, 8, 10, 12])
    p.require(ridge < x * x and ridge != x)
    p.let(x=x, ridge=ridge)
    p.symbols(w=(0.01, 0.3), x=(0.5, 3), lambda_=(0.2, 8))
    p.prompt(r"""
        The smallest SVM has one weight, no intercept and one example, with $c = +1$ and a feature $x > 0$. With $\lambda > 0$, its
        objective is

        $$J(w) = \max(0,\, 1 - wx) + \frac{\lambda}{2} w^2.$$
    """)
    p.formula(
        "Find $J'(w)$ to the left of the corner, where $wx < 1$.",
        "lambda w - x",
        mistakes={
            "lambda w": "That is the slope to the right of the corner, where the hinge is 0.",
            "lambda w - 1": "The derivative of the margin $wx$ with respect to $w$ is $x$.",
        },
        hints=["There the maximum is $1 - wx$."],
        solution=r"There $J = 1 - wx + \frac{\lambda}{2} w^2$, so $J' = \lambda w - x$. To the right, $J' = \lambda w$.",
    )
    p.number(
        r"Let $x = <<x>>$ and $\lambda = <<ridge>>$. The subgradients of $J$ at the corner form an interval. Find its lower end.",
        ridge / x - x,
        mistakes={
            ridge / x: "That is the upper end.",
            -x: "The regulariser has a slope at the corner too.",
        },
        hints=[
            "The corner is at $w = 1/x$.",
            "The ends are the slopes just to its left and just to its right.",
        ],
        solution=r"""
            The corner is at $w = 1/<<x>>$. From the left the slope is $<<ridge>>/<<x>> - <<x>> = <<ridge/x - x>>$, and from the right
            it is $<<ridge/x>>$. The subgradients are the numbers between.
        """,
    )
    p.number(
        "For those values, find the $w$ that minimises $J$.",
        1 / x,
        mistakes={
            x
            / ridge: "That makes (a) zero, but it lies to the right of the corner, where (a) does not hold.",
            0: r"The slope $\lambda w$ holds only to the right of the corner, and 0 is to its left.",
        },
        hints=["Does the interval in (b) contain 0?"],
        solution=r"""
            The interval from $<<ridge/x - x>>$ to $<<ridge/x>>$ contains 0, and $J$ is convex. So the minimum is at the corner,
            $w = <<1/x>>$, where the margin is exactly 1.
        """,
    )
    p.formula(
        r"Find the minimiser for any $x > 0$ and $\lambda > 0$, as one formula. You may use `min(a, b)` or `max(a, b)`.",
        "min(1/x, x/lambda)",
        symbols="x lambda",
        mistakes={
            "1/x": r"With a large $\lambda$ the interval at the corner lies entirely above 0.",
            "x/lambda": "That holds only if it lies to the left of the corner.",
            "max(1/x, x/lambda)": "To the right of the corner $J$ only rises, so the minimum is never there.",
        },
        hints=["When does the interval at the corner contain 0?", "If it does not, set (a) to 0."],
        solution=r"""
            At the corner the subgradients run from $\lambda/x - x$ to $\lambda/x$. They include 0 if $\lambda \le x^2$, and then
            $w = 1/x$. Otherwise $J$ is already rising at the corner, and (a) gives $w = x/\lambda$, which is less than $1/x$. In both
            cases the minimiser is the smaller of the two: $\min(1/x,\, x/\lambda)$.
        """,
    )


@problem(
    "How much does SGD fluctuate?", level="hard", reread="Stochastic and batch gradient descent"
)
def jitter(p: Sheet) -> None:
    eta, sd, target = p.pick([0.1, 0.2, 0.4, 0.5]), p.integer(2, 6), p.pick([0.2, 0.25, 0.4, 0.5])
    variance = eta * sd**2 / (2 - eta)
    size = variance / target**2
    p.require(3 < size < 100 and 0.1 < size % 1 < 0.9)
    p.let(eta=eta, sd=sd, target=target, variance=variance, size=size, whole=math.ceil(size))
    p.symbols(eta=(0.05, 0.9), mu=(1, 5), sigma=(0.5, 3), t=range(1, 9), V=(0.1, 3))
    p.prompt(r"""
        A model has an intercept $w$ and nothing else. It sees a sequence of independent targets $r$, with mean $\mu$ and variance
        $\sigma^2$. From $w = 0$, it takes a step on $\frac12 (r - w)^2$ for each: $w \leftarrow w + \eta\,(r - w)$, with $0 < \eta < 1$.
        Recall that $\operatorname{Var}(aU + bW) = a^2 \operatorname{Var} U + b^2 \operatorname{Var} W$ for independent $U$ and $W$.
    """)
    p.formula(
        r"Find the expected value of $w$ after $t$ steps, in terms of $\mu$, $\eta$ and $t$.",
        "mu (1 - (1 - eta)^t)",
        symbols="mu eta t",
        mistakes={
            "mu (1 - eta)^t": r"That is how far it still is from $\mu$.",
            "mu": "That is the limit. The weight starts at 0.",
            "t eta mu": r"The update becomes smaller as $w$ approaches $\mu$.",
        },
        hints=[r"Take the expectation of the update, and subtract $\mu$ from both sides."],
        solution=r"""
            Let $\bar w$ be the expected weight. A step takes it to $\bar w + \eta\,(\mu - \bar w)$, and so multiplies $\bar w - \mu$ by $1 - \eta$. At
            the start $\bar w - \mu = -\mu$. After $t$ steps, $\bar w = \mu - \mu\,(1 - \eta)^t$.
        """,
    )
    p.formula(
        r"Before a step, $w$ has the variance $V$. Find its variance after the step, in terms of $V$, $\eta$ and $\sigma$.",
        "(1 - eta)^2 V + eta^2 sigma^2",
        symbols="V eta sigma",
        mistakes={
            "(1 - eta) V + eta sigma^2": "A constant factor is squared in a variance.",
            "V + eta^2 (sigma^2 + V)": "$w$ and $r - w$ are not independent. Collect the terms in $w$ first.",
        },
        hints=[r"The new weight is $(1 - \eta)\,w + \eta\,r$."],
        solution=r"""
            The new weight is $(1 - \eta)\,w + \eta\,r$. The old weight depends only on earlier targets, so it is independent of $r$.
            The variance is $(1 - \eta)^2 V + \eta^2 \sigma^2$.
        """,
    )
    p.formula(
        r"In the long run the variance stops changing. Find its value then, in terms of $\eta$ and $\sigma$.",
        "eta sigma^2/(2 - eta)",
        symbols="eta sigma",
        mistakes={
            "eta^2 sigma^2": "That is what one step adds. Some of the earlier noise remains too."
        },
        hints=["Set (b) equal to $V$, and solve."],
        solution=r"""
            $V = (1 - \eta)^2 V + \eta^2 \sigma^2$ gives $V\,(2\eta - \eta^2) = \eta^2 \sigma^2$, so $V = \eta\,\sigma^2/(2 - \eta)$. It is
            never 0, and for a small learning rate it is nearly proportional to $\eta$.
        """,
    )
    p.number(
        r"""
        Let $\eta = <<eta>>$ and $\sigma = <<sd>>$. Each step now uses the mean of a mini-batch of $B$ new targets. Find the least
        $B$ for which the long-run standard deviation of $w$ is at most <<target>>.
        """,
        math.ceil(size),
        threshold="above",
        mistakes={
            math.ceil(
                variance / target
            ): "The limit is on the standard deviation. Square it to get a variance.",
            math.floor(
                size
            ): "Round up: with that many, the standard deviation is still too large.",
        },
        hints=[r"The mean of $B$ targets has the variance $\sigma^2/B$."],
        solution=r"""
            Put $\sigma^2/B$ for $\sigma^2$ in (c): $V = <<eta>> \times <<sd^2>>/(<<2 - eta>> B) = <<variance>>/B$. This must be at most
            $<<target>>^2 = <<target^2>>$, so $B \ge <<size:.2f>>$. The least is <<whole>>.
        """,
    )
    p.written(
        r"Go back to single targets, and let step $t$ have the learning rate $1/t$. Show that $w$ is then the mean of the targets so far. "
        "What happens to its variance?",
        r"""
        Step 1 has the learning rate 1, and sets $w = r_1$. If $w$ is the mean of the first $t - 1$ targets, step $t$ gives
        $(1 - 1/t)\,w + r_t/t = \big((t - 1)\,w + r_t\big)/t$, the mean of the first $t$. So by induction it is always the mean. Its
        variance is $\sigma^2/t$, which tends to 0: a decreasing learning rate removes the fluctuations.
        """,
        rubric=[
            "Checks the first step, and shows that each step keeps the property.",
            r"Gives the variance $\sigma^2/t$, and says that it tends to 0.",
        ],
        hints=["Work out the first three steps, and then use induction."],
    )
