"""The chapter's pen-and-paper problems."""

import math
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

import numpy as np

from mlintro_helpers.practice import Sheet, problem

from .program import between, closest_pair

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Merge = tuple[list[int], list[int], float]


def _sum_of_squares(*clusters: np.ndarray) -> float:
    return sum(((cluster - cluster.mean(axis=0)) ** 2).sum() for cluster in clusters)


def _merges(p: Sheet, distances: np.ndarray, kind: str) -> list[Merge]:
    """The two clusters and the height of each merge. A draw with a tie is thrown away."""
    clusters, merges = [[i] for i in range(len(distances))], []
    while len(clusters) > 1:
        a, b = closest_pair(distances, clusters, kind)
        linkages = np.array([between(distances, A, B, kind) for A, B in combinations(clusters, 2)])
        p.require(np.sum(linkages < linkages.min() + 0.01) == 1)
        merges.append((clusters[a], clusters[b], linkages.min().item()))
        clusters[a] = sorted(clusters[a] + clusters.pop(b))
    return merges


def _letters(cluster: list[int]) -> str:
    return "".join("PQRSTU"[i] for i in cluster)


def _in_words(merges: list[Merge]) -> str:
    return "; ".join(
        f"{_letters(A)} joins {_letters(B)} at {height:.4g}" for A, B, height in merges
    )


@problem("Warm-up: k-means on a grid", level="routine", reread="The k-means objective")
def on_a_grid(p: Sheet) -> None:
    low = p.sample([(x, y) for x in range(1, 4) for y in range(1, 5)], 3)
    high = p.sample([(x, y) for x in range(5, 9) for y in range(4, 9)], 2)
    X = np.array(sorted(low) + sorted(high))
    start = X[sorted(p.sample(range(3), 2))]
    centres, rounds = start, []
    while True:
        squared = ((X[:, None] - centres) ** 2).sum(axis=2)
        p.require(np.abs(squared[:, 0] - squared[:, 1]).min() > 0.5)
        first, second = (X[squared.argmin(axis=1) == j] for j in (0, 1))
        p.require(len(first) > 0 and len(second) > 0)
        moved = np.array([first.mean(axis=0), second.mean(axis=0)])
        if np.array_equal(moved, centres):
            break
        centres = moved
        rounds.append((first, second, moved))
    p.require(len(rounds) == 2 and len(first) == 3 and first[:, 0].max() < 4)
    (A, B, once), J = rounds[0], _sum_of_squares(first, second)
    p.let(X=X, u=start[0], v=start[1], A=A, B=B, once=once, first=first, second=second)
    p.let(centres=centres, Ja=_sum_of_squares(first), Jb=_sum_of_squares(second))
    p.prompt(r"""
        Run $k$-means on the five examples in the plot. The initial centroids are at two of them:
        $\mu_1 = (<<u>>)$ and $\mu_2 = (<<v>>)$.
    """)

    def plot(ax: "Axes") -> None:
        from mlintro_helpers.live import style

        ax.plot(*X.T, **style.DATA)
        ax.plot(*start.T, "s", color=style.BLUE, markersize=13, markerfacecolor="none")
        ax.set(xlabel="$x_1$", ylabel="$x_2$", xticks=range(10), yticks=range(10), aspect="equal")
        ax.grid(True, color="#DDDDDD")

    p.figure(
        plot,
        "Five points on a grid: <<X>>. Squares mark (<<u>>) and (<<v>>).",
        size=(3.8, 3.6),
    )
    p.array(
        "Assign once and move once. Give the two centroids as the rows of a matrix.",
        once,
        decimals=2,
        mistakes=[(centres, "That is where the run ends. Stop after the first move.")],
        hints=["Compare squared distances, so that you need no roots.", "Average each feature."],
        solution=r"""
            The first cluster is <<A>>, and the second is <<B>>. Their means are the rows of
            $<<once:matrix>>$.
        """,
    )
    p.array(
        "Go on until nothing changes. Give the two centroids in the same way.",
        centres,
        decimals=2,
        mistakes=[(once, "Assign again, with the new centroids. An example changes cluster.")],
        hints=["Which examples are now nearer to the other centroid?"],
        solution=r"""
            The second assignment gives <<first>> in one cluster, and <<second>> in the other. Their
            means are the rows of $<<centres:matrix>>$. A third assignment changes nothing.
        """,
    )
    p.number(
        "Find the objective $J$ at the end.",
        J,
        mistakes={J / 5: "$J$ is the sum of the squared distances, and not their mean."},
        hints=["Add the squared differences from the centroid, in both features."],
        solution="The clusters give <<Ja:.3f>> and <<Jb:.3f>>, so $J = <<Ja + Jb:.2f>>$.",
    )
    a, b = p.integer(1, 4), p.integer(1, 3)
    p.let(a=a, b=b)
    p.symbols(x_1=(-5, 5))
    p.formula(
        "Another run ends with the centroids $(0, 0)$ and $(<<2a>>, <<2b>>)$. Along the border "
        "between its clusters, write $x_2$ as a function of $x_1$.",
        "<<(a^2 + b^2)/b>> - <<a/b>> x_1",
        mistakes={"<<b>> x_1/<<a>>": "That line joins the centroids. The border crosses it."},
        hints=["Set the two squared distances equal. The terms $x_1^2$ and $x_2^2$ cancel."],
        solution=r"""
            Expand $x_1^2 + x_2^2 = (x_1 - <<2a>>)^2 + (x_2 - <<2b>>)^2$. That leaves
            $<<4a>>x_1 + <<4b>>x_2 = <<4a^2 + 4b^2>>$, so $x_2 = (<<4a^2 + 4b^2>> - <<4a>>x_1)/<<4b>>$.
        """,
    )


