import contextlib
import http.client
import json
import socket
import struct
import sys
from urllib.parse import urlsplit

import numpy as np
import pytest
from live.drivers import PATIENCE, until
from raster.made_frames import lines_of
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import jounce as jn
from jounce._live.options import Options
from jounce._live.playback import Playback
from jounce._live.web import audience, server, wire


class Host:
    """A server on loopback, whose scene moves on only when a test says so."""

    def __init__(self, stack):
        self.stack = stack
        self.scene = jn.Scene(size=(400, 200), gravity=(0, 0))
        self.ball = self.scene.add_body(jn.circle(20), position=(100, 100), angular_velocity=90)
        self.audience = audience.Audience(Playback(self.scene), Options())
        self.server = stack.enter_context(contextlib.closing(server.Server(self.audience, Options())))
        self.url = urlsplit(self.server.url)

    def get(self, path):
        with contextlib.closing(http.client.HTTPConnection(self.url.netloc, timeout=PATIENCE)) as connection:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read()

    def connect(self, *messages, path=None, origin=...):
        client = connect(
            f"ws://{self.url.netloc}{path or self.url.path}",
            sock=socket.create_connection((self.url.hostname, self.url.port)),
            origin=f"http://{self.url.netloc}" if origin is ... else origin,
            max_queue=None,
        )
        client = self.stack.enter_context(client)
        for message in messages:
            client.send(json.dumps(message))
        return client

    def until(self, condition):
        return until(lambda: self.audience.tick(1 / 60) or condition())

    def next_frame(self, client):
        def arrived():
            with contextlib.suppress(TimeoutError):
                return client.recv(0.05)

        message = self.until(arrived)
        header = json.loads(message[4 : 4 + struct.unpack_from("<I", message)[0]])
        client.send(json.dumps(["seen", header["number"], 400]))
        return header, message

    @property
    def held(self):
        return len(lines_of(self.scene.frame()))


@pytest.fixture
def host():
    with contextlib.ExitStack() as stack:
        yield Host(stack)


SEEN, PRESS = ["seen", 0, 400], ["touch", 1, "press", 0.25, 0.5, 0.015, 0]


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.recv(PATIENCE)
    return closed.value.rcvd.code


def test_it_serves_the_player_on_loopback_to_the_token_and_nothing_else(host):
    token = host.url.path
    assert (host.url.hostname, len(token)) == ("127.0.0.1", 33)
    assert token != Host(host.stack).url.path
    status, page = host.get(token)
    assert (status, b"class Player" in page) == (200, True)
    for path in ("/", token[:-1], f"{token}x", f"{token}/player.js", f"{token}/../server.py", "/%ff"):
        assert host.get(path) == (403, b"Use the whole address that Jounce printed.\n")


@pytest.mark.parametrize(
    "wrong", [{"path": "/guess"}, {"origin": None}, {"origin": "null"}, {"origin": "http://127.0.0.1"}]
)
def test_a_socket_needs_the_token_and_the_pages_own_origin(host, wrong):
    with pytest.raises(InvalidStatus, match="403"):
        host.connect(**wrong)


@pytest.mark.parametrize(
    ("messages", "code"),
    [(["{"], 1008), ([b"[]"], 1008), ([" " * 2000], 1009), ([json.dumps(["text", "a" * 64])] * 400, 1008)],
    ids=["malformed", "binary", "too long", "too many"],
)
def test_a_client_that_breaks_a_rule_is_sent_away_and_others_play_on(host, messages, code):
    client = host.connect()
    with contextlib.suppress(ConnectionClosed):
        for message in messages:
            client.send(message)
    assert close_code(client) == code
    assert host.next_frame(host.connect(SEEN))[0]["number"] == 1


def test_there_is_a_limit_to_clients(host, monkeypatch):
    monkeypatch.setattr(server, "MOST_CLIENTS", 1)
    host.next_frame(host.connect(SEEN))
    assert close_code(host.connect()) == 1013


def test_artwork_is_sent_once_and_never_as_svg(host):
    host.scene.add_parts(jn.text("AAB"), position=(250, 100))
    client = host.connect(SEEN)
    first, message = host.next_frame(client)
    assert (len(first["sprites"]), message.count(b"\x89PNG"), b"<path" in message) == (3, 3, False)
    for _ in range(5):
        header, message = host.next_frame(client)
        assert (header["sprites"], header["cast"]) == ([], None)
        assert len(message) < 500


def test_a_page_forgets_old_artwork(host, monkeypatch):
    monkeypatch.setattr(wire, "_SPARE_BYTES", 100_000)
    client, kept = host.connect(SEEN), set()
    for radius in range(5, 25):
        body = host.scene.add_body(jn.circle(radius), position=(300, 100))
        while not (header := host.next_frame(client)[0])["sprites"]:
            pass
        kept = (kept | {sprite["id"] for sprite in header["sprites"]}) - set(header["forget"])
        body.remove()
    assert 1 in kept
    assert len(kept) <= 7


def test_the_scene_waits_for_somebody_to_watch(host):
    host.audience.tick(0.1)
    assert host.scene.time == 0
    host.next_frame(host.connect(SEEN))
    assert host.scene.time > 0


def test_a_slow_client_is_sent_fewer_frames_and_holds_nobody_up(host):
    slow, quick = host.connect(SEEN), host.connect(SEEN)
    host.next_frame(slow)
    numbers = [host.next_frame(quick)[0]["number"] for _ in range(4 * audience.MOST_FRAMES)]
    assert np.all(np.diff(numbers) == 1)
    waiting = 0
    with contextlib.suppress(TimeoutError):
        while slow.recv(0.1):
            waiting += 1
    assert waiting <= audience.MOST_FRAMES


@pytest.mark.parametrize("way", ["closes", "is cut off", "falls silent"])
def test_a_client_that_goes_lets_go(host, monkeypatch, way):
    client = host.connect(SEEN, PRESS, ["tilt", 1, 0])
    host.until(lambda: host.held and host.scene.gravity.x)
    if way == "falls silent":
        monkeypatch.setattr(audience, "PATIENCE", 0.05)
    else:
        monkeypatch.setattr(audience, "PATIENCE", 10 * PATIENCE)
        client.close() if way == "closes" else client.socket.shutdown(socket.SHUT_RDWR)
    host.until(lambda: not host.held and host.scene.gravity == (0, 0))


def test_a_port_that_is_taken_is_named(host):
    cause = "" if sys.platform == "win32" else "in use"  # Windows has words of its own, and Wine only a code.
    with pytest.raises(jn.JounceError, match=f"port {host.url.port}: .*{cause}.* any free port"):
        jn.show(host.scene, browser=True, port=host.url.port)
