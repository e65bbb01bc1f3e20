"""The lab, driven by the messages that its page sends."""

import html
import json
import re
import shutil
from pathlib import Path

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from mlintro_helpers import chapters
from mlintro_helpers.lab import Lab, lettering, report, storage
from mlintro_helpers.lab.bundled import BUNDLED
from mlintro_helpers.lab.held_out import METHODS
from mlintro_helpers.lab.picker import MAX_UPLOAD
from mlintro_helpers.lab.results import ANALYSES
from mlintro_helpers.lab.table import MAX_POINTS, Table
from mlintro_helpers.live import State

QUOTES = 'it\'s "x" \\ {y}'
LABELS = ["$1 or $2", "<i>", "_a"]


def awkward(rows=120):
    rng = np.random.default_rng(0)
    kind = rng.integers(3, size=rows)
    table = pd.DataFrame(
        {
            "<b>": (kind + rng.normal(0, 0.6, rows)).round(2),
            "$5 or $6": (1000 * kind**2 + rng.normal(0, 900, rows)).round(1),
            QUOTES: rng.normal(2020, 3, rows).round(),
            "_x": np.array(LABELS)[kind],
            "passed": (kind > 0) * 1.0,
        }
    )
    table.loc[[3, 7], "<b>"] = table.loc[[7], "_x"] = table.loc[[9], "passed"] = np.nan
    return table


@pytest.fixture(autouse=True)
def notebook_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def lab():
    lab = chapters.load("your_data").lab()
    yield lab
    lab.close()


def pick(lab, *buffers, **message):
    lab._on_pick(lab._picker, {"id": 1, **message}, list(buffers))


def upload(lab, content, name="mine.csv"):
    if isinstance(content, pd.DataFrame):
        content = "A title\n" + content.to_csv(sep=";", decimal=",", index=False)
    pick(lab, content.encode(), upload=name, size=len(content))


def words(widget):
    return html.unescape(re.sub("<[^>]*>", "", widget.value))


def printed(lab, capsys, plain):
    """What the code on the page prints."""
    assert lab._results.demo.error is None
    lab._results.plain.value = plain
    code = html.unescape(re.search("<pre>(.*)</pre>", lab._results.listing.value, re.S)[1])
    assert plain != ("models." in code)
    with np.printoptions(precision=12, suppress=False, floatmode="maxprec"):
        exec(code, {})
    return capsys.readouterr().out