@problem("A poor local minimum", reread="Local minima and k-means++")
def poor_minimum(p: Sheet) -> None:
    gap, far, runs = p.integer(1, 3), p.integer(7, 12), p.integer(2, 4)
    squared = np.array([0, gap, far, far + gap]) ** 2
    p.let(gap=gap, far=far, runs=runs, squared=squared, total=int(squared.sum()))
    p.symbols(m=range(2, 9), g=(0.5, 2), L=(10, 30))
    p.prompt("""
        On a line there are $m$ examples at 0, another $m$ at $g$, and one each at $L$ and $L + g$.
        Here $m > 1$, and $L$ is much larger than $g$. We want $k = 3$ clusters.
    """)
    p.formula(
        "One local minimum has the centroids $g/2$, $L$ and $L + g$. Find its objective $J$.",
        "m g^2/2",
        mistakes={
            "m g^2/4": "There are $2m$ examples in the first cluster.",
            "m g": "Square each distance.",
        },
        hints=["How far is each example from its centroid?"],
        solution="Each of $2m$ examples is $g/2$ from its centroid, so $J = 2m(g/2)^2 = mg^2/2$.",
    )
    p.formula(
        "The best clustering is a different one. How many times as large as its $J$ is that of (a)?",
        "m",
        mistakes={"g^2/2": "That is the best $J$ itself. Divide the answer to (a) by it."},
        hints=["Give one centroid to each of the two large groups."],
        solution="""
            The centroids 0, $g$ and $L + g/2$ give $J = 2(g/2)^2 = g^2/2$. The ratio is $m$. So there
            is no limit to how much worse than the best a local minimum can be.
        """,
    )
    p.array(
        "Now let $m = 1$, $g = <<gap>>$ and $L = <<far>>$. k-means++ has drawn the example at 0. For "
        "each of the four examples, from left to right, give the probability that it is drawn next.",
        squared / squared.sum(),
        decimals=3,
        mistakes=[(np.sqrt(squared) / (2 * far + 2 * gap), "Use the squared distances.")],
        hints=["Find each squared distance from 0, and divide by their sum."],
        solution="The squared distances are <<squared>>. Divide each by their sum, <<total>>.",
    )
    chance = p.pick([0.3, 0.4, 0.6])
    p.let(chance=chance)
    p.number(
        "On other data, a run finds the best clustering with probability <<chance>>. You keep the "
        "lowest $J$ of <<runs>> independent runs. With what probability do you have the best clustering?",
        1 - (1 - chance) ** runs,
        decimals=3,
        mistakes={chance**runs: "That is the probability that every run succeeds. One is enough."},
        hints=["What is the probability that every run fails?"],
        solution="All fail with probability $<<1 - chance>>^<<runs>>$. One minus that is "
        "<<1 - (1 - chance)^runs>>.",
    )
    p.order(
        "Put in order the steps of the proof that $k$-means stops.",
        [
            "After a move, the assignment alone determines $J$, and a round that changes the "
            "assignment lowers $J$",
            "So no earlier assignment can come back",
            "As the assignments are finite in number, the run must then reach one that does not change",
        ],
        extra={"As $J$ is convex, that is its global minimum": "There can be many local minima."},
        hints=["What would happen to $J$ if the run went round in a circle?"],
    )


