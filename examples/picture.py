"""Draws docs/story.png from the bundled model's HTML for the opening of story.txt. It needs Chromium and Pillow."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

import corefkit as ck

ROOT = Path(__file__).resolve().parents[1]
_PARAGRAPHS = 2
_STYLE = "<style>:root { color-scheme: light } body { margin: 1rem } h2, ol { display: none }</style>"


def main() -> None:
    browser = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("needs Chromium on the PATH")
    paragraphs = (ROOT / "examples" / "story.txt").read_text(encoding="utf-8").split("\n\n")
    result = ck.load().resolve("\n\n".join(paragraphs[:_PARAGRAPHS]))
    with tempfile.TemporaryDirectory() as scratch:
        page, shot = Path(scratch, "story.html"), Path(scratch, "story.png")
        page.write_text(result.to_html() + _STYLE, encoding="utf-8")
        flags = ["--headless", "--disable-background-networking", "--window-size=820,600", f"--screenshot={shot}"]
        flags += [f"--user-data-dir={scratch}/profile", *["--no-sandbox"] * (os.geteuid() == 0)]
        subprocess.run([browser, *flags, page.as_uri()], check=True, capture_output=True)
        image = Image.open(shot).convert("RGB")
    cropped = image.crop(ImageOps.invert(image).getbbox())
    ImageOps.expand(cropped, 14, "white").save(ROOT / "docs" / "story.png", optimize=True)


if __name__ == "__main__":
    main()
