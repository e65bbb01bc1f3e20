"""The course in real JupyterLab, used as a learner uses it."""

import json
import re

from playwright.sync_api import expect

from mlintro_helpers.chapters import contents
from tests.browser.driver import drag_slider

CHAPTER = "04_ml_vs_map.ipynb"
COIN = 'lesson.demo("coin")'
SOLVED = """def next_head(thetas, beliefs):
    return thetas @ beliefs
lesson.check("next_head", next_head)"""


def open_coin(lab):
    lab.open(CHAPTER)
    lab.run("chapters.load")
    demo = lab.run(COIN)
    expect(demo.locator(".mlintro-stage img")).to_be_visible()
    return demo, demo.locator(".mlintro-caption")


def test_a_learner_works_saves_restarts_and_comes_back(lab, page):
    lab.open(CHAPTER)
    lab.run_all()

    card = lab.cell('predict("streak")')
    expect(card.get_by_role("button", name="Show the answer")).to_be_hidden()
    card.get_by_role("button", name="Five", exact=False).click()
    expect(card.locator(".mlintro-why")).to_have_count(0)
    card.get_by_role("button", name="Show the answer").click()
    expect(card.locator("[data-verdict=right]")).to_contain_text("Eight")

    demo = lab.cell(COIN)
    caption = demo.locator(".mlintro-caption")
    demo.get_by_role("button", name="7 in a row").click()
    expect(caption).to_contain_text("to 0.473. ML picks the trick coin; MAP picks the ordinary")
    place = demo.locator(".mlintro-stage").bounding_box()
    mouse = drag_slider(demo, "Prior for trick coin", 0.3)
    expect(caption).to_contain_text("MAP picks the trick coin")  # The button is still down.
    mouse.up()
    assert demo.locator(".mlintro-stage").bounding_box() == place

    expect(lab.run('check("next_head"', SOLVED)).to_contain_text("✓ Right.")
    question = lab.cell("lesson.quiz()").get_by_role("group", name="Question 1")
    for typed, reply in [("0,25", "That is the likelihood"), ("1/3", "✓ Yes.")]:
        question.get_by_role("textbox").fill(typed)
        question.get_by_role("textbox").press("Enter")
        expect(question).to_contain_text(reply)

    lab.command("docmanager:save")
    saved = (lab.folder / CHAPTER).read_text(encoding="utf-8")
    assert "thetas @ beliefs" in saved
    assert "widget-view" not in saved
    assert "widgets" not in json.loads(saved)["metadata"]
    lab.cell(COIN).get_by_role("button", name="9 of 10").click()
    expect(caption).to_contain_text("0.503")

    lab.restart()
    lab.open(CHAPTER)
    demo = lab.cell(COIN)
    expect(demo.locator("img[src^='data:image/png']")).to_be_visible()
    expect(demo).to_contain_text("MAP picks the trick coin")  # As it stood at the save.
    expect(lab.cell("lesson.quiz()")).to_contain_text("A bag holds equal numbers")
    assert "model not found" not in page.content()

    lab.open("00_start.ipynb")
    assert "press **Wake up** in the toolbar" in contents.find("start").source.read_text("utf-8")
    lab.wake()
    row = lab.cell("chapters.progress()").get_by_role("row", name="against MAP")
    one, none = re.compile(r"^1 of \d+$"), re.compile(r"^(0 of \d+)?$")
    expect(row.get_by_role("cell")).to_have_text([re.compile("4"), one, one, one, none, none, "1"])
    expect(lab.cell("chapters.review()")).to_contain_text("A bag holds equal numbers")