@problem("How many clusters?", reread="Choosing the number of clusters")
def how_many_clusters(p: Sheet) -> None:
    x = np.cumsum([p.integer(0, 4), p.pick([2, 4]), p.integer(5, 9), 2, p.integer(5, 14)])
    cuts = {c: _sum_of_squares(x[:c], x[c:]) for c in range(1, 5)}
    cut = min(cuts, key=cuts.__getitem__)
    three = _sum_of_squares(x[:2], x[2:4])
    p.require(sorted(cuts.values())[1] - cuts[cut] > 1)
    best = [_sum_of_squares(x), cuts[cut], three]
    left, right = x[2] - x[:2].mean(), x[4] - x[2]
    b = min(left, right)
    p.require(left != right)
    p.let(x=x, best=best, lower=x[:cut], upper=x[cut:], cuts=list(cuts.values()), mean=x.mean())
    p.let(left=left, right=right, b=b)
    p.prompt("Five examples lie on a line, at <<x>>.")
    p.array(
        "Find the lowest possible $J$ for $k = 1$, for $k = 2$ and for $k = 3$, as a vector.",
        np.array(best, dtype=float),
        decimals=2,
        hints=["On a line each cluster is an interval. Try the places at which you can cut."],
        solution=r"""
            One cluster has the mean <<mean>>, and $J = <<best_1:.2f>>$. The four ways to cut once give
            <<cuts:.2f>>, and the best separates <<lower>> from <<upper>>. With two cuts it is best to
            keep both close pairs, and leave <<x_5>> alone. Then $J = <<best_3:.2f>>$.
        """,
    )
    p.number(
        "In the best clustering with $k = 3$, find the silhouette of the example at <<x_3>>.",
        (b - 2) / b,
        decimals=3,
        mistakes={
            (b - 1) / b: "$a$ is the mean distance to the other examples of the cluster.",
            1 - 2 / max(left, right): "$b$ is the smaller of the two mean distances.",
        },
        hints=["Find its mean distance to each of the two other clusters."],
        solution=r"""
            Its own cluster has one other example, so $a = 2$. Its mean distances to the other clusters
            are <<left>> and <<right>>, so $b = <<b>>$. Then $s = (b - a)/b = <<(b - 2)/b:.3f>>$.
        """,
    )
    p.several(
        "Which of these hold for every data set of $N$ different examples?",
        {
            "With $k = N$, the lowest $J$ is 0": (True, "Each example is its own centroid."),
            "The lowest possible $J$ falls when $k$ rises by 1, up to $N$": (
                True,
                "Put the new centroid on an example that is not at its centroid.",
            ),
            "Any run with $k + 1$ ends at a lower $J$ than any run with $k$": (
                False,
                "The run with more centroids may end in a poor local minimum.",
            ),
            "The silhouette of the best clustering rises with $k$": (
                False,
                "Splitting a group makes $b$ small, which lowers the silhouette.",
            ),
            "Doubling every feature leaves the silhouette of a clustering the same": (
                True,
                "Both $a$ and $b$ double, and the silhouette is a ratio.",
            ),
        },
        hints=["Which statements are about the best clustering, and which about a single run?"],
    )