def numbers(text):
    return [float(x) for x in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", text)]


ON_SCREEN = {
    "Fit a Bernoulli": {"estimate of theta": r"θ is ([\d.]*\d)"},
    "Fit a Gaussian": {
        "mean": r"has mean (\S+)",
        "standard deviation": r"\(sd\) (\S+)\.",
        "rows in the band": r"and (\S+) are there",
    },
    "Classify": {"held-out error": r"an error of ([\d.]+%)"},
    "Fit a polynomial": {
        "best order": r"picks order (\d)",
        "training RMSE": r"RMSE of (\S+)",
        "held-out RMSE": r"and (\S+) on held-out",
    },
}


def assert_code_repeats_the_screen(lab, capsys):
    """Both kinds of code print the caption's numbers and the coefficients, each with its label."""
    results = lab._results
    title, caption = results.choice.value, results.demo.caption
    shown = [float(cell) for cell in re.findall("<td>(.*?)</td>", results.fitted.value)]
    assert shown
    for plain in (False, True):
        output = printed(lab, capsys, plain)
        for label, pattern in ON_SCREEN[title].items():
            assert f"{label}: {re.search(pattern, caption)[1]}\n" in output
        if title in ("Classify", "Fit a polynomial"):
            before, fitted = re.split("priors:|weights, intercept first:", output)
            assert sorted(numbers(fitted)) == pytest.approx(sorted(shown), rel=2e-4, abs=1e-9)
        if title == "Classify":
            matrix = results._analysis.outcome(State(**results.values)).confusion
            assert before.endswith(f"{matrix}\n")


@pytest.mark.parametrize(
    ("title", "states"),
    [
        ("Fit a Bernoulli", [{"percent": 37, "shuffle": True}, {"heads": "passed = 1"}]),
        ("Fit a Gaussian", [{"column": QUOTES, "reach": 0.35}, {"group": "_x = $1 or $2"}]),
        ("Classify", [*({"method": m} for m in METHODS), {"second": "", "label": "passed"}]),
        ("Fit a polynomial", [{"order": 6, "split": 9}, {"x": QUOTES}]),
    ],
)
def test_the_code_prints_the_numbers_on_screen(lab, capsys, title, states):
    lab._results.choice.value = title
    upload(lab, awkward(), name='my "table" é.csv')
    for values in [{}, *states]:
        lab._results.demo.set(**values)
        assert_code_repeats_the_screen(lab, capsys)


@pytest.mark.parametrize("name", BUNDLED)
def test_every_bundled_table_in_every_analysis(lab, capsys, name):
    pick(lab, bundled=name)
    for title in ANALYSES:
        lab._results.choice.value = title
        if name == "Weather" and title != "Fit a Bernoulli":
            assert "of numbers" in words(lab._results.rows)
            assert lab._results.demo is None
        else:
            assert_code_repeats_the_screen(lab, capsys)


def test_it_says_how_many_rows_it_left_out_and_why(lab):
    upload(lab, awkward())
    assert (
        words(lab._status)
        == "mine.csv has 120 rows and 5 columns. It is read from uploads/mine.csv."
    )
    assert words(lab._results.rows) == (
        "mine.csv: 2 rows left out for a missing value (<b> is missing in 2; _x is missing in 1), "
        "and 118 kept."
    )


def test_names_and_labels_appear_as_typed(lab):
    upload(lab, awkward(), name="<u>.csv")
    assert "<u>.csv" in words(lab._status)
    assert all(name in words(lab._results.preview) for name in [*awkward(), *LABELS])
    figure = lab._results.demo.figure()
    plain = [text.get_text() for text in figure.findobj(Text) if not text.get_parse_math()]
    assert {"<b>", "$5 or $6", *LABELS} <= set(plain)
    assert [text.get_text() for text in figure.legends[0].get_texts()][:3] == LABELS


def test_a_label_that_no_font_has_gets_a_number_and_a_key(lab):
    unassigned = "\U000e0fff"
    assert not lettering.can_draw(unassigned)
    upload(lab, awkward().replace({"<i>": "пингвин", "_a": unassigned}))
    assert lab._results.demo.error is None
    legend = [text.get_text() for text in lab._results.demo.figure().legends[0].get_texts()]
    assert legend[:3] == ["$1 or $2", "пингвин", "label 3"]
    assert re.search(rf"{unassigned} \(\d+\), in plots label 3", words(lab._results.preview))


@pytest.mark.parametrize(
    ("message", "buffers", "cause"),
    [
        (
            {"upload": "new.csv", "size": MAX_UPLOAD + 1},
            [],
            "has 10.0 MB, and an upload can have up to 9.9 MB",
        ),
        ({"upload": "new.csv", "size": 0}, [b""], "empty"),
        ({"path": "no such folder/new.csv"}, [], "no file at"),
    ],
)
def test_a_refusal_takes_the_old_table_away(lab, message, buffers, cause):
    upload(lab, awkward())
    pick(lab, *buffers, **message)
    assert words(lab._status).startswith("new.csv was not read, and no table is open.")
    assert cause in words(lab._status)
    lab._results.choice.value = "Fit a Gaussian"
    assert (
        lab._results.table,
        lab._results.demo,
        lab._results.preview.value,
        lab._results.listing.value,
    ) == (
        None,
        None,
        "",
        "",
    )


def test_buttons_settle_one_question_after_another(lab, capsys):
    lab._results.choice.value = "Fit a Gaussian"
    upload(lab, "a;b\n1,234;1\n2,500;oops\n3,750;3\n4,125;4\n5,000;5\n9,999;late\n")
    for wanted in ["decimal=','", "missing=['oops', 'late']"]:
        (button,) = [b for b in lab._remedies.children if wanted in b.description]
        button.click()
    assert "6 rows" in words(lab._status)
    assert "mean 4.4347" in lab._results.demo.caption
    assert_code_repeats_the_screen(lab, capsys)


def test_a_path_may_come_in_quotes_or_from_the_cell(lab, tmp_path):
    path = tmp_path / "two words.csv"
    path.write_text("x,y\n1,2\n3,-999\n5,7\n", encoding="utf-8")
    pick(lab, path=f' "{path}" ')
    assert words(lab._status).startswith("two words.csv has 3 rows and 2 columns.")
    other = Lab(path, missing="-999")
    assert other._results.table["y"].present.tolist() == [True, False, True]
    other.close()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("x,kind\n1,a\n2,b\n3,a\n", "at least 8"),
        ("x,y,kind\n1,,a\n2,,b\n,3,a\n,4,b\n", "there are 0"),
        (
            "x,kind\n" + "".join(f"{i},{'a' if i != 1 else 'rare'}\n" for i in range(12)),
            "Only one training row has kind = rare",
        ),
        ("x,kind\n" + "".join(f"{i},k{i % 11}\n" for i in range(44)), "2 to 10 different labels"),
        (
            "legs,kind\n" + "2,a\n3,b\n4,b\n" * 5,
            "legs has one value in all training rows with kind = a",
        ),
        ("legs,kind\n" + "2,a\n4,b\n" * 5, "legs does not vary within any label of kind"),
        (
            "mass,kind\n" + "".join(f"{i}e200,{'ab'[i % 2]}\n" for i in range(20)),
            "values of mass are too large",
        ),
    ],
    ids=[
        "few rows",
        "no complete row",
        "a class of one",
        "many classes",
        "flat class",
        "flat classes",
        "huge",
    ],
)
def test_a_table_that_does_not_suit_is_explained(lab, content, cause):
    upload(lab, content)
    assert cause in (lab._results.demo.caption if lab._results.demo else words(lab._results.rows))
    assert lab._results.code == lab._results.listing.value == lab._results.fitted.value == ""
    for title in ANALYSES:
        lab._results.choice.value = title
        assert lab._results.table is not None
        assert lab._results.demo is None or lab._results.demo.error is None


