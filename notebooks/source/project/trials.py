"""The experiments that check each step, and what each fault is called."""

from typing import TYPE_CHECKING, Any

import numpy as np

from mlintro_helpers.practice.answers import numbers
from mlintro_helpers.practice.attempt import Case, Function
from mlintro_helpers.practice.quoting import code

from .step import UNREPEATABLE, Change, Fault, auc, probabilities, require_unmoved, same
from .tables import MOBILITY, WARDS

if TYPE_CHECKING:
    from pandas import DataFrame

NUMERIC = ["age", "weight", "nights", "creatinine"]
FEATURES = [*NUMERIC, "mobility", "ward", "district"]
WATCHED = 8  # The first rows of a table stay as they are, while the others are changed.

LOST_ROWS = "Put each row of the table in exactly one of the two parts, with its values unchanged."
TEST_SIZE = "Return the training set first, and put 15% to 35% of the rows in the test set."
SHARED_PATIENTS = "A model could recognise them. Keep all the rows of a patient together."
SORTED = "The table may be sorted. Choose the patients at random, or stratify by the label."
DROPPED_ROWS = "Keep every row, in its place: a patient with a gap needs a prediction too."
LABEL = "The label is among the features, or a feature is computed from it."
INVOICES = "That column is counted after the prediction is needed, so it leaks the label."
IDS = "An ID says nothing about a new patient. Leave it out."
LEARNED = (
    "So this step learns from the table, as filling a gap with a mean does. Leave that to the "
    "pipeline, which is fitted to the training rows alone."
)
CODE = "A creatinine of −1 is a code for a missing value. Make it NaN, and leave the rest."
NOT_NUMBERS = "Keep `creatinine` as numbers. Mark a gap with `np.nan`, and not `None` or `pd.NA`."
SPELLINGS = "Give each ward one spelling. Look at capitals, and at spaces at the ends."
GAPS = "The result has NaN in it. Impute the missing values."
FITTED_TO_NEW = (
    "So something is fitted to `new`, which is a leak. Find every median, scale and list of "
    "categories from `train` alone."
)
WARD_ORDER = "The wards have no order, but their codes do. Give each ward a column of its own."
MOBILITY_ORDER = "Put aided between independent and bedbound. Alphabetical order does not."
UNSCALED = "Scale the numeric columns, or the one with the widest range dominates every distance."
ZERO_FILLED = "A gap is encoded as a creatinine of 0, which no patient has. Use a typical value."
FAR_FILLED = "A gap is encoded far from every real creatinine, and dominates. Use a typical value."
OUTSIDE_FOLDS = (
    "So did nearly every other prediction: some step is fitted to all the rows, or nearly all. "
    "Fit the selection, the scaling and the classifier inside each fold of patients."
)
ROW_FOLDS = "So a patient is on both sides of a split. Make the folds by patient."
NO_SELECTION = "The answer does not depend on `k`. Keep only `k` columns."
NO_SIGNAL = "Fit to the labels, and return the probability of class 1 for each row, in their order."
NEGATED = "scikit-learn negates a loss, so that higher is better. Change the sign back."
METRIC = 'Score by the mean log loss, in nats: `scoring="neg_log_loss"`.'
RECOGNISED = "So it was scored on patients that it was fitted to. Make the folds by patient."
BY_ROW = "That treats the rows as independent. Resample whole patients."
ONE_ERROR = "That is about one standard error on each side. A 95% interval has two."
OTHER_WIDTH = "Use the middle 95% of the resampled means. A patient drawn twice counts twice."
OFF_CENTRE = (
    "It should be centred on the mean of all the rows. Note that `np.percentile` takes 2.5, "
    "and `np.quantile` 0.025."
)
NOT_LATEST = "The model will predict the future. Every test day must come after every training day."
PAGE_VIEWS = "That column is counted until the parcel arrives, so it leaks the label."
REBALANCED = (
    "Class weights and resampling do that. They raise every forecast, so that it is no longer a "
    "probability. Fit without them, or calibrate the model."
)
CARRIER_SPELLINGS = "Give each carrier one spelling, in `train` and in `new`."


def split(run: Function, table: "DataFrame") -> None:
    train, test = _two_parts(run(table), table)
    if shared := len(set(train["patient"]) & set(test["patient"])):
        raise Fault(SHARED_PATIENTS, f"{shared} patients have rows in both parts.")
    rate, whole = test["readmitted"].mean(), table["readmitted"].mean()
    if abs(rate - whole) > 0.17:  # Over four standard errors of a random split by patient.
        raise Fault(SORTED, f"{rate:.0%} of the test rows are positive, and {whole:.0%} of all.")
    if set(_two_parts(run(table), table)[1]["stay"]) != set(test["stay"]):
        raise Fault(UNREPEATABLE)