@problem("Read a dendrogram", level="routine", reread="Agglomerative clustering")
def read_a_dendrogram(p: Sheet) -> None:
    order, heights = p.sample(range(6), 6), sorted(p.sample(range(1, 11), 5))
    clusters, places = [[i] for i in order], [(float(x), 0) for x in range(6)]
    merges: list[Merge] = []
    brackets = []
    for height in heights:
        a = p.integer(0, len(clusters) - 2)
        (x, u), (z, v) = places[a : a + 2]
        brackets.append(([x, x, z, z], [u, height, height, v]))
        merges.append((clusters[a], clusters[a + 1], height))
        clusters[a : a + 2] = [clusters[a] + clusters[a + 1]]
        places[a : a + 2] = [((x + z) / 2, height)]
    above = p.integer(2, 3)
    cut = heights[-above] - 0.5

    def joined(i: int, j: int) -> float:
        return next(height for A, B, height in merges if {i, j} <= {*A, *B})

    pairs = [*pairwise(order)]
    A, B, top = merges[-2]
    i, j = A[0], B[-1]
    p.require(len(A + B) > 2)
    p.let(merges=_in_words(merges), cut=cut, above=above, leaves=", ".join(_letters(order)))
    p.let(one=_letters([i]), other=_letters([j]), top=top)
    p.prompt("Complete linkage gave this dendrogram of six examples.")

    def plot(ax: "Axes") -> None:
        from mlintro_helpers.live import style

        for bracket in brackets:
            ax.plot(*bracket, color=style.BLUE, linewidth=2)
        ax.set(ylabel="height", ylim=(0, 10.5), yticks=range(11), xlim=(-0.5, 5.5))
        ax.set_xticks(range(6), list(_letters(order)))
        ax.grid(True, axis="y", color="#DDDDDD")

    p.figure(plot, "A dendrogram with the leaves <<leaves>>. <<merges>>.", size=(4.2, 3.4))
    p.number(
        "How many clusters does a cut at the height <<cut>> give?",
        above + 1,
        mistakes={above: "That is the number of merges above the cut. Count the lines it crosses."},
        hints=["Count the vertical lines that the cut crosses."],
        solution="The cut undoes the <<above>> merges above it, so it leaves <<above + 1>> clusters.",
    )
    p.several(
        "Which of these pairs are in one cluster after that cut?",
        {
            " and ".join(_letters([*pair])): (
                joined(*pair) < cut,
                f"They first share a cluster at the height {joined(*pair)}.",
            )
            for pair in pairs
        },
        ordered=True,
        hints=["Follow both leaves upwards. Do they meet below the cut?"],
    )
    p.choice(
        "What does the dendrogram tell you about the distance between <<one>> and <<other>>?",
        "It is at most <<top>>",
        {
            "It is at most <<top>>": "The height is the largest distance between the two clusters.",
            "It is at least <<top>>": "That would hold for single linkage.",
            "It is exactly <<top>>": "Some pair is that far apart, but it need not be this pair.",
        },
        hints=["At what height do they first share a cluster? What does that height measure?"],
        solution="""
            Their clusters merge at <<top>>. With complete linkage, that is the largest distance from
            an example of one cluster to an example of the other.
        """,
    )


@problem("From a table of distances", reread="Agglomerative clustering")
def from_distances(p: Sheet) -> None:
    distances = np.zeros((5, 5), dtype=int)
    distances[np.triu_indices(5, 1)] = p.sample(range(10, 21), 10)  # any such table is a metric
    distances += distances.T
    runs = {kind: _merges(p, distances, kind) for kind in ("single", "complete", "average")}
    heights = {kind: [height for *_, height in run] for kind, run in runs.items()}
    rows = [[name, *row] for name, row in zip("PQRST", distances.tolist(), strict=True)]
    p.let(rows=[["Example", *"PQRST"], *rows], distances=distances)
    p.let(**{kind: _in_words(run) for kind, run in runs.items()})
    p.prompt("""
        The table gives the distances between five examples. Merge them until one cluster is left.

        <<rows:table>>
    """)
    rules = {
        "single": "the smaller of the two old entries",
        "complete": "the larger of the two old entries",
        "average": "the mean of the two old entries, weighted by the sizes of their clusters",
    }
    for kind, rule in rules.items():
        other = "complete" if kind == "single" else "single"
        p.array(
            f"Give the heights of the four merges under {kind} linkage, from first to last.",
            heights[kind],
            mistakes=[(heights[other], f"Those are the heights under {other} linkage.")],
            hints=[
                "Merge the pair with the smallest entry. Replace its two rows by one.",
                f"Each entry of the new row is {rule}.",
            ],
            solution=f"After each merge, an entry of the new row is {rule}. Then <<{kind}>>.",
        )
    p.symbols(m=range(1, 6), n=range(1, 6), u=(1, 9), v=(1, 9))
    p.formula(
        "Cluster $A$ has $m$ examples, and $B$ has $n$. Their average linkages to a third cluster are "
        "$u$ and $v$. They merge. Find the average linkage of the new cluster to the third.",
        "(m u + n v)/(m + n)",
        mistakes={"(u + v)/2": "The larger cluster takes part in more of the pairs."},
        hints=["Let the third cluster have $c$ examples. What is the sum of all the distances?"],
        solution="""
            With $c$ examples in the third cluster, the distances add up to $mcu + ncv$. There are
            $(m + n)c$ pairs, so the mean is $(mu + nv)/(m + n)$.
        """,
    )


