import functools
import importlib.util
import shutil

import pytest
from page.browsers import ChromiumTab, FirefoxTab, running_firefox

import jounce as jn


@pytest.fixture(scope="session")
def firefox(need, tmp_path_factory):
    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox")
    need(importlib.util.find_spec("marionette_driver"), "marionette-driver")
    with running_firefox(program, tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


@pytest.fixture
def new_tab(chromium):
    """new_tab(**options) opens one in Chromium. A test fails if it leaves a complaint in the console."""
    tabs = []

    def opened(**options):
        tabs.append(ChromiumTab(chromium.new_page(**options)))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.page.close()
    assert [complaint for tab in tabs for complaint in tab.complaints] == []


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    if request.param == "chromium":
        yield request.getfixturevalue("new_tab")()
    else:
        driver = request.getfixturevalue("firefox")
        yield FirefoxTab(driver)
        driver.navigate("about:blank")


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """exported(build, name, **options) is the file of that scene. Each is written once."""

    @functools.cache
    def export(build, name="scene.html", **options):
        file = tmp_path_factory.mktemp("page") / name
        jn.export(build(), file, **options)
        return file

    return export


@pytest.fixture
def site(tmp_path):
    """site(markup, *scripts) is a page of one's own, with those scripts beside it."""

    def write(markup, *scripts):
        tags = "".join(f'<script src="{script.name}" defer></script>' for script in scripts)
        for script in scripts:
            shutil.copy(script, tmp_path)
        page = tmp_path / "index.html"
        page.write_text(
            f'<!doctype html><link rel="icon" href="data:,">{tags}<body marginwidth=0 marginheight=0>{markup}'
        )
        return page

    return write
