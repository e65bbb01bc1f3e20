"""The chapter's pen-and-paper problems."""

import math
from typing import TYPE_CHECKING

import numpy as np

from mlintro_helpers.practice import Sheet, problem

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _phi(z: float) -> float:
    return math.erfc(-z / math.sqrt(2)) / 2


def _contour(covariance: list[list[float]]) -> np.ndarray:
    """Shape (2, 200): the points at Mahalanobis distance 1 from the mean 0."""
    angle = np.linspace(0, 2 * np.pi, 200)
    return np.linalg.cholesky(covariance) @ [np.cos(angle), np.sin(angle)]


@problem("Warm-up: reading contours", level="routine", reread="The density and its ellipses")
def three_clouds(p: Sheet) -> None:
    rhos = p.sample([p.pick([-0.9, -0.6]), 0, p.pick([0.6, 0.9])], 3)
    sds = [p.sample([1, 2, 3], 2) for _ in rhos]
    Sigmas = [[[a * a, r * a * b], [r * a * b, b * b]] for (a, b), r in zip(sds, rhos, strict=True)]
    flat = rhos.index(0)
    tilts = ["slopes down" if r < 0 else "slopes up" if r > 0 else "is not tilted" for r in rhos]
    p.let(Sigmas=Sigmas, flat=flat + 1, a=sds[flat][0], b=sds[flat][1])
    p.prompt("""
        Each plot shows a Gaussian with mean 0, by its contour at Mahalanobis distance 1. On this
        contour, the largest value of each feature is that feature's standard deviation.
    """)

    def plot(*panels: "Axes") -> None:
        from mlintro_helpers.live import style

        for number, (ax, Sigma) in enumerate(zip(panels, Sigmas, strict=True), 1):
            ax.plot(*_contour(Sigma), **style.ESTIMATE)
            ax.set(title=f"Plot {number}", xlabel="$x_1$", ylabel="$x_2$", aspect="equal")
            ax.set(xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), xticks=range(-3, 4), yticks=range(-3, 4))
            ax.grid(True)

    p.figure(
        plot,
        " ".join(
            f"The ellipse of plot {number} {tilt}, and extends {a} to each side and {b} up and down."
            for number, (tilt, (a, b)) in enumerate(zip(tilts, sds, strict=True), 1)
        ),
        panels=3,
        size=(8, 2.9),
    )
    p.order(
        "Order the plots by their correlation, from the lowest to the highest.",
        [f"Plot {i + 1}" for i in np.argsort(rhos)],
        hints=["As $x_1$ rises, does $x_2$ tend to rise or to fall?"],
        solution="An ellipse that slopes down has a negative correlation, one that is not tilted "
        "has 0, and one that slopes up has a positive correlation.",
    )
    a, b = sds[flat]
    p.array(
        "Write the covariance matrix of the Gaussian whose features are independent.",
        [[a * a, 0], [0, b * b]],
        mistakes=[
            ([[a, 0], [0, b]], "Those are standard deviations. The diagonal holds their squares."),
            ([[b * b, 0], [0, a * a]], "The first entry is the variance of $x_1$."),
        ],
        hints=["Which ellipse is not tilted?", "Read off its two standard deviations."],
        solution="""
            It is plot <<flat>>. The standard deviations are <<a>> and <<b>>, so the variances are
            <<a^2>> and <<b^2>>. The covariance is 0.
        """,
    )
    p.several(
        "In which plots does $x_1$ have a larger variance than $x_2$?",
        {
            f"Plot {number}": (
                a > b,
                f"The standard deviations of $x_1$ and $x_2$ are {a} and {b}.",
            )
            for number, (a, b) in enumerate(sds, 1)
        },
        ordered=True,
        hints=["Compare the width of each ellipse with its height. The tilt does not matter."],
    )


