"""Each way to lose a kernel, and then the advice on the page, followed word for word."""

import shutil

from playwright.sync_api import expect

from mlintro_helpers.course import JUPYTER_CONFIG
from tests.browser.driver import JupyterLab, Server
from tests.browser.test_live import WITNESS, shows

CELLS = [
    WITNESS,
    'from mlintro_helpers import chapters\nchapters.load("ml_vs_map").quiz("one_tail")',
    "pass  # mine",
    'chapters.load("your_data").lab()',
]
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
RESTART_FROM_ELSEWHERE = f"""async () => {{
    const {{ baseUrl, token }} = {KERNEL}.serverSettings;
    const headers = {{Authorization: `token ${{token}}`}};
    await fetch(`${{baseUrl}}api/kernels/${{{KERNEL}.id}}/restart`, {{method: "POST", headers}});
}}"""


def choose(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def test_one_press_saves_and_brings_everything_back(lab, page):
    page.set_viewport_size({"width": 1280, "height": 3000})
    lab.open_new("lost.ipynb", CELLS)
    live = page.locator("[data-connection=live]")  # The lab has two: its picker and its demo.
    notices, count = page.locator(".mlintro-offline"), page.get_by_role("slider", name="Count")
    box = page.locator(".mlintro-card input")
    expect(live).to_have_count(4)

    def restart_from_elsewhere():
        page.evaluate(RESTART_FROM_ELSEWHERE)
        count.press("ArrowRight")

    def restart_the_server():
        lab.server.stop()
        expect(notices).to_contain_text(["start it again, and keep this page open"] * 4)
        lab.start(lab.server.port)

    losses = [
        lambda: choose(page, "Kernel", "Shut Down Kernel"),
        restart_from_elsewhere,
        restart_the_server,
    ]
    dialog = page.locator(".jp-Dialog", has_text="Server Connection Error")
    page.add_locator_handler(dialog, lambda: dialog.get_by_role("button", name="Close").click())
    for number, lose in enumerate(losses):
        unsaved = f"def unfinished_{number}(  # mine"  # The cells below its error must run too.
        lab.cell("# mine").get_by_role("textbox").fill(unsaved)
        lose()
        expect(notices).to_contain_text(["Wake up saves your work and runs every cell again."] * 4)
        box.evaluate("box => box.focus()")
        expect(box).not_to_be_focused()

        lab.wake(notices.nth(number).get_by_role("button", name="Wake up"))
        assert unsaved in (lab.folder / "lost.ipynb").read_text("utf-8")
        expect(live).to_have_count(4)
        expect(notices).to_have_count(0)
        count.press("ArrowRight")
        shows(lab.cell("# witness"), count=6)
    box.fill("1/3")
    box.press("Enter")
    lab.run("# mine", "print(open('mlintro-progress.jsonl').read())  # mine")
    expect(lab.cell("# mine")).to_contain_text("1/3")

    page.evaluate("delete document.body.dataset.canWake")  # As in a JupyterLab of one's own.
    page.evaluate(f"{KERNEL}.restart()")
    expect(notices).to_contain_text(["choose Kernel ▸ Restart Kernel and Run All Cells."] * 4)
    choose(page, "Kernel", "Restart Kernel and Run All Cells…")
    page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(live).to_have_count(4)


class AsOnBinder(JupyterLab):
    """A plain JupyterLab under a prefix, with our settings copied as `binder/postBuild` does."""

    def start(self, port=None):
        self.folder.mkdir()
        settings = shutil.copytree(JUPYTER_CONFIG, self.home / "etc/jupyter")
        arguments = [str(self.folder), "--allow-root", "--ServerApp.base_url=/user/visitor/"]
        arguments += ["--LabApp.expose_app_in_browser=True"]
        self.server = Server(
            arguments, self.home, module="jupyterlab", JUPYTER_CONFIG_PATH=str(settings)
        )
        self.address, self.link = self.server.address(), None

    def open(self, notebook):
        self.page.goto(self.address.replace("/lab?", f"/lab/tree/{notebook}?"))
        self.wait_until_idle()


def test_a_notebook_wakes_under_binders_settings(page, tmp_path):
    lab = AsOnBinder(page, tmp_path)
    try:
        lab.open_new("culled.ipynb", [WITNESS])
        choose(page, "Kernel", "Shut Down Kernel")
        lab.wake(page.locator(".mlintro-offline").get_by_role("button", name="Wake up"))
        page.get_by_role("slider", name="Count").press("ArrowRight")
        shows(lab.cell("# witness"), count=6)
        assert "widget-view" not in (lab.folder / "culled.ipynb").read_text("utf-8")
    finally:
        lab.stop()
