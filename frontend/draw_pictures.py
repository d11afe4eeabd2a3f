"""Draws the icons and the link preview from the game's own art. Needs Chromium on PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import Page, Route, sync_playwright

SOURCES = Path(__file__).with_name("src")

# No server is behind this address: `answer` gives every file.
ADDRESS = "http://localhost/"

CANVAS = f"""<!doctype html>
<link rel="stylesheet" href="styles/theme.css">
<link rel="stylesheet" href="styles/board.css">
<link rel="stylesheet" href="styles/home.css">
<style>
  body {{ display: grid; place-items: center; height: 100vh; }}
  body:has(img) {{ background: #fff1d0; }}
  /* A launcher may cut away all but the middle four fifths. */
  img {{ width: 64vw; }}
  .still-life {{ width: auto; height: 94vh; }}
</style>
{(SOURCES / "pictures/art.svg").read_text(encoding="utf-8")}"""

SHOW_ICON = """async () => {
  const icon = Object.assign(new Image(), { src: "pictures/icon.svg" });
  await icon.decode();
  document.body.append(icon);
}"""

SHOW_STILL_LIFE = """async () => {
  document.body.append((await import("./game/board/sketches.js")).stillLife());
}"""


def answer(route: Route) -> None:
    if (file := SOURCES / route.request.url.removeprefix(ADDRESS)).is_file():
        route.fulfill(path=file)
    else:
        route.fulfill(body=CANVAS, content_type="text/html")


def draw(page: Page, name: str, width: int, height: int, script: str) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.goto(ADDRESS)
    page.evaluate(script)
    page.screenshot(path=SOURCES / "pictures" / name)


with sync_playwright() as playwright:
    canvas = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    canvas.route("**/*", answer)
    for size in (180, 192, 512):
        draw(canvas, f"icon-{size}.png", size, size, SHOW_ICON)
    draw(canvas, "preview.png", 1200, 630, SHOW_STILL_LIFE)
