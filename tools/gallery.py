"""Redraw docs/gallery: run the manual's snippets, and keep the pictures that its pages show.

python tools/gallery.py                     all of it
python tools/gallery.py docs/tutorial.md    the pictures of some pages
"""

import contextlib
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import jounce as jn

ROOT = Path(__file__).resolve().parents[1]
GALLERY = ROOT / "docs" / "gallery"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Pictures that no snippet makes.
COMMANDS = {
    "hello.svg": "drop Hello --size 640x360",
    "title.svg": r"title 'Summer sale\n50% off' --theme sunset --leave fall --size 720x405",
    "footer.svg": "tags Design Branding Motion 3D Web Illustration Strategy Type UX Packaging Film Sound "
    "--theme forest --size 400x400",
    "fill.webp": "fill ♥ --with 🍓🍊🍋🥝🫐🍇 --picture docs/files/rainbow.svg --size 400x400 --fps 12",
}


def pictures(page: Path) -> set[str]:
    """The names of the gallery's files that a page shows."""
    return set(re.findall(r"""[("](?:docs/)?gallery/([^)"]+)""", page.read_text(encoding="utf-8")))


def run_snippets(page: Path, folder: Path) -> None:
    """Run a page's Python blocks in one namespace, in `folder`, beside a copy of docs/files."""
    text = page.read_text(encoding="utf-8")
    shutil.copytree(ROOT / "docs" / "files", folder, dirs_exist_ok=True)
    namespace = {"__name__": "snippet"}
    with contextlib.chdir(folder), mock.patch.object(jn, "show", lambda scene, **_: scene.advance(0.2)):
        for block in re.finditer(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            padding = "\n" * text.count("\n", 0, block.start(1))  # A traceback then gives the page's line.
            exec(compile(padding + block[1], page, "exec"), namespace)


def redraw(pages: list[Path]) -> None:
    GALLERY.mkdir(exist_ok=True)
    for page in pages:
        with tempfile.TemporaryDirectory() as folder:
            if names := pictures(page) - COMMANDS.keys():
                run_snippets(page, Path(folder))
            for name in names:
                if Path(folder, name).exists():  # Otherwise it is another page's.
                    shutil.copyfile(Path(folder, name), GALLERY / name)
    for name, arguments in COMMANDS.items():
        if any(name in pictures(page) for page in pages):
            command = [sys.executable, "-m", "jounce", *shlex.split(arguments), "-o", GALLERY / name]
            subprocess.run(command, check=True, cwd=ROOT)

    shown = set().union(*map(pictures, PAGES))
    for file in sorted(GALLERY.iterdir()):
        if file.name in shown:
            print(f"{file.stat().st_size / 1000:6.0f} kB  {file.name}")
        else:
            file.unlink()
    print(f"{sum(file.stat().st_size for file in GALLERY.iterdir()) / 1000:6.0f} kB  in all")


if __name__ == "__main__":
    redraw([Path(name).resolve() for name in sys.argv[1:]] or PAGES)
