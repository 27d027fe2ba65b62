"""The static site in Chromium, beside native Carom and a bare Pyodide. `make site` comes first."""

import sys
import threading
import time
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from deals import lines_of, time_carom
from report import agree, duration, in_turns, row, table

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "dist/site"
BARE = """() => new Promise((resolve) => {
    const code = `import { loadPyodide } from "${location.origin}/pyodide/pyodide.mjs";
        await loadPyodide(); postMessage(0);`;
    const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    new Worker(address, { type: "module" }).onmessage = () => resolve();
})"""
SOLVE = """async (line) => {
    const [{ ask }, puzzle] = [await import("./api.js"), JSON.parse(line)];
    const began = performance.now();
    const { cost } = await ask("solve", { puzzle });
    return [cost - puzzle.optimal, (performance.now() - began) / 1000];
}"""


def run(options):
    if not SITE.exists():
        print("\nThe site is not built, so it is not measured. Run make site.")
        return
    sys.path.append(str(ROOT / "tests"))
    import browser
    from pages import Files
    from playwright.sync_api import sync_playwright

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=SITE))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright:

        def cold(name, wait):
            with browser.launch(playwright) as chromium:
                page, began = chromium.new_page(), time.perf_counter()
                page.goto(url + name)
                wait(page)
                return time.perf_counter() - began

        bare = partial(cold, "sizes.js", lambda page: page.evaluate(BARE))
        whole = partial(cold, "", lambda page: page.wait_for_selector("#board svg"))
        starts = in_turns(5, [bare, whole])
        (page := browser.launch(playwright).new_page()).goto(url)
        page.locator("#traps", has_not_text="…").wait_for()
        pairs = [(time_carom(line), *page.evaluate(SOLVE, line)) for line in lines_of("hard4")]
    native, errors, site = zip(*pairs, strict=True)
    agree("the site's optima", set(errors), {0})

    table("The static site", "Figure", "Without", "On the site", "Ratio")
    for name, (one, other) in (
        ("`hard4`, beside native", (sum(native), sum(site))),
        ("A cold start, beside Pyodide's own", starts),
    ):
        cells = duration(one), duration(other), f"{other / one:.2f}×"
        row(name, *cells)
    sizes = {file.name: file.stat().st_size / 1e6 for file in SITE.iterdir() if file.is_file()}
    judge, detector = sizes.pop("judge.tar.bz2"), sizes.pop("chardet.tar.bz2")
    for name, size in (
        ("Carom's files, to start", sum(sizes.values())),
        ("The judge, later", judge),
        ("The detector of encodings, later", detector),
    ):
        row(name, "", f"{size:.2f} MB", "")