@problem("A mixture in the plane", reread="Gaussian mixtures in several dimensions")
def in_the_plane(p: Sheet) -> None:
    w, far, x = p.pick([0.2, 0.4, 0.6, 0.8]), p.integer(2, 3), [p.integer(1, 2), p.integer(0, 2)]
    near, away = x[0] ** 2 + x[1] ** 2, ((x[0] - far) ** 2 + x[1] ** 2) / 4
    one, two = w * math.exp(-near / 2), (1 - w) * math.exp(-away / 2) / 4
    X = np.array([p.sample(range(7), 3), p.sample(range(7), 3)]).T
    gamma = np.array(p.pick([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.25, 0.25], [0.25, 0.25, 0.5]]))
    mean = gamma @ X / gamma.sum()
    scatter = (gamma * (X - mean).T) @ (X - mean)
    p.require(np.all(mean % 1 == 0) and np.linalg.det(scatter) > 0.5 and scatter[0, 1] != 0)
    p.let(w=w, far=far, x=x, near=near, away=away, one=one, two=two, X=X, gamma=gamma, mean=mean)
    p.let(n=gamma.sum(), deviations=X - mean, scatter=scatter, S=scatter / gamma.sum())
    p.symbols(k=range(2, 9), d=range(2, 9))
    p.prompt(r"""
        A Gaussian mixture in $d = 2$ dimensions has the weights <<w>> and <<1 - w>>, the means $(0, 0)$
        and $(<<far>>, 0)$, and the covariance matrices $I$ and $4I$.
    """)
    p.number(
        "Find the responsibility of the first component for the example $(<<x>>)$.",
        one / (one + two),
        decimals=3,
        mistakes={
            one / (one + 4 * two): r"Each density has the factor $1/\sqrt{\det \Sigma}$.",
            one / (one + 2 * two): r"In two dimensions $\det(4I) = 16$, and its root is 4.",
        },
        hints=[r"Find $w_j\,p(x; \mu_j, \Sigma_j)$ for each component. The $2\pi$ cancels."],
        solution=r"""
            The squared Mahalanobis distances are <<near>> and <<away>>, and the roots of the determinants
            are 1 and 4. Without the common factor $1/(2\pi)$, the terms are
            $<<w>>\,e^{-<<near/2>>} = <<one:.4f>>$ and $<<1 - w>>\,e^{-<<away/2>>}/4 = <<two:.4f>>$.
            The first, divided by their sum, is <<one/(one + two):.3f>>.
        """,
    )
    p.array(
        "In another run, a component has the responsibilities <<gamma>> for the examples <<X>>, and 0 "
        "for all others. Find its new mean.",
        mean,
        mistakes=[(gamma @ X / 3, "Divide by the sum of the responsibilities.")],
        hints=["It is the weighted average of the examples."],
        solution="Add the weighted examples, and divide by $N_j = <<n>>$. That gives $(<<mean>>)$.",
    )
    p.array(
        "Find its new covariance matrix.",
        scatter / gamma.sum(),
        decimals=2,
        mistakes=[(scatter / 3, "Divide by the sum of the responsibilities.")],
        hints=["Subtract the new mean. Weight each outer product by its responsibility."],
        solution=r"""
            The deviations are <<deviations>>. Their weighted outer products add up to
            $<<scatter:matrix>>$. Divide by $N_j = <<n>>$, to get $<<S:matrix>>$.
        """,
    )
    p.formula(
        "A mixture has $k$ components in $d$ dimensions, and all share one full covariance matrix. "
        "How many free parameters has it?",
        "k - 1 + k d + d (d + 1)/2",
        mistakes={
            "k + k d + d (d + 1)/2": "The weights add up to 1, so one of them is not free.",
            "k - 1 + k d + d^2": "A covariance matrix is symmetric.",
            "k - 1 + k d + k d (d + 1)/2": "There is only one covariance matrix.",
        },
        hints=["Count the weights, the means and the covariance matrix separately."],
        solution="The weights have $k - 1$, the means $kd$, and the symmetric matrix $d(d + 1)/2$.",
    )