def test_a_large_table_is_fitted_whole_and_drawn_in_part(lab):
    upload(lab, awkward(4_002))
    assert "of 1,000 held-out rows" in lab._results.demo.caption
    assert "shows a random 1,000" in words(lab._results.rows)
    classes = lab._results.demo.figure().axes[0].lines[:3]
    assert sum(len(line.get_xdata()) for line in classes) == MAX_POINTS


def test_old_demos_and_buttons_are_closed():
    open_widgets = ipywidgets.widgets.widget._instances
    before = set(open_widgets)
    lab = chapters.load("your_data").lab()
    lab._results.choice.value = "Fit a Gaussian"
    upload(lab, "a;b\n1,234;1\n")
    upload(lab, awkward())
    lab.close()
    assert set(open_widgets) == before


def test_an_order_too_high_is_refused_by_name_and_has_no_code(lab):
    lab._results.choice.value = "Fit a polynomial"
    upload(lab, "dose,gain\n" + "".join(f"{i % 3},{i % 3 + i % 2}\n" for i in range(30)))
    lab._results.demo.set(x="dose", r="gain", order=5)
    assert (
        "For order 5, dose has only 3 different values. Lower “Order M”"
        in lab._results.demo.caption
    )
    assert lab._results.code == ""
    lab._results.demo.set(order=2)
    assert "PolynomialRegression" in lab._results.code


def test_an_upload_stays_beside_the_notebook_and_replaces_nothing(lab, tmp_path):
    Path("uploads").mkdir()
    Path("uploads/mine.csv").write_text("older", encoding="utf-8")
    for content in (awkward(), awkward(), awkward(50)):
        upload(lab, content)
    upload(lab, awkward(), name="../../con.csv")
    kept = sorted(path.name for path in tmp_path.glob("uploads/*"))
    assert kept == ["_.._con.csv", "mine.csv", "mine_2.csv", "mine_3.csv"]
    assert Path("uploads/mine.csv").read_text(encoding="utf-8") == "older"
    assert "read_table('uploads/_.._con.csv')" in lab._results.code


def test_an_upload_that_cannot_be_kept_is_explained(lab):
    Path("uploads").touch()
    upload(lab, awkward())
    assert "It cannot be kept in" in words(lab._status)


