"""Start the course's servers, and use their pages as a person would."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect

from tests.browser.link import Link

PATIENCE = 120  # Seconds. Nothing here is a test of speed.
expect.set_options(timeout=PATIENCE * 1000)


def find_browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright, program):
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
    return playwright.chromium.launch(executable_path=program, args=quiet)


def guard(context):
    """Block every request that leaves this machine. Returns the growing list of them."""
    outside = []

    def block(route):
        outside.append(route.request.url)
        route.abort()

    context.set_default_timeout(PATIENCE * 1000)
    context.route(re.compile(r"^https?://(?!(127\.0\.0\.1|localhost)[:/])"), block)
    return outside


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """One `mlintro` command that serves on a port, with Jupyter's own files under `home`."""

    def __init__(self, arguments, home, port=None, module="mlintro", **environment):
        self.port, self.log = port or free_port(), home / "server.log"
        command = [sys.executable, "-m", module, *arguments]
        private = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "RUNTIME")}
        inherited = {key: value for key, value in os.environ.items() if key != "MLINTRO_PROGRESS"}
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, "--no-browser", f"--port={self.port}"],
                env={**inherited, **private, **environment},
                stdout=log,
                stderr=log,
            )

    def address(self):
        """The address that the server prints for its user, once it listens."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and self.process.poll() is None:
            printed = re.search(rf"http://\S+:{self.port}/\S*", self.log.read_text("utf-8"))
            with socket.socket() as probe:
                if printed and probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return printed[0]
            time.sleep(0.2)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.log.read_text('utf-8')}")

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)


class JupyterLab:
    """The course in JupyterLab. The learner's folder has spaces and accents in its name."""

    def __init__(self, page, home):
        self.page, self.home, self.folder = page, home, home / "mes leçons d'été"
        self.start()

    def start(self, port=None):
        arguments = ["--dir", str(self.folder), "--LabApp.expose_app_in_browser=True"]
        self.server = Server(arguments, self.home, port)
        self.address, self.link = self.server.address(), None

    def go_through_a_link(self):
        """Open notebooks through a `Link` from here on. It is fast until it is shaped."""
        self.link = Link(self.server.port)
        self.address = re.sub(r"//[^/]+", f"//127.0.0.1:{self.link.port}", self.address, count=1)
        return self.link

    def stop(self):
        self.page.goto("about:blank")
        self.server.stop()
        if self.link:
            self.link.close()

    def restart(self):
        self.stop()
        self.start()

    def open(self, notebook):
        """Open a notebook of the learner's folder, alone, and wait for its kernel."""
        url = urlsplit(self.address)
        self.page.goto(f"http://{url.netloc}/lab/tree/{notebook}?reset&{url.query}")
        self.wait_until_idle()

    def open_new(self, name, sources):
        """Write a notebook of these code cells, open it and run it."""
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source.strip()) for source in sources],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        self.run_all()

    def wait_until_idle(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.sessionContext?.session?.kernel?.status === "idle"
                    && panel.content.widgets.every((c) => c.model.executionState !== "running");
            }"""
        )

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def wake(self, button=None):
        """Press a Wake up button, by default the toolbar's, and wait until all is back."""
        toolbar = self.page.locator(".jp-NotebookPanel-toolbar:visible")
        (button or toolbar.get_by_text("Wake up")).click()
        expect(toolbar).to_contain_text("Waking…")
        expect(toolbar).to_contain_text("Wake up")

    def cell(self, text):
        """Select the first cell whose source holds `text`, scroll to it, and return it."""
        self.page.evaluate(
            """async (text) => {
                const book = jupyterapp.shell.currentWidget.content;
                const index = book.widgets.findIndex(
                    (cell) => cell.model.sharedModel.getSource().includes(text));
                if (index < 0) throw new Error(`No cell holds ${text}`);
                book.deselectAll();
                book.activeCellIndex = index;
                book.activeCell.node.dataset.found = text;
                await book.scrollToItem(index, "start");
            }""",
            text,
        )
        quoted = text.replace('"', '\\"')
        return self.page.locator(f'.jp-Cell[data-found="{quoted}"]')

    def run(self, text, source=None):
        """Run the cell that holds `text`, after replacing its source if one is given."""
        cell = self.cell(text)
        if source is not None:
            active = "jupyterapp.shell.currentWidget.content.activeCell"
            self.page.evaluate(f"(source) => {active}.model.sharedModel.setSource(source)", source)
        self.command("notebook:run-cell")
        self.wait_until_idle()
        return cell


def drag_slider(scope, label, fraction, steps=10):
    """Drag the slider called `label` to a fraction of its length, and keep the button down."""
    handle = scope.get_by_role("slider", name=label)
    handle.hover()
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    mouse = handle.page.mouse
    mouse.down()
    mouse.move(track["x"] + fraction * track["width"], track["y"], steps=steps)
    return mouse