@problem("A covariance by hand", level="routine", reread="Covariance and correlation")
def four_points(p: Sheet) -> None:
    gaps = [p.integers(3, -3, 3) for _ in range(2)]
    u, v = ([*three, -sum(three)] for three in gaps)
    m1, m2, k = p.integer(4, 7), p.integer(4, 7), p.pick([2, 4, 10])
    points = [(m1 + a, m2 + b) for a, b in zip(u, v, strict=True)]
    products = [a * b for a, b in zip(u, v, strict=True)]
    A, B, D = sum(a * a for a in u), sum(products), sum(b * b for b in v)
    p.require(len(set(points)) == 4 and max(map(abs, u + v)) <= 4 and 0.1 * A * D < B * B < A * D)
    p.let(points=points, m1=m1, m2=m2, k=k, u=u, v=v, products=products, A=A, B=B, D=D)
    p.prompt("Four examples $(x_1, x_2)$ are <<points>>. Use the maximum likelihood estimates.")
    p.number(
        "Find the variance $S_{11}$ of the first feature.",
        A / 4,
        mistakes={A / 3: "The maximum likelihood estimate divides by $N$, and not by $N - 1$."},
        hints=["Find the mean first, and subtract it from each value."],
        solution=r"""
            The mean of $x_1$ is <<m1>>, and the differences from it are $<<u>>$. Their squares add
            up to <<A>>, so $S_{11} = <<A>>/4 = <<A/4>>$.
        """,
    )
    p.array(
        "Find the whole covariance matrix $S$.",
        [[A / 4, B / 4], [B / 4, D / 4]],
        decimals=2,
        mistakes=[
            (
                [[A / 3, B / 3], [B / 3, D / 3]],
                "The maximum likelihood estimate divides by $N$, and not by $N - 1$.",
            ),
            ([[A, B], [B, D]], "Those are the sums. Divide them by $N$."),
        ],
        hints=["For $S_{12}$, multiply each example's two differences from the means."],
        solution=r"""
            The mean of $x_2$ is <<m2>>, and the differences from it are $<<v>>$. Their squares add up
            to <<D>>. The products with the differences of (a) are $<<products>>$, which add up to
            $<<B>>$. Divide each sum by 4:

            $$S = \begin{pmatrix} <<A/4>> & <<B/4>> \\ <<B/4>> & <<D/4>> \end{pmatrix}.$$
        """,
    )
    p.number(
        "Find the correlation.",
        B / math.sqrt(A * D),
        mistakes={4 * B / (A * D): "Divide by the standard deviations, and not by the variances."},
        hints=[r"Divide $S_{12}$ by $\sqrt{S_{11} S_{22}}$."],
        solution=r"""
            $\rho = <<B/4>> / \sqrt{<<A/4>> \times <<D/4>>} \approx <<B/sqrt(A*D):.2f>>$.
        """,
    )
    p.number(
        "The first feature is replaced by $<<k>> x_1 + 5$. Find its new covariance with $x_2$.",
        k * B / 4,
        mistakes={
            k * k * B / 4: "The factor is squared in a variance. Here only one feature has it.",
            B / 4: "It is the correlation that stays the same. A covariance has units.",
            k * B / 4 + 5: "The 5 is added to the mean too, so it cancels.",
        },
        hints=["What happens to each difference from the mean?"],
        solution=r"""
            The 5 cancels in every difference from the mean, and each is multiplied by <<k>>. So is
            each product: $<<k>> \times <<B/4:()>> = <<k*B/4>>$.
        """,
    )


