"""Build a web site as a user would, serve it under a sub-path, and look at its pages."""

import contextlib
import os
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

from axe_playwright_python.sync_playwright import Axe

from tests.browser.driver import guard

PHONE = {"width": 390, "height": 844}


class Quiet(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """As a stock nginx before 1.21, which knows neither of these endings."""
        unknown = path.endswith((".mjs", ".wasm"))
        return "application/octet-stream" if unknown else super().guess_type(path)

    def log_message(self, *_):
        pass


def mlintro(*arguments, cwd=None, **environment):
    """Run the command, which must succeed and warn of nothing."""
    command = [sys.executable, "-m", "mlintro", *arguments]
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr


@contextlib.contextmanager
def served(folder):
    """Gives a function from a page's name to its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield (
                lambda name: (
                    f"http://127.0.0.1:{server.server_port}/{quote(folder.name)}/{name}.html"
                )
            )
        finally:
            server.shutdown()


@contextlib.contextmanager
def reader(browser, **options):
    """A page on which no script may raise, no file be missing, and nothing come from outside.

    Playwright cannot route what a service worker fetches, so there is none unless it is asked for.
    """
    usual = {"viewport": {"width": 1280, "height": 720}, "service_workers": "block"}
    with browser.new_context(**usual | options) as context:
        outside, page = guard(context), context.new_page()
        faults = faults_of(page)
        yield page
    assert (outside, faults) == ([], [])


def faults_of(page):
    """The growing list of scripts that raised, and files that were missing."""
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    return faults


def caption_of(demo):
    return demo.locator(".mlintro-caption").first


# axe takes half a minute to find the contrast of a chapter's thousands of pieces of text. So it is
# given the first of each look: the same colour and type, over the same backgrounds.
ONE_OF_EACH_LOOK = """(scope) => {
    const looks = new Set(), behind = new Map([[null, ""]]);
    function backgrounds(el) {
        if (!behind.has(el)) {
            const { backgroundColor, backgroundImage, opacity, filter } = getComputedStyle(el);
            const own = [backgroundColor, backgroundImage, opacity, filter].join();
            const bare = own === "rgba(0, 0, 0, 0),none,1,none";
            behind.set(el, backgrounds(el.parentElement) + (bare ? "" : own));
        }
        return behind.get(el);
    }
    for (const el of document.querySelectorAll(`:is(${scope}) *`)) {
        const words = [...el.childNodes].some((one) => /\\w\\w/.test(one.nodeValue ?? ""));
        const { color, fontSize, fontWeight } = getComputedStyle(el);
        const look = [el.tagName, el.disabled, color, fontSize, fontWeight, backgrounds(el)].join();
        const shown = (words || el.matches("input, select, textarea")) && el.checkVisibility();
        if (el.toggleAttribute("data-look", shown && !looks.has(look))) looks.add(look);
    }
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-look]" }] });
    return axe.run({ include: scope }, { resultTypes: ["violations"], preload: false })
        .then(({ violations }) => violations);
}"""


def serious_faults(page):
    """In the article and the notebook buttons. The rest of a page is the theme's."""
    page.wait_for_function(  # The theme sets its tab stops a moment after a resize.
        """() => [...document.querySelectorAll("article :is(pre, .pst-scrollable-table-container)")]
            .every((one) => one.scrollWidth <= one.clientWidth || one.tabIndex === 0)"""
    )
    page.evaluate(Axe().axe_script)
    ours = [".bd-article", ".bd-search-container", ".header-article-items__end"]
    return [
        (violation["id"], [node["html"][:200] for node in violation["nodes"][:3]])
        for violation in page.evaluate(ONE_OF_EACH_LOOK, ours)
        if violation["impact"] in ("serious", "critical")
    ]


def sticking_out(page):
    """What passes the edge of a phone without a scroll bar of its own, and code that is cut off."""
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    return page.evaluate(
        """() => [...document.querySelectorAll("article *, .mlintro-launch")]
            .filter((one) => one.matches(".cell_input pre, .mlintro-help pre")
                ? one.scrollWidth > one.clientWidth + 1
                : one.getBoundingClientRect().right > innerWidth + 1 && !one.parentElement.closest(
                    "pre, table, .mlintro-formula, .pst-scrollable-table-container, .output"))
            .map((one) => one.outerHTML.slice(0, 200))"""
    )