def clean(run: Function, table: "DataFrame") -> None:
    import pandas as pd

    def cleaned(table: "DataFrame") -> "DataFrame":
        if not isinstance(answer := run(table), pd.DataFrame):
            raise Fault("Return one DataFrame.")
        if len(answer) != len(table):
            raise Fault(DROPPED_ROWS, f"It was given {len(table)} rows, and gave {len(answer)}.")
        return answer

    def altered(column: str, advice: str) -> Change:
        def apply(table: "DataFrame") -> Case:
            return (table.assign(**{column: table[column].max() - table[column]}),)

        return Change(apply, advice, f"We changed only `{column}`, and the features changed.")

    X = cleaned(table)
    if absent := [name for name in FEATURES if list(X.columns).count(name) != 1]:
        raise Fault(f"`{absent[0]}` is known in time. Keep it as one column, under that name.")
    leaks = [altered("readmitted", LABEL), altered("invoices", INVOICES)]
    require_unmoved(cleaned, (table,), X, [*leaks, altered("patient", IDS), altered("stay", IDS)])
    others = Change(lambda table: (_others_changed(table),), LEARNED, _OTHER_ROWS)
    require_unmoved(lambda table: cleaned(table)[:WATCHED], (table,), X[:WATCHED], [others])
    if numbers(X["creatinine"]) is None:
        raise Fault(NOT_NUMBERS)
    if not _same_order(X["creatinine"], table["creatinine"].where(table["creatinine"] > 0)):
        raise Fault(CODE)
    wards = table["ward"].str.strip().str.lower()
    if not same(pd.factorize(X["ward"])[0], pd.factorize(wards)[0]):
        raise Fault(SPELLINGS, f"There are {wards.nunique()} wards.")
    for name in ("age", "weight", "nights", "mobility", "district"):
        if not (_same_order if name in NUMERIC else same)(X[name], table[name]):
            raise Fault(
                f"`{name}` needs no cleaning. Leave its values and their order as they are."
            )


def encode(run: Function, train: "DataFrame", new: "DataFrame") -> None:
    import pandas as pd

    def encoded(train: "DataFrame", new: "DataFrame") -> np.ndarray:
        Z = numbers(run(train, new))
        if Z is None or Z.ndim != 2 or len(Z) != len(new):
            raise Fault(
                "Return an array of numbers, with a row for each row of `new`. If yours is a "
                "sparse matrix, call its `toarray()`."
            )
        if not np.isfinite(Z).all():
            raise Fault(GAPS)
        return Z

    # One typical row, with one value changed at a time, shows how each column is encoded.
    values = {name: train[name].quantile([0.1, 0.9]).tolist() for name in NUMERIC}
    values |= {"ward": WARDS, "mobility": MOBILITY, "district": ["rural", "town"]}
    typical = train.dropna().iloc[0].to_dict()
    rows = [typical | {name: value} for name in values for value in values[name]]
    rows += [typical | {"creatinine": value} for value in (0.0, np.nan)]
    longer = pd.concat([new, pd.DataFrame(rows)], ignore_index=True)
    Z = encoded(train, longer)
    others = Change(lambda train, _: (train, _others_changed(new)), FITTED_TO_NEW, _OTHER_ROWS)
    require_unmoved(lambda *case: encoded(*case)[:WATCHED], (train, longer), Z[:WATCHED], [others])

    *blocks, (zero, gap) = np.split(Z[len(new) :], np.cumsum([*map(len, values.values())]))
    moves = {name: block[1:] - block[0] for name, block in zip(values, blocks, strict=True)}
    if unused := [name for name in moves if np.allclose(moves[name], 0)]:
        raise Fault(f"We changed `{unused[0]}`, and the result stayed the same. Use every column.")
    if np.linalg.matrix_rank(moves["ward"], tol=1e-8) < len(WARDS) - 1:
        raise Fault(WARD_ORDER)
    aided, bedbound = moves["mobility"]
    one_column = np.linalg.matrix_rank(moves["mobility"], tol=1e-8) < 2
    if one_column and not 0 < aided @ bedbound < bedbound @ bedbound:
        raise Fault(MOBILITY_ORDER)
    sizes = {name: float(np.linalg.norm(moves[name])) for name in NUMERIC}
    if np.linalg.norm(gap - zero) > 50 * sizes["creatinine"]:
        raise Fault(FAR_FILLED)
    least, *_, most = sorted(sizes, key=lambda name: sizes[name])
    if (ratio := sizes[most] / sizes[least]) > 10:
        raise Fault(UNSCALED, f"`{most}` varies {ratio:.0f} times as much as `{least}`.")
    if same(zero, gap):
        raise Fault(ZERO_FILLED)


