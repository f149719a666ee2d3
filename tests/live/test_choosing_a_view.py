import sys
from types import SimpleNamespace
from unittest import mock

import pytest

import jounce as jn

KERNEL = ["python", "-m", "ipykernel_launcher", "-f", "kernel.json"]


@pytest.fixture
def view(monkeypatch):
    """view(**options) is the name of the view that `show` opens."""
    opened = []
    monkeypatch.setattr("jounce._live.window.window.play_in_window", lambda *_: opened.append("window"))
    monkeypatch.setattr("jounce._live.web.notebook.SceneWidget.present", lambda _: opened.append("widget"))

    def show(**options):
        jn.show(jn.Scene(), **options)
        return opened.pop()

    return show


def start_kernel(monkeypatch, *parents, module="ipykernel.ipkernel"):
    def process(line):
        return SimpleNamespace(cmdline=lambda: line, parents=lambda: map(process, parents))

    kernel = type("Kernel", (), {"__module__": module})()
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=kernel))
    monkeypatch.setitem(
        sys.modules, "psutil", SimpleNamespace(Process=lambda: process(KERNEL), Error=OSError)
    )


@pytest.mark.parametrize(
    ("parents", "expected"),
    [
        ([["python", "bin/jupyter-qtconsole"]], "window"),
        ([["python", "-m", "qtconsole", "--style", "monokai"]], "window"),
        ([["python", "bin/jupyter-console"]], "window"),
        ([["python", "Scripts/jupyter-qtconsole-script.py"]], "window"),
        ([["Scripts/python.exe", *KERNEL[1:]], ["python.exe", "Scripts/jupyter-qtconsole.exe"]], "window"),
        ([["python", "bin/jupyter-lab"]], "widget"),
        ([["python", "bin/jupyter-lab", "qtconsole.ipynb"]], "widget"),
        ([["envs/qtconsole/bin/python", "bin/jupyter-notebook"]], "widget"),
        ([["python", "bin/jupyter-lab"], ["python", "bin/jupyter-qtconsole"]], "widget"),
        ([], "widget"),
    ],
)
def test_the_program_that_started_a_kernel_decides(view, monkeypatch, parents, expected):
    start_kernel(monkeypatch, *parents)
    assert view() == expected


@pytest.mark.parametrize("module", ["spyder_kernels.console.kernel", "ipykernel.inprocess.ipkernel"])
def test_the_kernel_of_a_console_gets_a_window(view, monkeypatch, module):
    start_kernel(monkeypatch, module=module)
    assert view() == "window"


def test_a_window_can_be_forced(view, monkeypatch):
    start_kernel(monkeypatch)
    assert (view(), view(window=True)) == ("widget", "window")
    with pytest.raises(ValueError, match="not both"):
        view(window=True, browser=True)
    with pytest.raises(TypeError, match="window must be True or False"):
        view(window="yes")


def test_marimo_gets_the_widget_but_a_script_that_imports_it_does_not(monkeypatch):
    shown = []
    marimo = SimpleNamespace(running_in_notebook=lambda: not shown, output=shown)
    monkeypatch.setitem(sys.modules, "marimo", marimo)
    monkeypatch.setattr("jounce._live.window.window.play_in_window", lambda *_: shown.append("window"))
    jn.show(jn.Scene())
    jn.show(jn.Scene())
    assert [type(shown[0]).__name__, shown[1]] == ["SceneWidget", "window"]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("init = print", "plain pygame has overwritten"),
        ("", "are missing"),
        ("from . import base", "imported"),
    ],
)
def test_what_pip_leaves_of_pygame_ce_is_named_with_the_remedy(tmp_path, monkeypatch, source, fault):
    (tmp_path / "pygame").mkdir()
    (tmp_path / "pygame/__init__.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    show, scene = jn.show, jn.Scene()  # Imported first, since the patch forgets what is imported under it.
    with mock.patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.partition(".")[0] == "pygame"]:
            del sys.modules[name]
        with pytest.raises(jn.JounceError, match=f"{fault}.*uninstall pygame.*--force-reinstall pygame-ce"):
            show(scene)