def test_a_later_lab_returns_to_the_table_and_the_analysis(lab):
    assert (lab._picker.earlier, storage.BOOKMARK.exists()) == ("", False)
    upload(lab, awkward())
    lab._settings.controls["skip_rows"].value = "5-6"
    lab._results.choice.value = "Fit a polynomial"
    lab._results.demo.set(order=3, r=QUOTES)

    later = Lab()
    later._results.demo.set(split=2)
    assert later._picker.earlier == "mine.csv"
    pick(later, earlier=True)
    assert later._results.demo.caption == lab._results.demo.caption
    assert later._results.code == lab._results.code
    assert "skip_rows=[5, 6]" in later._results.code
    later.close()

    assert json.loads(storage.BOOKMARK.read_text(encoding="utf-8"))["version"] == 1
    for unusable in ("{", "[]", '{"version": 2, "name": "x"}'):
        storage.BOOKMARK.write_text(unusable, encoding="utf-8")
        assert storage.load() is None


def test_the_reading_is_shown_and_can_be_changed(lab):
    upload(lab, "Trial\nx;y\n1;2,5\n2;-999,0\n4;3,5\n5;1\n")
    controls = lab._settings.controls
    assert [control.value for control in controls.values()][2:] == [";", ",", "2", "", ""]
    controls["missing"].value = "-999, lost"
    controls["skip_rows"].value = "6"
    assert lab._results.table["y"].present.tolist() == [True, False, True]
    assert 'No cell holds "lost"' in words(lab._settings.note)

    controls["header_row"].value = "two"
    assert "“Header row” takes numbers of rows" in words(lab._settings.note)
    controls["decimal"].value = "."
    assert lab._results.table is None
    assert lab._settings.widget.layout.display is None  # so that the choice can be taken back
    lab._settings.afresh.click()
    assert lab._results.table["y"].values.tolist() == [2.5, -999, 3.5, 1]


WORKBOOKS = Path(__file__).parents[1] / "datasets" / "libreoffice"


def test_a_menu_is_never_blank_after_a_refusal(lab):
    upload(lab, "a;b\n1,5;2\n2,5;3\n")
    controls = lab._settings.controls
    assert controls["decimal"].label == "comma"
    controls["header_row"].value = "9"
    assert "was not read" in words(lab._status)
    assert controls["decimal"].label == "(automatic)"


def test_the_sheet_can_be_changed(lab):
    pick(lab, path=str(WORKBOOKS / "survey.xlsx"))
    lab._settings.controls["sheet"].value = "Answers"
    lab._remedies.children[0].click()
    assert lab._settings.controls["header_row"].value == "1, 2"
    assert "Age: Response" in lab._results.table.columns
    lab._settings.controls["sheet"].value = "About"
    assert lab._bookmark.options == {"sheet": "About"}


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("y,k\n1.5,a\n2.5,b\n-999.0,a\n4,b\n", {"missing": "-999"}),
        ("Trial\n\ny;k\n1.200,5;é\n2,5;b\n-;b\n", {}),
        ('y,k\n"$1,200.50",Yes\n$3,no\n$5,YES\nTotal,\n', {"skip_rows": [5]}),
        ('"y" "k"\n"1" 1.5 "a"\n"2" 2.5 "b"\n', {}),
        ("y     k\n1.5   a b\n12.5  c\n", {}),
        ("y, k\n1.5, None\n2.5, TRUE\n", {}),
        ("harvest.xlsx", {"skip_rows": [7, 9], "missing": "-999"}),
        ("harvest.csv", {"skip_rows": [7, 9], "text": "sown"}),
        ("survey.xlsx", {"sheet": "Answers", "header_row": [1, 2]}),
    ],
)
def test_pandas_alone_reads_the_same_table(content, options):
    if "\n" in content:
        Path("table").write_text(content, encoding="cp1252")
    else:
        shutil.copy(WORKBOOKS / content, "table")
    lab = Lab("table", **options)
    table, scope = lab._results.table, {"pd": pd}
    for name, column in table.columns.items():
        if name != "sown":  # pandas reads a workbook's dates as dates
            exec(table.plain_source([name]), scope)
            assert scope["table"][name].dropna().tolist() == column.values[column.present].tolist()
    lab.close()


