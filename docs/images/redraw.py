"""Redraws the pictures that the README and the manual show."""

import sys
import threading
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

import carom
from carom.web.server import Server

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
sys.path.append(str(ROOT / "tests"))
import browser  # noqa: E402


def main():
    level = carom.load(ROOT / "examples/level.txt")
    (wide,) = carom.generate("slide", size=(6, 14), moves=13, unique=True, seed=113)
    carom.draw(wide.replace(id=None), HERE / "route.gif")
    carom.draw(level, HERE / "search.gif", search=True)
    carom.draw(level, HERE / "traps.svg", traps=True, solution=True)

    pack = carom.load_all(ROOT / "examples/pack.jsonl")
    with Image.open(BytesIO(carom.draw(pack, format="png", solution=True))) as sheet:
        sheet.reduce(2).quantize(64, Image.Quantize.FASTOCTREE).save(HERE / "sheet.png")

    (game,) = carom.generate("game", moves=10, seed=4)
    with Server(0, game.replace(id="Ricochet Robots")) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = browser.launch(playwright).new_page(viewport={"width": 1080, "height": 820})
        page.goto(server.url)
        expect(page.locator("#optimum")).to_have_text("10")
        page.get_by_label("Route").first.check()
        expect(page.locator("#solution li")).to_have_count(10)
        expect(page.locator("#traps")).not_to_have_text("…")
        page.screenshot(path=HERE / "app.png")
        server.shutdown()


if __name__ == "__main__":
    main()