@problem("Two coins in a bag", reread="EM for coins")
def bag_of_coins(p: Sheet) -> None:
    w, biases = p.pick([0.25, 0.5, 0.75]), np.array([p.pick([0.6, 0.8]), p.pick([0.2, 0.4, 0.5])])
    heads = np.array(p.sample(range(5), 3))
    joint = np.array([w, 1 - w]) * biases ** heads[:, None] * (1 - biases) ** (4 - heads[:, None])
    gamma = joint[:, 0] / joint.sum(axis=1)
    n, H = gamma.sum(), gamma @ heads
    new = [n / 3, H / (4 * n), (heads.sum() - H) / (4 * (3 - n))]
    p.require(0.7 < n < 2.3)
    p.let(weight=w, biases=biases, heads=heads, one=joint[:, 0], two=joint[:, 1], gamma=gamma)
    p.let(count=n, H=H, total=int(heads.sum()), new=new)
    p.symbols(w=(0.1, 0.9), a=(0.1, 0.9), b=(0.1, 0.9), h=range(5))
    p.prompt("""
        In each round, coin 1 is taken from a bag with probability $w$, and otherwise coin 2. It is
        flipped four times, and put back. The coins look alike. Their biases are $a$ and $b$.
    """)
    p.formula(
        "A round has $h$ heads. Write the responsibility of coin 1.",
        "w a^h (1 - a)^(4 - h)/(w a^h (1 - a)^(4 - h) + (1 - w) b^h (1 - b)^(4 - h))",
        mistakes={"w a^h (1 - a)^(4 - h)": "Divide by the sum of this term over both coins."},
        hints=["Use Bayes' theorem. The weight is the prior."],
        solution=r"""
            Multiply each coin's prior by its likelihood. The binomial coefficient cancels, which leaves

            $$\frac{w\,a^h (1 - a)^{4 - h}}{w\,a^h (1 - a)^{4 - h} + (1 - w)\,b^h (1 - b)^{4 - h}}.$$
        """,
    )
    p.array(
        "Three rounds have <<heads>> heads. Do the E step from $w = <<weight>>$, $a = <<biases_1>>$ "
        "and $b = <<biases_2>>$. Give the three responsibilities of coin 1.",
        gamma,
        decimals=3,
        mistakes=[(1 - gamma, "Those belong to coin 2.")],
        hints=["Put each number of heads into (a)."],
        solution="""
            The terms of coin 1 are <<one:.4g>>, and those of coin 2 are <<two:.4g>>. Divide each term of
            coin 1 by the sum for its round, to get <<gamma:.3f>>.
        """,
    )
    p.array(
        "Do the M step. Give the new $w$, $a$ and $b$, as a vector.",
        new,
        decimals=2,
        mistakes=[([new[0], 4 * new[1], 4 * new[2]], "Divide by the flips, four in each round.")],
        hints=["How many rounds do you expect to be coin 1's, and how many of the heads?"],
        solution=r"""
            Coin 1 has $N_1 = <<count:.3f>>$ of the 3 rounds, so $w = <<new_1:.2f>>$. It has
            $\sum_i \gamma_{i1} h_i = <<H:.3f>>$ heads in <<4 count:.3f>> flips, so $a = <<new_2:.2f>>$.
            Coin 2 has the other <<total - H:.3f>> heads in <<12 - 4 count:.3f>> flips, so
            $b = <<new_3:.2f>>$.
        """,
    )
    p.number(
        "Start again from $w = <<weight>>$ and $a = b = 0.9$. To what value does $a$ converge?",
        heads.sum() / 12,
        mistakes={0.9: "The biases stay equal to each other, but the M step does change them."},
        hints=["With equal biases, what is the responsibility of coin 1 for each round?"],
        solution="""
            The likelihoods cancel, so every responsibility is $w$. Then both biases become the overall
            proportion of heads, $<<total>>/12 = <<total/12:.2f>>$. They are equal again, so nothing
            changes after that.
        """,
    )