def test_where_pandas_alone_would_misread_the_code_says_so(lab, capsys):
    lab._results.choice.value = "Fit a Gaussian"
    upload(lab, "k;y\na;−1,5\nb;2,5\nc;4\n")
    assert "mean: 1.6667" in printed(lab, capsys, plain=True)
    assert "No short call of pandas" in lab._results.code


RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("patient", 10001 + np.arange(100)),
        ("ticket", 10001 + np.cumsum(RNG.integers(1, 9, 100))),
        ("pot", RNG.permutation(100) + 500),
        ("Respondent ID", RNG.integers(10**9, size=100)),
        ("plantId", np.arange(100) // 4),
    ],
)
def test_an_id_is_flagged_and_never_chosen(lab, name, values):
    mass = RNG.normal(4000, 500, 100).round()
    upload(lab, pd.DataFrame({name: values, "mass": mass, "kind": np.repeat(["a", "b"], 50)}))
    assert f"{name} looks like an ID" in words(lab._status)
    for title in ANALYSES:
        lab._results.choice.value = title
        assert name not in lab._results.values.values()
    assert (
        f"Choose a column for “Input”. The lab did not choose {name}" in lab._results.demo.caption
    )
    lab._results.demo.set(x=name)
    assert f"Beware: {name} looks like an ID" in lab._results.demo.caption


def test_measurements_and_years_are_not_ids(lab):
    lab._results.choice.value = "Fit a polynomial"
    births = np.sort(RNG.choice(np.arange(3000, 6000), 40, replace=False))
    upload(lab, pd.DataFrame({"births": births, "year": 1980 + np.arange(40)}))
    assert "ID" not in words(lab._status)
    assert (lab._results.values["x"], lab._results.values["r"]) == ("year", "births")


@pytest.mark.parametrize("title", ["Fit a Gaussian", "Classify", "Fit a polynomial"])
def test_long_names_leave_the_plot_readable(lab, title):
    question = "Over the last twelve months, how satisfied were you with {} at the university? " * 2
    answers = [f"{how} with this statement about it" for how in ("I agree", "Unsure", "I disagree")]
    table = awkward().iloc[:, [0, 1, 3]].replace(dict(zip(LABELS, answers, strict=True)))
    table.columns = [question.format(topic, "things") for topic in ("food", "books", "all")]
    lab._results.choice.value = title
    upload(lab, table)
    figure = lab._results.demo.figure()
    figure.draw_without_rendering()
    plane = figure.axes[0]
    assert plane.get_position().width > 0.4
    assert plane.get_position().height > 0.5
    assert len({text.get_text() for text in plane.texts}) == 2
    for box in (text.get_window_extent() for text in plane.texts):
        assert figure.bbox.contains(*box.min)
        assert figure.bbox.contains(*box.max)
        assert not box.overlaps(figure.legends[0].get_window_extent())
        assert not box.overlaps(plane.bbox)


def test_questions_that_differ_in_the_middle_can_be_told_apart(lab):
    question = "Over the last twelve months, how many hours did you spend on {}? (Please estimate)"
    table = awkward().iloc[:, [0, 1, 3]]
    table.columns = [question.format(topic) for topic in ("work", "study", "sport")]
    upload(lab, table)
    demo = lab._results.demo
    menu = [label for label, _ in demo.controls["first"].options]
    assert menu == ["… on work? (Please estimate)", "… on study? (Please estimate)"]
    across, up = (text.get_text() for text in demo.figure().axes[0].texts)
    assert "work" in across
    assert "study" in up
    assert "mean of … on study?" in words(lab._results.fitted)
    assert f"Predicting “{question.format('sport')}”" in demo.caption


def test_a_file_of_plain_letters_is_given_no_encoding(lab):
    upload(lab, awkward())
    lab._results.plain.value = True
    assert "pd.read_csv" in lab._results.code
    assert "encoding" not in lab._results.code


def test_a_tick_lies_where_its_value_is_plotted(lab):
    plane = lab._results.demo.figure().axes[0]
    for ticks, values in zip(plane.artists, [range(35, 61, 5), range(14, 21, 2)], strict=True):
        assert ticks.numerals == {value: str(value) for value in values}
    assert all(line.get_transform() is plane.transData for line in plane.lines)