@problem("The axes of an ellipse", level="routine", reread="The axes are eigenvectors")
def axes(p: Sheet) -> None:
    (across, up), small = (
        p.pick([(1, 2), (1, -2), (2, 1), (2, -1), (1, 3), (1, -3)]),
        p.integer(1, 4),
    )
    a, b, d = small + across**2, across * up, small + up**2
    large, slope = small + across**2 + up**2, up / across
    p.let(Sigma=[[a, b], [b, d]], a=a, b=b, d=d, small=small, large=large, slope=slope)
    p.let(det=small * large, k=(k := p.integer(2, 3)))
    p.symbols(x_1=(-3, 3), x_2=(-3, 3))
    p.prompt(r"A Gaussian has mean 0 and the covariance matrix $\Sigma = <<Sigma:matrix>>$.")
    p.number(
        r"Find the larger eigenvalue of $\Sigma$.",
        large,
        mistakes={
            max(a, d): "The diagonal holds the variances along the $x_1$ and $x_2$ axes only.",
            small: "That is the smaller one.",
        },
        hints=[r"Solve $|\Sigma - \lambda I| = 0$, which is a quadratic in $\lambda$."],
        solution=r"""
            $(<<a>> - \lambda)(<<d>> - \lambda) - <<b^2>> = \lambda^2 - <<a+d>>\lambda + <<det>>$,
            which is $(\lambda - <<large>>)(\lambda - <<small>>)$. The larger root is <<large>>.
        """,
    )
    p.array(
        "Give a vector that points along the long axis of the contours.",
        [across, up],
        up_to="scale",
        mistakes=[
            ([-up, across], "That is the short axis, which belongs to the smaller eigenvalue."),
            ([up, across], "The two entries are exchanged."),
        ],
        hints=[r"Write out the first row of $\Sigma u = \lambda u$, with $u = (1, s)$."],
        solution=r"""
            With $u = (1, s)$, the first row of $\Sigma u = <<large>>u$ says
            $<<a>> + <<b:()>> \cdot s = <<large>>$. So $u = (1, <<slope>>)$, or any multiple of it.
        """,
    )
    p.formula(
        "Write the squared Mahalanobis distance of $(x_1, x_2)$ from the mean.",
        "(<<d>> x_1^2 - 2 * <<b>> x_1 x_2 + <<a>> x_2^2) / <<det>>",
        mistakes={
            "<<a>> x_1^2 + 2 * <<b>> x_1 x_2 + <<d>> x_2^2": (
                r"Use $\Sigma^{-1}$, and not $\Sigma$."
            ),
            "(<<d>> x_1^2 - <<b>> x_1 x_2 + <<a>> x_2^2) / <<det>>": (
                "The entry off the diagonal appears twice."
            ),
            "(<<d>> x_1^2 + 2 * <<b>> x_1 x_2 + <<a>> x_2^2) / <<det>>": (
                "In the inverse, the entries off the diagonal change sign."
            ),
            "x_1^2 / <<a>> + x_2^2 / <<d>>": "That ignores the covariance.",
        },
        hints=[
            "To invert, swap the diagonal, negate the rest, and divide by the determinant.",
            r"Multiply out $x^\top \Sigma^{-1} x$.",
        ],
        solution=r"""
            The determinant is <<det>>, so
            $\Sigma^{-1} = \frac{1}{<<det>>} \begin{pmatrix} <<d>> & <<-b>> \\ <<-b>> & <<a>>
            \end{pmatrix}$, and

            $$\Delta^2 = \frac{<<d>> x_1^2 <<-2*b:+>> x_1 x_2 + <<a>> x_2^2}{<<det>>}.$$
        """,
    )
    p.number(
        r"What is the largest Euclidean distance from the mean of a point with $\Delta = <<k>>$?",
        k * math.sqrt(large),
        mistakes={
            k * large: "An eigenvalue is a variance. A length is proportional to its square root.",
            math.sqrt(k * large): r"It is $\Delta$ that is <<k>>, and not $\Delta^2$.",
        },
        hints=["The furthest point is on the long axis. What is the standard deviation along it?"],
        solution=r"""
            Along the long axis $\Delta^2 = t^2/<<large>>$, so
            $t = <<k>>\sqrt{<<large>>} \approx <<k*sqrt(large):.2f>>$.
        """,
    )


