import doctest
import importlib
import re
import runpy
from pathlib import Path

import pytest

import jounce as jn

ROOT = Path(__file__).parents[2]
gallery = runpy.run_path(ROOT / "tools" / "gallery.py")
each_page = pytest.mark.parametrize("page", gallery["PAGES"], ids=lambda page: page.name)

PACKAGE = Path(jn.__file__).parent
WITH_EXAMPLES = [
    ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(PACKAGE.rglob("*.py"))
    if b">>> " in file.read_bytes()
]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_the_snippets_run_and_make_the_pictures_of_their_page(page, tmp_path, few_frames):
    gallery["run_snippets"](page, tmp_path)
    if page.name not in ("README.md", "index.md"):  # These borrow from the other pages.
        made = {file.name for file in tmp_path.iterdir()}
        assert gallery["pictures"](page) <= made | gallery["COMMANDS"].keys()


@each_page
def test_links_lead_to_files_and_headings_that_exist(page):
    for link in re.findall(r'(?:\]\(|src=")([^)"\s]+)', re.sub(r"`[^`\n]*`", "", prose(page))):
        if "://" not in link:
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_the_gallery_is_small_and_holds_only_what_is_shown():
    files = list(gallery["GALLERY"].iterdir())
    assert {file.name for file in files} == set().union(*map(gallery["pictures"], gallery["PAGES"]))
    assert sum(file.stat().st_size for file in files) < 5_000_000


def test_the_site_lists_every_page():
    listed = re.findall(r"[\w-]+\.md", (ROOT / "mkdocs.yml").read_text(encoding="utf-8"))
    assert sorted(listed) == sorted(page.name for page in (ROOT / "docs").glob("*.md"))


def test_the_reference_has_every_public_name():
    text = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^::: jounce\.(\w+)$", text, re.MULTILINE)) == jn.__all__


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_docstrings_are_true(name):
    result = doctest.testmod(importlib.import_module(name), extraglobs={"jn": jn})
    assert result.attempted
    assert not result.failed
