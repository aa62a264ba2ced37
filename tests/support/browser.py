"""A real Chromium that notes every console error and every request to another host."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.needs import node_package, program


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def watched_page(browser, width=1440, **options):
    """A page with `.problems`. Requests to anything but loopback are stopped, and are problems."""
    with browser.new_context(viewport={"width": width, "height": 900}, **options) as context:
        page = context.new_page()
        page.problems = []
        page.set_default_timeout(120_000)  # Plotly is slow to start on a busy machine.

        def stop(route):
            page.problems.append(f"outside request: {route.request.url}")
            route.abort()

        context.route(lambda url: not url.startswith(("http://127.0.0.1", "file:")), stop)
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        page.on(
            "console",
            lambda m: (
                page.problems.append(f"{m.text} {m.location['url']}") if m.type == "error" else None
            ),
        )
        page.on(
            "dialog", lambda dialog: (page.problems.append("a dialog opened"), dialog.dismiss())
        )
        yield page


def unfold(page):
    """Opens every fold, and waits until its tables have been fitted."""
    page.evaluate("""() => {
        document.querySelectorAll("details").forEach(fold => fold.open = true);
        return new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
    }""")


def serious_violations(page):
    """What axe finds, each with the first element at fault."""
    page.add_script_tag(path=node_package("axe-core") / "axe.min.js")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], each["nodes"][0]["html"]) for each in serious]


def too_wide(page):
    """The page if it scrolls sideways, and each table cell that reaches past the screen."""
    return page.evaluate("""() => {
        const cells = [...document.querySelectorAll("td")].filter(cell => cell.checkVisibility());
        const past = cells.filter(cell => cell.getBoundingClientRect().right > innerWidth);
        const scrolls = document.documentElement.scrollWidth > innerWidth;
        return [...(scrolls ? ["the page"] : []), ...past.map(cell => cell.textContent)];
    }""")


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """The address at which a folder is served on loopback."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