@problem("A boundary from given parameters", reread="A shared covariance gives a line")
def line(p: Sheet) -> None:
    a, b, d = p.integer(1, 4), p.pick([-2, -1, 1, 2]), p.integer(2, 4)
    w = np.array([p.pick([-2, -1, 1, 2]), p.pick([-2, -1, 1, 2])])
    Sigma, mean0 = np.array([[a, b], [b, d]]), np.array(p.integers(2, 0, 3))
    gap, odds = Sigma @ w, p.pick([3, 4, 9])
    mean1, squared = mean0 + gap, int(w @ gap)
    middle = w @ (mean0 + mean1) / 2
    p.require(a * d > b * b and 2 <= squared <= 12 and middle != 0)
    x = np.array(p.integers(2, 0, 4))
    score = w @ x - middle
    p.require(0 < score <= 3)
    posterior = 1 / (1 + odds * math.exp(-score))
    p.let(Sigma=Sigma, mean0=mean0, mean1=mean1, gap=gap, w=w, x=x, odds=odds, middle=middle)
    p.let(a=a, b=b, d=d, det=a * d - b * b, squared=squared, score=score, posterior=posterior)
    p.let(half=(mean0 + mean1) / 2, error=_phi(-math.sqrt(squared) / 2))
    p.symbols(x_1=(-3, 3), x_2=(-3, 3))
    p.prompt(r"""
        Two Gaussian classes have the means $\mu_0 = (<<mean0>>)$ and $\mu_1 = (<<mean1>>)$, and
        share the covariance matrix $\Sigma = <<Sigma:matrix>>$. Class 0 is <<odds>> times as common
        as class 1.
    """)
    p.array(
        r"The score $g_1 - g_0$ has the form $w^\top x + w_0$. Find the vector $w$.",
        w.tolist(),
        mistakes=[
            (gap.tolist(), r"That is $\mu_1 - \mu_0$ alone. Multiply it by $\Sigma^{-1}$."),
            ((Sigma @ gap).tolist(), r"Multiply by $\Sigma^{-1}$, and not by $\Sigma$."),
            (
                (-w).tolist(),
                r"Subtract $\mu_0$ from $\mu_1$, so that a positive score means class 1.",
            ),
        ],
        hints=[r"$w = \Sigma^{-1}(\mu_1 - \mu_0)$."],
        solution=r"""
            The determinant is <<det>>, and $\mu_1 - \mu_0 = (<<gap>>)$. So

            $$w = \frac{1}{<<det>>} \begin{pmatrix} <<d>> & <<-b>> \\ <<-b>> & <<a>> \end{pmatrix}
            <<gap:matrix>> = <<w:matrix>>.$$
        """,
    )
    p.formula(
        "Write $g_1(x) - g_0(x)$ in full. Leave the logarithm as a logarithm.",
        "<<w_1>> x_1 + <<w_2>> x_2 + <<-middle>> - ln(<<odds>>)",
        mistakes={
            "<<w_1>> x_1 + <<w_2>> x_2 - <<middle>>": "The priors are not equal.",
            "<<w_1>> x_1 + <<w_2>> x_2 - <<middle>> + ln(<<odds>>)": (
                "Class 1 is the rarer, so the priors must lower its score."
            ),
            "<<w_1>> x_1 + <<w_2>> x_2 - <<2*middle>> - ln(<<odds>>)": (
                "The midpoint is half the sum of the means."
            ),
        },
        hints=[r"$w_0$ is minus $w^\top$ times the midpoint, plus the log of the prior odds."],
        solution=r"""
            The midpoint is $(<<half>>)$, and its inner product with $w$ is $<<middle>>$. The prior
            odds of class 1 are $1/<<odds>>$. So

            $$g_1 - g_0 = <<w_1:()>> \cdot x_1 + <<w_2:()>> \cdot x_2 <<-middle:+>> - \log
            <<odds>>.$$
        """,
    )
    p.number(
        r"Find $P(C_1 \mid x)$ at $x = (<<x>>)$.",
        posterior,
        mistakes={
            1 - posterior: "That is the posterior of class 0.",
            1 / (1 + math.exp(-score)): "That would be right for equal priors.",
        },
        hints=[r"The posterior is the sigmoid of the log-odds, $g_1 - g_0$."],
        solution=r"""
            There $g_1 - g_0 = <<score>> - \log <<odds>>$, so

            $$P(C_1 \mid x) = \frac{1}{1 + e^{-(g_1 - g_0)}} = \frac{1}{1 + <<odds>> e^{-<<score>>}}
            \approx <<posterior:.3f>>.$$
        """,
    )
    p.number(
        r"If the priors were equal, what would the Bayes error be? You may type $\Phi$ as `Phi`.",
        _phi(-math.sqrt(squared) / 2),
        decimals=3,
        mistakes={
            _phi(-math.sqrt(squared)): "The boundary is only halfway from one mean to the other.",
            _phi(-squared / 2): r"Take the square root of $\Delta^2$, and then halve it.",
        },
        hints=[r"The squared Mahalanobis distance between the means is $w^\top(\mu_1 - \mu_0)$."],
        solution=r"""
            $\Delta^2 = (<<w>>) \cdot (<<gap>>) = <<squared>>$, so the error is
            $\Phi(-\sqrt{<<squared>>}/2) \approx <<error:.3f>>$.
        """,
    )
    points = p.sample([(i, j) for i in range(-2, 7) for j in range(-2, 7)], 4)
    p.let(points=points)
    scores = [w @ point - middle - math.log(odds) for point in points]
    p.several(
        "With the original priors, which of these points are assigned to class 1?",
        {
            f"$({i}, {j})$": (bool(score > 0), f"There $g_1 - g_0 = {score:.2f}$.")
            for (i, j), score in zip(points, scores, strict=True)
        },
        hints=["Put each point into (b), and look at the sign."],
    )