def out_of_fold(run: Function, X: np.ndarray, y: np.ndarray, patients: np.ndarray, k: int) -> None:
    def predicted(X: np.ndarray, k: int = k) -> np.ndarray:
        return probabilities(run(X, y, patients, k), len(y))

    # Only features are changed: other labels would give other stratified folds.
    p = predicted(X)
    for patient in np.unique(patients)[:2]:
        watched, *others = np.flatnonzero(patients == patient)
        changed = X.copy()
        changed[others] = np.random.default_rng(patient).normal(0, 50, changed[others].shape)
        moved = ~np.isclose(predicted(changed), p, rtol=1e-6, atol=1e-8)
        if not moved[watched]:
            continue
        if not same(predicted(X), p):
            raise Fault(UNREPEATABLE)
        seen = "We changed a patient's other rows, and the prediction for their first row changed."
        # With one row changed, the rest of its fold stays the same, unless a step sees every row.
        # The few probabilities of k-NN often stay the same by chance, so try several changes.
        changed, stayed = X.copy(), np.ones(len(p), dtype=bool)
        for row in np.random.default_rng(0).normal(0, 1000, (8, X.shape[1])):
            changed[others[0]] = row
            stayed &= np.isclose(predicted(changed), p, rtol=1e-9, atol=0)
        raise Fault(ROW_FOLDS if stayed.mean() > 0.05 else OUTSIDE_FOLDS, seen)
    if (area := auc(y, p)) < 0.7:
        raise Fault(NO_SIGNAL, f"Some columns predict the label well, but your AUC is {area:.2f}.")
    if same(predicted(X, k + 5), p):
        raise Fault(NO_SELECTION)


def search(run: Function, model: Any, grid: dict, X: np.ndarray, y: np.ndarray, who: Any) -> None:
    """The candidates are a baseline, one that can only recognise patients, and a useful one."""
    first, *others = grid["model"]
    for candidates in ([first, *others], [*others, first]):  # No fixed answer suits both orders.
        _search(run, model, {"model": candidates}, X, y, who)


def _search(run: Function, model: Any, grid: dict, X: np.ndarray, y: np.ndarray, who: Any) -> None:
    names = [candidate.steps[-1][0] for candidate in grid["model"]]
    losses = numbers(run(model, grid, X, y, who))
    if losses is None or losses.shape != (len(names),) or not np.isfinite(losses).all():
        raise Fault(f"Return one number for each candidate. This grid has {len(names)}.")
    baseline, recogniser, useful = losses[[*map(names.index, ("baseline", "recogniser", "useful"))]]
    if 0.66 < -baseline < 0.95 and 0 < -useful < 0.6:
        raise Fault(NEGATED)
    if useful > 0.6 and np.sum((losses > 0.66) & (losses < 0.8)) == 2 and min(losses) < 0.45:
        raise Fault("Return the losses in the order of `ParameterGrid(grid)`.")
    if not 0.66 < baseline < 0.95 or useful > 0.6:
        seen = (
            f"Half the labels are 1, so the baseline's loss should be near 0.69, and a good "
            f"model's far lower. You gave {baseline:.2f} and {useful:.2f}."
        )
        raise Fault(METRIC, seen)
    if recogniser < baseline - 0.1:
        seen = "One candidate is given nothing but the patient's ID, and it beat the baseline."
        raise Fault(RECOGNISED, seen)


def interval(run: Function, values: np.ndarray, patients: np.ndarray) -> None:
    """The reference is the standard error of a ratio of two sums over independent patients."""
    ends = numbers(run(values, patients))
    if ends is None or ends.shape != (2,) or not ends[0] < ends[1]:
        raise Fault("Return two numbers: the lower end, and then the upper end.")
    mean = values.mean()
    totals = np.bincount(np.unique(patients, return_inverse=True)[1], values - mean)
    error = np.sqrt(np.sum(totals**2)) / len(values)
    width = (ends[1] - ends[0]) / 2
    seen = f"You gave {ends[0]:.3f} to {ends[1]:.3f}, and it should be near "
    seen += f"{mean - 2 * error:.3f} to {mean + 2 * error:.3f}."
    if abs(ends.mean() - mean) > error:
        raise Fault(OFF_CENTRE, seen)
    if 0.86 < width / (2 * error) < 1.2:  # It is 0.82 at 90%, and 0.98 ± 0.03 with 1,000 resamples.
        return
    by_row = 2 * values.std() / np.sqrt(len(values))
    advice, size = min((BY_ROW, by_row), (ONE_ERROR, error), key=lambda one: abs(width - one[1]))
    close = 0.8 < width / size < 1.2
    raise Fault(advice if close else OTHER_WIDTH, seen)


