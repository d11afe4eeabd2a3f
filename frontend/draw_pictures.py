"""Draws the icons and the link preview from the game's own art. Needs Chromium on PATH."""

import shutil

from playwright.sync_api import Page, Route, sync_playwright

from citrusy.server.pages import WEB_ROOT, static_files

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
{static_files()["art.svg"].content.decode()}"""

SHOW_ICON = """async () => {
  const icon = Object.assign(new Image(), { src: "icon.svg" });
  await icon.decode();
  document.body.append(icon);
}"""

SHOW_STILL_LIFE = """async () => {
  document.body.append((await import("./js/board/sketches.js")).stillLife());
}"""


def answer(route: Route) -> None:
    if asset := static_files().get(route.request.url.removeprefix(ADDRESS)):
        route.fulfill(body=asset.content, content_type=asset.media_type)
    else:
        route.fulfill(body=CANVAS, content_type="text/html")


def draw(page: Page, name: str, width: int, height: int, script: str) -> None:
    page.set_viewport_size({"width": width, "height": height})
    page.goto(ADDRESS)
    page.evaluate(script)
    page.screenshot(path=WEB_ROOT / "pictures" / name)


with sync_playwright() as playwright:
    canvas = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    canvas.route("**/*", answer)
    for size in (180, 192, 512):
        draw(canvas, f"icon-{size}.png", size, size, SHOW_ICON)
    draw(canvas, "preview.png", 1200, 630, SHOW_STILL_LIFE)
