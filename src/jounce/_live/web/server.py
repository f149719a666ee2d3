"""The server behind the browser view. It has its own thread, so no client can hold up the scene."""

from __future__ import annotations

import asyncio
import contextlib
import ipaddress
import logging
import secrets
import socket
import threading
import time
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from jounce._base.errors import JounceError
from jounce._live.inputs import Text
from jounce._live.options import Options
from jounce._live.web.audience import MOST_FRAMES, Audience, Viewer
from jounce._live.web.messages import MAX_BYTES, parse_message
from jounce._live.web.page import page

MOST_CLIENTS = 16
RATE = 1000  # Messages, or typed characters, a second from one client. Ten moving fingers send about 800.
_BURST = 3 * RATE  # What a short stall of the network may let through at once.
_CLOSING_TIME = 1.0  # Seconds that a client has to answer a goodbye.

# A stranger's bad request is not the user's concern.
_QUIET = logging.Logger("jounce.server", logging.CRITICAL)


class Server:
    """Listens from when it is made until `close`. It knows one address, `url`: the page and its socket."""

    def __init__(self, audience: Audience, options: Options) -> None:
        self._audience = audience
        self._page, self._policy = page(options.title)
        self._path = f"/{secrets.token_urlsafe(24)}"
        self._socket = _listen(options.host, options.port)
        self.url = f"http://{_authority(self._socket)}{self._path}"
        self._clients = 0
        self._loop, self._closing = asyncio.new_event_loop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="jounce server", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = await serve(
            self._attend,
            sock=self._socket,
            process_request=self._screen,
            compression=None,
            max_size=MAX_BYTES,
            close_timeout=_CLOSING_TIME,
            server_header=None,
            logger=_QUIET,
        )
        await self._closing.wait()
        server.close()
        with contextlib.suppress(TimeoutError):  # Browsers open spare connections that never say a word.
            await asyncio.wait_for(server.wait_closed(), _CLOSING_TIME)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer with the page or a refusal, or return None to let the socket open."""
        path = request.path.partition("?")[0]
        if not secrets.compare_digest(path.encode(errors="replace"), self._path.encode()):
            return connection.respond(HTTPStatus.FORBIDDEN, "Use the whole address that Jounce printed.\n")
        if "Upgrade" not in request.headers:
            return self._page_response()
        own = [
            [f"{scheme}://{host}" for host in request.headers.get_all("Host")] for scheme in ("http", "https")
        ]
        origins = request.headers.get_all("Origin")
        if len(origins) != 1 or origins not in own:
            return connection.respond(HTTPStatus.FORBIDDEN, "Only the player's own page may connect.\n")
        return None

    def _page_response(self) -> Response:
        body = self._page.encode(errors="replace")
        headers = {
            "Content-Type": "text/html; charset=utf-8",
            "Content-Length": str(len(body)),
            "Content-Security-Policy": self._policy,
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Connection": "close",
        }
        return Response(HTTPStatus.OK, "OK", Headers(headers), body)

    async def _attend(self, connection: ServerConnection) -> None:
        if self._clients >= MOST_CLIENTS:
            await connection.close(CloseCode.TRY_AGAIN_LATER, f"{MOST_CLIENTS} pages are open already.")
            return
        outbox: asyncio.Queue[bytes] = asyncio.Queue(2 * MOST_FRAMES)

        def post(message: bytes) -> None:
            try:
                outbox.put_nowait(message)
            except asyncio.QueueFull:  # It claims to have seen frames that it has not read.
                connection.transport.abort()

        viewer = self._audience.join(lambda message: self._loop.call_soon_threadsafe(post, message))
        writer = asyncio.create_task(_write(connection, outbox))
        self._clients += 1
        try:
            complaint = await _read(connection, viewer)
        finally:
            self._clients -= 1
            viewer.leave()
            writer.cancel()
        if complaint:
            await connection.close(CloseCode.POLICY_VIOLATION, complaint)


async def _read(connection: ServerConnection, viewer: Viewer) -> str | None:
    """Pass messages on until the client leaves, or return the rule that it broke."""
    allowance, last = float(_BURST), time.monotonic()
    with contextlib.suppress(ConnectionClosed):
        async for text in connection:
            try:
                message = parse_message(text)
            except ValueError:
                return "The page sent a bad message."
            now = time.monotonic()
            allowance, last = min(_BURST, allowance + (now - last) * RATE), now
            allowance -= len(message.text) if isinstance(message, Text) else 1
            if allowance < 0:
                return "The page sent too many messages."
            viewer.receive(message)
    return None


async def _write(connection: ServerConnection, outbox: asyncio.Queue[bytes]) -> None:
    with contextlib.suppress(ConnectionClosed):
        while True:
            await connection.send(await outbox.get())


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # A name that cannot be encoded is a TypeError.
        cause = getattr(error, "strerror", None) or str(error)
        cause = cause.partition(" (while")[0]
        raise JounceError(
            f"Cannot listen on {host!r}, port {port}: {cause}. "
            "Give an address of this machine, and port 0 for any free port."
        ) from None


def _authority(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = socket.gethostname()
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