@problem("Two thermometers", reread="Linear maps and whitening")
def two_sensors(p: Sheet) -> None:
    a, d, b = p.pick([2, 4, 5]), p.integer(3, 9), p.pick([-2, -1, 1, 2, 3])
    p.require(a * d > b * b and a != d and b not in (a, d))
    p.let(Sigma=[[a, b], [b, d]], a=a, b=b, d=d, c=(c := a + d - 2 * b))
    p.symbols(t=(-1, 2))
    p.prompt(r"""
        The errors $x_1$ and $x_2$ of two thermometers are jointly Gaussian, with mean 0 and the
        covariance matrix $<<Sigma:matrix>>$. A weighted average of their readings has the error
        $t x_1 + (1 - t) x_2$.
    """)
    p.formula(
        "Write the variance of that error.",
        "<<a>> t^2 + 2 * <<b>> t (1 - t) + <<d>> (1 - t)^2",
        mistakes={
            "<<a>> t^2 + <<d>> (1 - t)^2": "The errors are correlated, so there is a third term.",
            "<<a>> t^2 + <<b>> t (1 - t) + <<d>> (1 - t)^2": "The covariance counts twice.",
            "<<a>> t + <<d>> (1 - t)": "When a variable is multiplied by $t$, its variance is multiplied by $t^2$.",
        },
        hints=[
            r"The error is $w^\top x$, with $w = (t, 1 - t)$.",
            r"Multiply out $w^\top \Sigma w$.",
        ],
        solution=r"""
            With $w = (t, 1 - t)$,

            $$w^\top \Sigma w = <<a>> t^2 <<2*b:+>> t(1 - t) + <<d>> (1 - t)^2.$$
        """,
    )
    p.number(
        "Which $t$ makes that variance smallest?",
        (d - b) / c,
        mistakes={
            d / (a + d): "That would be right for uncorrelated errors.",
            (a - b) / c: "That is the weight of the second thermometer.",
        },
        hints=["Collect the powers of $t$, and set the derivative to 0."],
        solution=r"""
            The variance is $<<c>> t^2 <<2*(b-d):+>> t + <<d>>$, a parabola that opens upwards. Its
            derivative $<<2*c>> t <<2*(b-d):+>>$ is 0 at $t = <<(d-b)/c:frac>>$.
        """,
    )
    p.number(
        "For which $k$ is $z = x_2 - k x_1$ independent of $x_1$?",
        b / a,
        mistakes={b / d: "Divide by the variance of $x_1$.", -b / a: "$z$ has its own minus sign."},
        hints=[
            "$(x_1, z)$ is a linear map of $x$, so the two are jointly Gaussian.",
            r"$A$ has the rows $(1, 0)$ and $(-k, 1)$. Make $A \Sigma A^\top$ diagonal.",
        ],
        solution=r"""
            $x_1$ and $z$ are jointly Gaussian, so they are independent when their covariance is 0.
            It is $\Sigma_{12} - k \Sigma_{11} = <<b>> - <<a>> k$, so $k = <<b/a>>$.
        """,
    )
    p.number(
        "You learn the value of $x_1$. What is the variance of $x_2$ now?",
        d - b * b / a,
        mistakes={
            d: "That is its variance before you learn $x_1$, which tells you something about it.",
            d + b * b / a: r"In the variance of $z$, the term $-2k\Sigma_{12}$ is missing.",
        },
        hints=["Write $x_2 = k x_1 + z$. Which part is still unknown?"],
        solution=r"""
            In $x_2 = k x_1 + z$ the first part is now known. The second is independent of $x_1$, so
            it keeps its variance:

            $$\Sigma_{22} - 2k\Sigma_{12} + k^2 \Sigma_{11} = <<d>> - <<2*b^2/a>> + <<b^2/a>>
            = <<d - b^2/a>>.$$
        """,
    )
    p.array(
        "Find the covariance matrix of the pair $(x_1 + x_2,\\; x_1 - x_2)$.",
        [[a + d + 2 * b, a - d], [a - d, c]],
        mistakes=[
            ([[a + d, a - d], [a - d, a + d]], "That ignores the covariance of $x_1$ and $x_2$."),
            ([[a + b, b + d], [a - b, b - d]], r"That is $A\Sigma$. Multiply it by $A^\top$."),
        ],
        hints=[r"The pair is $Ax$, where $A$ has the rows $(1, 1)$ and $(1, -1)$."],
        solution=r"""
            With the rows $(1, 1)$ and $(1, -1)$ in $A$,

            $$A\Sigma = \begin{pmatrix} <<a+b>> & <<b+d>> \\ <<a-b>> & <<b-d>> \end{pmatrix}, \quad
            A\Sigma A^\top = \begin{pmatrix} <<a+d+2b>> & <<a-d>> \\ <<a-d>> & <<c>> \end{pmatrix}.$$
        """,
    )