def hold_out(run: Function, table: "DataFrame") -> None:
    train, test = _two_parts(run(table), table, gap=True)
    last, first = train["day"].max(), test["day"].min()
    if last > first:
        raise Fault(NOT_LATEST, f"Day {last} is in the training set, and {first} in the test set.")


def forecast(run: Function, train: "DataFrame", new: "DataFrame") -> None:
    def watched(train: "DataFrame", new: "DataFrame") -> np.ndarray:
        return probabilities(run(train, new), len(new))[:WATCHED]

    def views(*tables: "DataFrame") -> Case:
        return tuple(one.assign(page_views=np.arange(len(one)) % 2 * 12) for one in tables)

    p = probabilities(run(train, new), len(new))
    changes = [
        Change(views, PAGE_VIEWS, "We changed only `page_views`, and the forecasts changed."),
        Change(
            lambda train, new: (train, new.assign(late=1 - new["late"])),
            "The labels of `new` are for scoring only. Do not use them.",
            "We changed only `late` in `new`, and the forecasts changed.",
        ),
        Change(
            lambda *tables: tuple(_respelled(table) for table in tables),
            CARRIER_SPELLINGS,
            "We changed only capitals and spaces in `carrier`, and the forecasts changed.",
        ),
        Change(lambda train, new: (train, _others_changed(new)), FITTED_TO_NEW, _OTHER_ROWS),
    ]
    require_unmoved(watched, (train, new), p[:WATCHED], changes)
    if (area := auc(new["late"], p)) < 0.65:
        raise Fault(NO_SIGNAL, f"Nothing leaks, but your AUC is {area:.2f}, and 0.8 is possible.")
    # On its own training rows a sound model is within 0.03. Balanced weights add 0.07 or more.
    mean, rate = probabilities(run(train, train), len(train)).mean(), train["late"].mean()
    if mean - rate > 0.05:
        seen = f"Of the parcels in `train`, {rate:.0%} are late. Your mean forecast is {mean:.0%}."
        raise Fault(REBALANCED, seen)


_OTHER_ROWS = "We changed some rows, and the result for the other rows changed."


def _others_changed(table: "DataFrame") -> "DataFrame":
    """The rows after the watched ones get other measurements, and all the same categories."""
    changed, rest = table.copy(), table.index[WATCHED:]
    for name in table.columns.intersection([*NUMERIC, "distance"]):
        changed.loc[rest, name] = 3 * table[name].abs().fillna(1)[WATCHED:] + 7
    for name in table.columns.intersection(["ward", "mobility", "carrier", "service"]):
        changed.loc[rest, name] = table[name].value_counts().index[-1]
    return changed


def _same_order(column: Any, original: Any) -> bool:
    """Whether `column` is an increasing function of `original`, such as its logarithm."""
    import pandas as pd

    values = numbers(column)
    return values is not None and same(pd.Series(values).rank(), original.rank())


def _respelled(table: "DataFrame") -> "DataFrame":
    return table.assign(carrier=table["carrier"].str.strip().str.lower())


def _two_parts(
    answer: Any, table: "DataFrame", gap: bool = False
) -> tuple["DataFrame", "DataFrame"]:
    """`answer`, which must be a training set and a test set that together are `table`.

    With `gap`, up to a fifth of the rows may be left out, if their days lie between the two.
    """
    import pandas as pd

    parts = list(answer) if isinstance(answer, tuple | list) else []
    if len(parts) != 2 or not all(isinstance(part, pd.DataFrame) for part in parts):
        raise Fault("Return two DataFrames, `train, test`.")
    columns = list(table.columns)
    if absent := [name for part in parts for name in columns if list(part).count(name) != 1]:
        raise Fault(f"Keep every column in both parts. One lacks {code(absent[0])}.")

    def rows(*tables: "DataFrame") -> list[str]:
        return sorted(str(row) for one in tables for row in one[columns].to_numpy().tolist())

    seen = f"The table has {len(table)} rows, and your parts {len(parts[0])} and {len(parts[1])}."
    wanted = table
    if gap and all(numbers(part["day"]) is not None for part in parts):
        between = (table["day"] > parts[0]["day"].max()) & (table["day"] < parts[1]["day"].min())
        wanted = table[~between] if between.mean() <= 0.2 else table
    if rows(*parts) != rows(wanted):
        raise Fault(LOST_ROWS, seen)
    if not 0.12 <= len(parts[1]) / len(table) <= 0.38:  # Whole patients give no exact proportion.
        raise Fault(TEST_SIZE, seen)
    return parts[0], parts[1]
