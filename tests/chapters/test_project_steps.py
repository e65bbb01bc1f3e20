"""The project's checks accept sound work of many kinds, and name each leak."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as ms
from sklearn import preprocessing as pre
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectFromModel, SelectKBest
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from mlintro.homework.running import plain_data
from mlintro.site import items
from notebooks.source.project import exercises, program, trials
from notebooks.source.project.step import UNREPEATABLE, Step

TASKS = [*vars(exercises).values(), *program.LATE_PARCELS.stages]
STEPS = {task.name: task for task in TASKS if isinstance(task, Step)}
WORDS = ["mobility", "ward", "district"]


def group_shuffle(table):
    splitter = ms.GroupShuffleSplit(1, test_size=0.2, random_state=3)
    return [
        table.iloc[rows].reset_index() for rows in next(splitter.split(table, None, table.patient))
    ]


def stratified_patients(table):
    ever = table.groupby("patient").readmitted.max()
    _, test = ms.train_test_split(ever.index, test_size=0.3, stratify=ever, random_state=1)
    return table[~table.patient.isin(test)], table[table.patient.isin(test)]


def tidy(table):
    X = table[trials.FEATURES].copy()
    X.loc[X.creatinine < 0, "creatinine"] = np.nan
    X["ward"] = X.ward.str.strip().str.title().astype("category")
    return X.assign(log_nights=np.log(X.nights))


def encoder(imputer, scaler, words=None, fit=lambda train, new: train):
    def encode(train, new):
        one_hot = words or pre.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        numeric = make_pipeline(imputer, scaler)
        columns = make_column_transformer((numeric, trials.NUMERIC), (one_hot, WORDS))
        return columns.fit(fit(train, new)).transform(new)

    return encode


def dummies(train, new, align=True):
    known = pd.get_dummies(train).astype(float)
    rows = pd.get_dummies(new).astype(float)
    rows = rows.reindex(columns=known.columns, fill_value=0) if align else rows
    return ((rows.fillna(known.median()) - known.mean()) / known.std()).dropna(axis=1)


def searching(cv, scoring="neg_log_loss", order=1):
    def search(model, grid, X, y, patients):
        options = {"groups": patients, "cv": cv, "scoring": scoring}
        return [
            -ms.cross_val_score(model.set_params(**one), X, y, **options).mean()
            for one in ms.ParameterGrid(grid)
        ][::order]

    return search


def predicting(cv, model=None, select=lambda k: SelectKBest(k=k), first=None):
    def out_of_fold(X, y, patients, k):
        X = first(k).fit_transform(X, y) if first else X
        whole = make_pipeline(select(k), model or LogisticRegression())
        return ms.cross_val_predict(whole, X, y, groups=patients, cv=cv, method="predict_proba")[
            :, 1
        ]

    return out_of_fold


def bootstrap(values, patients, percents=(2.5, 97.5)):
    groups = [values[patients == one] for one in np.unique(patients)]
    drawn = np.random.default_rng(5).integers(len(groups), size=(500, len(groups)))
    return np.percentile(
        [np.concatenate([groups[i] for i in row]).mean() for row in drawn], percents
    )


def forest(train, new, columns=("distance", "weight", "service"), seed=0, both=False, **more):
    known = pd.concat([train, new]) if both else train
    X = pd.get_dummies(known[list(columns)])
    model = RandomForestClassifier(8, min_samples_leaf=10, random_state=seed, **more)
    model.fit(X, known.late)
    rows = pd.get_dummies(new[list(columns)]).reindex(columns=X.columns, fill_value=0)
    return pd.Series(model.predict_proba(rows)[:, 1], new.index)


BY_PATIENT = ms.GroupKFold(3)
STRATIFIED = ms.StratifiedGroupKFold(3, shuffle=True, random_state=2)
CODES = pre.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
SOUND = [
    ("split", group_shuffle),
    ("split", stratified_patients),
    ("split", lambda t: (t[t.patient % 5 > 0], t[t.patient % 5 == 0])),
    ("clean", tidy),
    ("clean", lambda t: tidy(t).assign(nights=np.log(t.nights))),
    ("encode", encoder(KNNImputer(), pre.RobustScaler())),
    ("encode", encoder(SimpleImputer(strategy="constant", add_indicator=True), pre.MinMaxScaler())),
    ("encode", dummies),
    ("search", searching(STRATIFIED)),
    ("search", searching(ms.GroupShuffleSplit(3, random_state=0))),
    ("out_of_fold", predicting(STRATIFIED, KNeighborsClassifier(7))),
    (
        "out_of_fold",
        predicting(
            BY_PATIENT,
            GaussianNB(),
            lambda k: SelectFromModel(LogisticRegression(), threshold=-np.inf, max_features=k),
        ),
    ),
    ("interval", bootstrap),
    ("hold_out", lambda t: ms.train_test_split(t.sort_values("day"), shuffle=False)),
    ("hold_out", lambda t: (t[t.day < t.day.quantile(0.75) - 14], t[t.day > t.day.quantile(0.75)])),
    ("forecast", forest),
]
FAULTY = [
    ("split", lambda t: ms.train_test_split(t, stratify=t.readmitted), trials.SHARED_PATIENTS),
    ("clean", lambda t: tidy(t).assign(busy=t.invoices > 1), trials.INVOICES),
    (
        "clean",
        lambda t: tidy(t).assign(risk=t.groupby("patient").readmitted.transform("mean")),
        trials.LABEL,
    ),
    ("clean", lambda t: tidy(t).assign(older=t.age - t.age.mean()), trials.LEARNED),
    ("clean", lambda t: tidy(t).assign(nights=t.nights % 2), "`nights` needs no cleaning"),
    ("clean", lambda t: tidy(t).assign(creatinine=t.creatinine.abs()), trials.CODE),
    (
        "encode",
        encoder(SimpleImputer(strategy="constant", fill_value=-999), pre.StandardScaler()),
        trials.FAR_FILLED,
    ),
    (
        "encode",
        encoder(SimpleImputer(), pre.StandardScaler(), fit=lambda *both: pd.concat(both)),
        trials.FITTED_TO_NEW,
    ),
    (
        "encode",
        lambda train, new: dummies(train, new.fillna(new.median(numeric_only=True))),
        trials.FITTED_TO_NEW,
    ),
    ("encode", lambda train, new: dummies(train, new, align=False), trials.FITTED_TO_NEW),
    ("encode", encoder(SimpleImputer(), pre.StandardScaler(), CODES), trials.WARD_ORDER),
    ("encode", encoder(SimpleImputer(), "passthrough"), trials.UNSCALED),
    ("encode", encoder(SimpleImputer(), "passthrough", pre.OneHotEncoder()), "`train` lacks"),
    ("search", searching(5), trials.RECOGNISED),
    ("search", searching(BY_PATIENT, "neg_brier_score"), trials.METRIC),
    ("search", searching(BY_PATIENT, "accuracy"), trials.METRIC),
    ("search", searching(BY_PATIENT, order=-1), "in the order"),
    ("out_of_fold", predicting(5), trials.ROW_FOLDS),
    ("out_of_fold", predicting(5, KNeighborsClassifier(7)), trials.ROW_FOLDS),
    ("out_of_fold", predicting(BY_PATIENT, first=lambda k: SelectKBest(k=k)), trials.OUTSIDE_FOLDS),
    (
        "out_of_fold",
        predicting(BY_PATIENT, KNeighborsClassifier(7), first=lambda k: SelectKBest(k=k)),
        trials.OUTSIDE_FOLDS,
    ),
    # This leak hardly changes a score.
    (
        "out_of_fold",
        predicting(BY_PATIENT, first=lambda k: pre.StandardScaler()),
        trials.OUTSIDE_FOLDS,
    ),
    ("out_of_fold", predicting(ms.GroupKFold(3, shuffle=True)), UNREPEATABLE),
    ("interval", lambda values, _: bootstrap(values, np.arange(len(values))), trials.BY_ROW),
    ("interval", lambda *case: bootstrap(*case, (16, 84)), trials.ONE_ERROR),
    ("interval", lambda *case: bootstrap(*case, (5, 95)), trials.OTHER_WIDTH),
    ("interval", lambda *case: bootstrap(*case, (0.025, 0.975)), trials.OFF_CENTRE),
    ("hold_out", lambda t: program.hold_out(t.dropna()), trials.LOST_ROWS),
    ("hold_out", lambda t: (t[t.day < 100], t[t.day > t.day.quantile(0.75)]), trials.LOST_ROWS),
    ("hold_out", lambda t: ms.train_test_split(t, shuffle=False), trials.NOT_LATEST),
    ("forecast", lambda *two: forest(*two, ("distance", "page_views")), trials.PAGE_VIEWS),
    ("forecast", lambda *two: forest(*two, both=True), "for scoring only"),
    ("forecast", lambda *two: forest(*two, seed=None), UNREPEATABLE),
    ("forecast", lambda *two: forest(*two, class_weight="balanced"), trials.REBALANCED),
    ("forecast", lambda *two: forest(*two) > 0.5, "Those are classes"),
]  # fmt: skip


def as_in_marking(function):
    return lambda *case: plain_data.decode(
        json.loads(json.dumps(plain_data.encode(function(*case))))
    )


@pytest.mark.parametrize(("name", "function"), SOUND)
def test_a_sound_way_passes_as_plain_data(name, function):
    result = STEPS[name].check(as_in_marking(function), "secret")
    assert result.passed, result.message


@pytest.mark.parametrize(("name", "function", "advice"), FAULTY)
def test_a_fault_is_named_in_a_notebook_and_in_marking(name, function, advice):
    for form in (function, as_in_marking(function)):
        result = STEPS[name].check(form)
        assert not result.passed
        assert advice in result.message


@pytest.mark.parametrize("name", STEPS)
def test_an_answer_of_the_wrong_form_is_wrong_and_breaks_nothing(name):
    for answer in (None, 3, "text", [], (1, [2]), GaussianNB(), pd.DataFrame(), np.eye(2)):
        assert STEPS[name].check(lambda *_, answer=answer: [answer][0]).status == "wrong"


@pytest.mark.parametrize("gap", [None, pd.NA])
def test_a_gap_that_is_not_nan_is_named(gap):
    def clean(table):
        return tidy(table).assign(creatinine=table.creatinine.replace(-1, gap))

    assert exercises.CLEAN.check(clean).message == trials.NOT_NUMBERS


def test_the_lesson_runs_the_learners_step_only_if_it_passes(capsys):
    assert exercises.CLEAN.working({"clean": tidy}) is tidy
    assert exercises.CLEAN.working({"clean": lambda table: table}) is exercises.clean
    assert exercises.CLEAN.working({}) is exercises.clean
    said = capsys.readouterr().out
    assert (said.count("Running your"), said.count("Running our")) == (1, 2)


def test_the_site_offers_an_editor_only_where_numpy_is_enough():
    for task in (task for task in TASKS if hasattr(task, "solution")):
        card = items.coding(f"project.{task.name}", task, "")
        imports = "import " in task.solution_text or "DataFrame" in task.solution_text
        assert ("data-item" in card, "needs the notebook" in card) == (not imports, imports)


def test_those_are_checked_with_no_pandas_or_scikit_learn():
    script = (
        "import sys; sys.modules.update(pandas=None, sklearn=None, scipy=None, matplotlib=None)\n"
        "from notebooks.source.project import exercises as e, program\n"
        "assert e.INTERVAL.check(e.interval).passed"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