@problem("One variance for every feature", reread="Which covariance model?")
def spherical(p: Sheet) -> None:
    features, K = p.pick([4, 6, 8, 10, 12, 20]), p.integer(3, 5)
    means, entries = K * features, features * (features + 1) // 2
    p.let(features=features, K=K, means=means, entries=entries)
    p.symbols(v=(0.5, 4), N=(5, 30), d=(2, 8), Q=(10, 90))
    p.prompt(r"""
        $N$ independent examples with $d$ features come from $\mathcal{N}(\mu, vI)$, so every
        feature has the same variance $v$. Put $\mu$ at the sample mean $m$, and let
        $Q = \sum_x \lVert x - m \rVert^2$.
    """)
    p.formula(
        "Write the log-likelihood as a function of $v$.",
        "-N d ln(v) / 2 - Q / (2 v)",
        up_to="constant",
        wrt="v",
        mistakes={
            "-N ln(v) / 2 - Q / (2 v)": "The determinant of $vI$ is $v^d$, and not $v$.",
            "-d ln(v) / 2 - Q / (2 v)": "Each of the $N$ examples adds a term with the determinant.",
            "-N d ln(v) - Q / (2 v)": "The density has the square root of the determinant.",
        },
        hints=["What are the determinant and the inverse of $vI$?"],
        solution=r"""
            $|vI| = v^d$ and $(vI)^{-1} = I/v$, so the squared Mahalanobis distances add up to
            $Q/v$. Then

            $$\log L = -\frac{Nd}{2}\log 2\pi - \frac{Nd}{2}\log v - \frac{Q}{2v}.$$
        """,
    )
    p.formula(
        "Find the maximum likelihood estimate of $v$.",
        "Q / (N d)",
        symbols="N d Q",
        mistakes={"Q / N": "That is the sum of the $d$ variances, and not their mean."},
        hints=["Set the derivative in $v$ to 0."],
        solution=r"""
            The derivative $-Nd/(2v) + Q/(2v^2)$ turns from positive to negative at $v = Q/(Nd)$.
            That is the mean of the $d$ features' own variances.
        """,
    )
    p.number(
        "Now there are <<K>> classes and <<features>> features. How many free parameters does LDA have, "
        "counting priors, means and the covariance?",
        K - 1 + means + entries,
        unit="parameters",
        mistakes={
            K + means + entries: "The priors add up to 1, so the last is not free.",
            K - 1 + means + features**2: "A covariance matrix is symmetric.",
            K - 1 + means + K * entries: "That is QDA. In LDA the classes share one matrix.",
        },
        hints=["Count the entries of the covariance matrix on and above its diagonal."],
        solution=r"""
            There are <<K-1>> free priors, $<<K>> \times <<features>> = <<means>>$ numbers in the
            means, and $<<features>> \times <<features+1>>/2 = <<entries>>$ in the covariance. That
            is <<K - 1 + means + entries>> in all.
        """,
    )
    p.number(
        "For the same classes and features, what is the smallest total number of examples with which QDA can "
        "avoid a singular estimate?",
        K * (features + 1),
        unit="examples",
        mistakes={
            means: "The differences from a class's mean add up to 0, so they span one direction fewer.",
            features + K: "That is enough for LDA, which pools the classes.",
        },
        hints=[
            "How many directions can the $N_i$ points of a class span, once their mean is subtracted?"
        ],
        solution=r"""
            $N_i$ points span at most $N_i - 1$ directions round their mean. So each class needs
            <<features+1>>, and $<<K>> \times <<features+1>> = <<K*(features+1)>>$.
        """,
    )