def test_a_demo_takes_keys_typed_values_drags_and_saves_its_picture(lab, page):
    demo, caption = open_coin(lab)
    demo.get_by_role("slider", name="Flips N").press("ArrowRight")
    expect(caption).to_contain_text("2 of 3 flips")
    expect(demo.locator(".mlintro-stage img")).to_have_attribute("alt", re.compile("2 of 3 flips"))

    box = demo.get_by_role("textbox", name="Prior for trick coin")
    for typed, prior in [("0.12", 0.12), ("9999", 1), ("many", 1), ("-4", 0)]:
        box.fill(typed)
        box.press("Enter")
        expect(caption).to_contain_text(f"from {prior:.2f} to")

    stage = demo.locator(".mlintro-stage").bounding_box()
    page.mouse.move(stage["x"] + 0.7 * stage["width"], stage["y"] + 0.4 * stage["height"])
    page.mouse.down()
    page.mouse.move(stage["x"] + stage["width"] + 20, stage["y"], steps=10)
    page.mouse.up()
    expect(caption).to_contain_text("200 of 200 flips")

    for kind, mark in [("PNG", b"\x89PNG"), ("SVG", b"<?xml"), ("PDF", b"%PDF")]:
        with page.expect_download() as download:
            demo.get_by_role("combobox", name="Save the picture").select_option(label=kind)
        assert download.value.path().read_bytes().startswith(mark)


def test_cells_run_twice_and_during_a_drag_on_a_small_dark_screen(lab, page):
    page.set_viewport_size({"width": 1024, "height": 768})
    demo, caption = open_coin(lab)
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(caption).to_have_css("color", re.compile(r"rgba?\(255, 255, 255"))
    assert demo.locator(".mlintro-demo").evaluate("el => el.scrollWidth <= el.clientWidth")

    mouse = drag_slider(lab.cell(COIN), "Prior for trick coin", 0.5)
    page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells') }")
    for x in range(500, 600, 5):
        mouse.move(x, 300)
    mouse.up()
    lab.wait_until_idle()
    lab.run(COIN)
    demo.get_by_role("button", name="Skip the prediction").click()
    expect(caption).to_contain_text("from 0.05 to 0.106")
    demo.get_by_role("button", name="Flip: heads").click()
    expect(caption).to_contain_text("3 of 3 flips")
    expect(page.locator(".mlintro-problem:visible, [data-mime-type$=stderr]")).to_have_count(0)


def test_a_demo_works_on_a_page_too_busy_for_anywidgets_deadline(lab, page):
    page.add_init_script(
        """// A widget's module takes four seconds to load.
        const wait = "await new Promise((done) => setTimeout(done, 4000));";
        Blob = class extends Blob {
            constructor(parts, options) {
                super(options?.type === "text/javascript" ? [wait, ...parts] : parts, options);
            }
        };
        // The state that was missed comes only after the view is on the page.
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (data) {
            const text = typeof data === "string" ? data : new TextDecoder().decode(data);
            if (text.includes('"request_state"')) setTimeout(() => send.call(this, data), 3000);
            else send.call(this, data);
        };"""
    )
    demo, caption = open_coin(lab)
    demo.get_by_role("button", name="9 of 10").click()
    expect(caption).to_contain_text("0.503")


def test_every_notebook_opens_with_its_mathematics_typeset(lab, page):
    page.set_viewport_size({"width": 1280, "height": 30000})  # Every cell is on screen.
    lab.open(CHAPTER)
    for entry in contents.entries():
        page.evaluate("jupyterapp.shell.currentWidget.dispose()")  # Closing would ask to save.
        expect(page.locator(".jp-MarkdownOutput")).to_have_count(0)
        no_kernel = {"shouldStart": False, "canStart": False}
        lab.command("docmanager:open", path=entry.notebook.name, kernelPreference=no_kernel)
        expect(page.locator(".jp-MarkdownOutput").last).to_contain_text(re.compile(r"\w"))
        expect(
            page.locator(".jp-MarkdownOutput", has_text=re.compile(r"\$\S*[\\^_]"))
        ).to_have_count(0)
        expect(page.locator("mjx-container").first).to_be_visible()
        expect(page.locator("mjx-merror")).to_have_count(0)
