import asyncio
import base64
import importlib.util
import io
import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from live.drivers import PATIENCE, centre_of
from PIL import Image

import jounce as jn
from jounce._live.web.audience import MOST_FRAMES

NOTEBOOK = "jounce._live.web.notebook"


class Cell:
    """Stands for a kernel and the cell's output."""

    def __init__(self, monkeypatch):
        self.outputs, self.sent = [], []
        monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=self))
        monkeypatch.setattr(f"{NOTEBOOK}.display", self.display)
        monkeypatch.setattr(f"{NOTEBOOK}.SceneWidget.send", lambda _, *message: self.sent.append(message))

    def display(self, output, **_):
        self.outputs.append(output)
        return SimpleNamespace(update=self.display)

    def say(self, *message, output=0):
        self.outputs[output]._handle_custom_msg({"view": "v", "message": json.dumps(message)}, [])

    async def watch_until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                self.say("seen", len(self.sent), 400)
                await asyncio.sleep(0.02)

    def saved_place(self):
        png = base64.b64decode(self.outputs[-1]["image/png"])
        return centre_of(np.asarray(Image.open(io.BytesIO(png))), (255, 0, 0))


@pytest.fixture
def cell(monkeypatch, need):
    need(importlib.util.find_spec("anywidget"), "anywidget")
    return Cell(monkeypatch)


@pytest.fixture
def scene():
    scene = jn.Scene(size=(400, 200))
    scene.add_walls()
    scene.add_body(jn.circle(20, fill="red"), position=(100, 150), restitution=0)
    return scene


def test_the_cell_returns_at_once_and_the_saved_picture_follows_the_scene(cell, scene, monkeypatch):
    monkeypatch.setattr(f"{NOTEBOOK}._STILL_AFTER", 0.5)

    async def kernel():
        jn.show(scene)
        assert (scene.time, cell.saved_place()) == (0, pytest.approx((100, 150)))
        await cell.watch_until(lambda: len(cell.outputs) > 2)
        assert cell.saved_place() == pytest.approx((100, 180), abs=0.6)
        cell.say("seen", 0, 0)
        await asyncio.wait_for(cell.outputs[0]._task, PATIENCE)

    asyncio.run(kernel())
    assert b"\x89PNG" in cell.sent[0][1][0]


def test_an_error_in_a_callback_is_shown_and_ends_the_play(cell, scene):
    scene.on("text", lambda character: {}[character])

    async def kernel():
        jn.show(scene)
        await cell.watch_until(lambda: cell.sent)
        cell.say("text", "x")
        await cell.watch_until(lambda: ({"ended": True},) in cell.sent)

    asyncio.run(kernel())
    last = [message for message in cell.sent if "view" in message[0]][-1][1][0]
    assert b"KeyError: 'x'" in last
    assert b"test_notebook.py" in last


def test_after_frames_were_lost_in_a_silence_all_is_sent_afresh(cell, scene, monkeypatch):
    scene.bodies[0].kind, scene.bodies[0].angular_velocity = "kinematic", 90

    async def kernel():
        jn.show(scene)
        async with asyncio.timeout(PATIENCE):
            while len(cell.sent) < MOST_FRAMES:
                cell.say("seen", 0, 400)
                await asyncio.sleep(0.02)
        monkeypatch.setattr(f"{NOTEBOOK}.PATIENCE", 0)
        await cell.watch_until(lambda: len(cell.sent) > MOST_FRAMES)

    asyncio.run(kernel())
    assert [b"\x89PNG" in buffers[0] for _, buffers in cell.sent[MOST_FRAMES - 1 :]][:2] == [False, True]


def test_showing_a_scene_again_ends_the_earlier_view(cell, scene):
    async def kernel():
        jn.show(scene)
        jn.show(scene)
        cell.say("seen", 0, 400)
        await asyncio.sleep(0.05)

    asyncio.run(kernel())
    assert (scene.time, cell.sent[0]) == (0, ({"ended": True},))


def test_without_anywidget_the_install_command_is_given(cell, scene, monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(jn.JounceError, match="pip install anywidget"):
        jn.show(scene)