def test_other_columns_need_no_new_axes(lab):
    for title, change in [
        ("Fit a Gaussian", "column"),
        ("Classify", "first"),
        ("Fit a polynomial", "x"),
    ]:
        lab._results.choice.value = title
        demo = lab._results.demo
        sheet, frame = demo._canvas(), demo.frame
        demo.set(**{change: "body_mass"})
        assert demo._canvas() is sheet
        assert demo.frame != frame


def test_a_saved_notebook_keeps_what_is_on_the_page(lab):
    upload(lab, awkward())
    lab._results.demo.set(split=7, method="LMS")
    (stored,) = lab._picker.stored.values()
    assert lab._results.demo.caption in stored["text/plain"]
    assert "models.LMS()" in stored["text/markdown"]


@pytest.mark.parametrize(
    ("name", "values", "sign"),
    [
        ("speed", 10 + 2 * np.arange(20), ""),
        ("Jahr", 1990 + np.arange(20), ""),
        ("pot", 1 + np.arange(20), "its values, which nearly all differ and count up"),
        *(
            (name, np.arange(20) % 7 * 311, "its name")
            for name in ("Order No.", "Customer number", "InvoiceNo")
        ),
    ],
)
def test_what_makes_a_column_look_like_an_id(name, values, sign):
    table = Table("t", {name: values}, "")
    assert (f"looks like an ID, by {sign}." if sign else "column.</p>") in report.opened(table, "")
    assert table.measured() == ([] if sign else [name])


def test_a_date_is_a_time_and_never_a_label(lab, capsys):
    lab._results.choice.value = "Fit a polynomial"
    days = [0, 1, 3, 14, 20, 21, 30, 45]
    dates = (pd.Timestamp("2024-01-01") + pd.to_timedelta(days, "D")).strftime("%d.%m.%Y")
    upload(lab, pd.DataFrame({"when": dates, "mass": [3, 5, 4, 9, 8, 12, 11, 20]}))
    time = "when, in days since 2024-01-01"
    assert (lab._results.table.labelled(), lab._results.values["x"]) == (["mass"], time)
    assert lab._results.table[time].values.tolist() == days
    assert_code_repeats_the_screen(lab, capsys)


def test_the_learner_says_whether_the_day_or_the_month_comes_first():
    table = Table("t", {"when": np.array(["01/02/2024", "01/03/2024"], object)}, "")
    assert {name: table[name].values[1] for name in table.numeric()} == {
        "when (day first), in days since 2024-02-01": 29,
        "when (month first), in days since 2024-01-02": 1,
    }
    assert table.measured() == []


def test_a_missing_code_for_one_column(lab):
    upload(lab, "glucose,ill\n0,1\n90,0\n120,1\n")
    codes = lab._settings.controls["missing"]
    codes.value = "0"
    assert "For one column only, type “glucose: 0”" in words(lab._settings.note)
    codes.value = "glucose: 0"
    assert [c.present.sum() for c in lab._results.table.columns.values()] == [2, 3]
    assert storage.load().options == {"missing": [{"glucose": ["0"]}]}


def test_a_refused_upload_is_not_kept_until_a_button_settles_it(lab):
    upload(lab, "a;b\n8,694;x\n2,500;y\n")
    assert not list(Path("uploads").iterdir())
    thousands, _ = lab._remedies.children
    assert thousands.description.startswith('Read "8,694" as 8694, in thousands')
    thousands.click()
    lab._settings.controls["header_row"].value = "9"
    assert Path("uploads/mine.csv").exists()


def test_a_bookmark_of_the_first_release_opens():
    Path("old.csv").write_text("x,y\n1,2\n3,-999\n5,7\n", encoding="utf-8")
    storage.BOOKMARK.write_text(
        '{"version": 1, "name": "old.csv", "path": "old.csv", "options": {"missing": ["-999"]}, '
        '"analysis": "Fit a Gaussian", "values": '
        '{"reach": 2.0, "column": "y", "group": "all rows"}}',
        encoding="utf-8",
    )
    lab = Lab()
    pick(lab, earlier=True)
    assert "y has mean 4.5" in lab._results.demo.caption
    assert "within 2 sd" in lab._results.demo.caption
    lab.close()
