"""The same analysis of a second table."""

from typing import TYPE_CHECKING, Any

import numpy as np

from mlintro_helpers.practice import Exercise, Program

from . import tables, trials
from .step import Seeded, Step

if TYPE_CHECKING:
    from pandas import DataFrame


def hold_out(table: "DataFrame") -> tuple:
    """The DataFrames (train, test), with about a quarter of the parcels in the test set.

    The model will be used next year. The column `day` says when each parcel was sent.
    """
    later = table["day"] > table["day"].quantile(0.75)
    return table[~later], table[later]


def forecast(train: "DataFrame", new: "DataFrame") -> np.ndarray:
    """For each row of `new`, the probability that `late` is 1, as known when it is sent.

    Both tables have the columns day, distance, weight, carrier, service, page_views (counted
    until the parcel arrives) and late. Expect gaps, untidy spelling and new carriers.
    """
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    train, new = (t.assign(carrier=t["carrier"].str.strip().str.lower()) for t in (train, new))
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["day", "distance", "weight"]),
        (OneHotEncoder(handle_unknown="ignore"), ["carrier", "service"]),
    )
    model = make_pipeline(columns, LogisticRegression()).fit(train, train["late"])
    return model.predict_proba(new)[:, 1]


def report(y_train: np.ndarray, y_test: np.ndarray, p: np.ndarray) -> tuple:
    """The test log loss of the forecasts p, that of the baseline, and a standard error.

    It is the standard error of the difference between the two. Treat the rows as independent,
    and use the standard deviation with divisor N.
    """
    ours, baseline = (-np.log(np.where(y_test == 1, q, 1 - q)) for q in (p, y_train.mean()))
    return ours.mean(), baseline.mean(), np.std(ours - baseline) / np.sqrt(len(y_test))


def _parcels(rng: np.random.Generator, size: int) -> tuple:
    return (tables.parcels(rng, 80 + size),)


def _two_periods(rng: np.random.Generator, size: int) -> tuple:
    train, new = hold_out(tables.parcels(rng, 800 + size))
    new = new.copy()
    new.loc[new.index[:2], "weight"] = np.nan
    new.loc[new.index[2:5], "carrier"] = ["BRISK", "comet ", "dart"]
    return train, new


def _least_squares(train: "DataFrame", new: "DataFrame", *more: Any) -> np.ndarray:
    """`forecast` in NumPy alone. Each of `more` makes one more feature from a table."""

    def features(table: "DataFrame") -> np.ndarray:
        columns = [np.ones(len(table)), table["distance"], table["service"] == "economy"]
        return np.column_stack([*columns, *(feature(table) for feature in more)])

    w = np.linalg.lstsq(features(train), train["late"].to_numpy(), rcond=None)[0]
    return (1 + np.tanh(2 * features(new) @ w - 1)) / 2


def _oversampled(train: "DataFrame", new: "DataFrame") -> np.ndarray:
    """Fitted with each late parcel twice."""
    return _least_squares(train.iloc[[*range(len(train)), *np.flatnonzero(train["late"])]], new)


def _forecasts(rng: np.random.Generator, size: int) -> tuple:
    y_train = np.append([0, 1], rng.integers(2, size=size + 1))
    y_test = np.append([1, 0], rng.integers(2, size=size))
    return y_train, y_test, rng.integers(1, 10, size + 2) / 10


def _unpaired(y_train: np.ndarray, y_test: np.ndarray, p: np.ndarray) -> tuple:
    ours = -np.log(np.where(y_test == 1, p, 1 - p))
    return *report(y_train, y_test, p)[:2], np.std(ours) / np.sqrt(len(ours))


LATE_PARCELS = Program(
    "late_parcels",
    needs=["pandas", "sklearn"],
    stages=[
        Step(
            hold_out,
            cases=Seeded(_parcels),
            draw=_parcels,
            trial=trials.hold_out,
            passes="The test set comes after the training set.",
            hints=[
                "How will next year's parcels differ from those that the model is fitted to?",
                'The table is not sorted. Cut it at `table["day"].quantile(0.75)`.',
            ],
            mistakes={
                trials.NOT_LATEST: lambda table: (table[20:], table[:20]),
                trials.TEST_SIZE: lambda table: hold_out(table)[::-1],
            },
            alternatives=[lambda t: (t.sort_values("day")[:-20], t.sort_values("day")[-20:])],
        ),
        Step(
            forecast,
            cases=Seeded(_two_periods),
            draw=_two_periods,
            trial=trials.forecast,
            passes="The forecasts are useful, and use nothing that is unknown on the day.",
            given="`weight` has gaps, and `new` has a carrier that `train` lacks.",
            hints=[
                "Which columns are known on the day? Clean them row by row, in both tables.",
                "Fit one pipeline to `train`: a `ColumnTransformer`, and then a classifier.",
            ],
            mistakes={
                trials.PAGE_VIEWS: lambda *two: _least_squares(*two, lambda t: t["page_views"]),
                trials.CARRIER_SPELLINGS: (
                    lambda *two: _least_squares(*two, lambda t: t["carrier"] == "brisk")
                ),
                trials.FITTED_TO_NEW: lambda *two: _least_squares(
                    *two, lambda t: t["weight"].fillna(t["weight"].median())
                ),
                trials.REBALANCED: _oversampled,
                trials.NO_SIGNAL: lambda *two: np.full(len(two[1]), two[0]["late"].mean()),
            },
            alternatives=[_least_squares],
        ),
        Exercise(
            report,
            cases=[_forecasts(np.random.default_rng(size), size) for size in (1, 2, 3)],
            draw=_forecasts,
            hints=[
                "The baseline gives every row the proportion of positives in the training set.",
                "Subtract the losses row by row. Divide the differences' `std` by the root of N.",
            ],
            mistakes={
                "The baseline is a model too. Fit it to the training labels.": (
                    lambda y_train, y_test, p: report(y_test, y_test, p)
                ),
                "That is the standard error of your own loss. Use the differences.": _unpaired,
            },
        ),
    ],
)