@problem("EM for waiting times", level="hard", reread="Why EM never lowers the likelihood")
def two_queues(p: Sheet) -> None:
    fast, w = p.integer(2, 5), p.pick([0.5, 0.6, 0.75, 0.8])
    p.let(fast=fast, w=w, odds=w * fast / (1 - w))
    p.symbols(n=(1, 9), S=(1, 20), lambda_=(0.2, 4))
    p.prompt(r"""
        A call goes to desk $j$ with probability $w_j$. Its waiting time $x \ge 0$ then has the
        exponential density $\lambda_j e^{-\lambda_j x}$, with the rate $\lambda_j$. Only the waiting times are recorded. After
        an E step, let $n = \sum_i \gamma_{i1}$ and $S = \sum_i \gamma_{i1} x_i$. Write $\lambda$ for
        $\lambda_1$.
    """)
    p.formula(
        r"Write the terms of $Q$ that depend on $\lambda$.",
        "n ln(lambda) - lambda S",
        up_to="constant",
        wrt="lambda",
        mistakes={"ln(lambda) - lambda S": r"Each call's $\log \lambda$ is weighted too."},
        hints=["Take the logarithm of the density, weight it by the responsibility, and add."],
        solution=r"$\sum_i \gamma_{i1} (\log w_1 + \log \lambda - \lambda x_i)$ is "
        r"$n \log \lambda - \lambda S$, plus a term without $\lambda$.",
    )
    p.formula(
        r"Find the M step for $\lambda$.",
        "n/S",
        symbols="n S",
        mistakes={"S/n": r"That is the weighted mean of the times, which estimates $1/\lambda$."},
        hints=["Set the derivative of (a) to zero."],
        solution=r"""
            The derivative $n/\lambda - S$ is 0 at $\lambda = n/S$. The second derivative,
            $-n/\lambda^2$, is negative, so this is the maximum.
        """,
    )
    p.number(
        r"There are two desks, with $w_1 = <<w>>$, $\lambda_1 = <<fast>>$ and $\lambda_2 = 1$. At what "
        "waiting time are their responsibilities equal?",
        math.log(w * fast / (1 - w)) / (fast - 1),
        mistakes={math.log(w / (1 - w)) / (fast - 1): r"Each density has a factor $\lambda_j$."},
        hints=["Set the two weighted densities equal, and take logarithms."],
        solution=r"""
            From $<<w>> \times <<fast>>\,e^{-<<fast>>x} = <<1 - w>>\,e^{-x}$ we get
            $x = \log(<<odds>>)/<<fast - 1>> = <<ln(odds)/(fast - 1):.3f>>$.
        """,
    )
    p.order(
        "Order the steps of the proof, as one chain from the old log-likelihood to the new one.",
        [
            r"$\log L$ at the old parameters equals $F$ there, as the E step made the KL divergence 0",
            "$F$ at the old parameters is at most $F$ at the new ones, as the M step maximised $Q$",
            r"$F$ at the new parameters is at most $\log L$ there, as a KL divergence is not negative",
        ],
        extra={
            r"$\log L$ is at its maximum, as it is concave in the parameters": (
                "The log-likelihood of a mixture is not concave."
            )
        },
        hints=["Start where the bound touches the log-likelihood."],
    )
    p.several(
        "Which of these hold?",
        {
            "Exchanging both the weights and the rates of the two desks leaves the likelihood the same": (
                True,
                "It only changes the order of the terms of a sum.",
            ),
            "Each M step maximises the log-likelihood of the waiting times": (
                False,
                "It maximises a lower bound, in which the responsibilities are fixed.",
            ),
            "One recorded time of exactly 0 makes the likelihood unbounded": (
                True,
                r"The density at 0 is $\lambda_1$. Let it grow, while desk 2 explains the rest.",
            ),
            "An EM step can lower the likelihood of a validation set": (
                True,
                "The proof is about the training data only.",
            ),
            "EM can diverge if its learning rate is too large": (False, "It has no learning rate."),
        },
        hints=["Which data and which function does the proof speak of?"],
    )