@problem("One class inside another", level="hard", reread="Two Gaussian classes")
def halo(p: Sheet) -> None:
    s = p.integer(2, 7)
    edge = 4 * s**2 * math.log(s) / (s**2 - 1)
    outside, inside = math.exp(-edge / 2), 1 - math.exp(-edge / (2 * s**2))
    p.let(s=s, edge=edge, outside=outside, inside=inside)
    p.symbols(q=(0.5, 20), d=(1, 8), sigma=(1.2, 4))
    p.prompt(r"""
        Two equally common classes have $d$ features and the mean 0. Class 0 is $\mathcal{N}(0, I)$,
        and class 1 is $\mathcal{N}(0, \sigma^2 I)$ with $\sigma > 1$. Let $q = \lVert x \rVert^2$.
    """)
    p.formula(
        "Write $g_1(x) - g_0(x)$.",
        "q (1 - 1/sigma^2) / 2 - d ln(sigma)",
        mistakes={
            "q (1 - 1/sigma^2) / 2": "The determinants differ, so they do not cancel.",
            "q (1 - 1/sigma^2) / 2 - ln(sigma)": (
                r"The determinant of $\sigma^2 I$ is $\sigma^{2d}$."
            ),
            "d ln(sigma) - q (1 - 1/sigma^2) / 2": "That is $g_0 - g_1$.",
        },
        hints=[r"For class 1, $|\Sigma| = \sigma^{2d}$ and $\Delta^2 = q/\sigma^2$."],
        solution=r"""
            The priors cancel. What is left is $g_0 = -q/2$ and
            $g_1 = -\tfrac12 \log \sigma^{2d} - q/(2\sigma^2)$, so

            $$g_1 - g_0 = \frac{q}{2}\left(1 - \frac{1}{\sigma^2}\right) - d \log\sigma.$$
        """,
    )
    p.formula(
        "The boundary is a sphere. Find the square of its radius.",
        "2 d sigma^2 ln(sigma) / (sigma^2 - 1)",
        symbols="d sigma",
        mistakes={"d sigma^2 ln(sigma) / (sigma^2 - 1)": "A factor 2 is missing: (a) has $q/2$."},
        hints=["Set (a) to 0, and solve for $q$."],
        solution=r"""
            (a) is 0 where $q\,(\sigma^2 - 1)/(2\sigma^2) = d\log\sigma$, which gives
            $q = 2d\sigma^2 \log\sigma/(\sigma^2 - 1)$. We choose class 1 outside the sphere.
        """,
    )
    p.number(
        r"Find the Bayes error for $d = 2$ and $\sigma = <<s>>$. With two features, a proportion "
        r"$e^{-\Delta^2/2}$ of a Gaussian lies beyond the Mahalanobis distance $\Delta$.",
        (outside + inside) / 2,
        mistakes={
            outside + inside: "Weight each class's error by its prior.",
            outside: "That is the error within class 0. Class 1 has a different one.",
        },
        hints=[
            "Class 0 is misclassified outside the circle, and class 1 inside it.",
            r"For class 1, the circle lies at $\Delta^2 = q/\sigma^2$.",
        ],
        solution=r"""
            By (b) the circle has $q = <<edge:.3f>>$. The proportion of class 0 outside it is
            $e^{-q/2} = <<outside:.3f>>$. The proportion of class 1 inside it is
            $1 - e^{-q/<<2*s^2>>} = <<inside:.3f>>$. Their mean is $<<(outside + inside)/2:.3f>>$.
        """,
    )
    p.several(
        "Given unlimited data from these classes, which fitted models reach the Bayes error?",
        {
            "QDA": (True, "It can fit any two Gaussians."),
            "Naive Bayes, with separate variances": (
                True,
                "The true covariance matrices are diagonal, which this model allows.",
            ),
            "LDA": (False, "Its decision boundary is linear, and the best one is a sphere."),
            "The nearest-mean classifier": (
                False,
                "The means are equal, so neither is ever nearer.",
            ),
        },
        hints=["Which models include the two true covariance matrices?"],
    )
