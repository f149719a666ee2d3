"""A visitor's hands and eyes, alike in Chromium and in Firefox."""

import contextlib
import io
import json

import numpy as np
from live.drivers import centre_of, until
from PIL import Image

# Waits for the first picture, and then holds the scene at its start, so that a test takes each step itself.
SETTLE = """
await scene.ready;
scene.pause();
scene.restart();
const { style } = scene.shadowRoot.querySelector(".stage");
while (!style.getPropertyValue("--picture-width")) await new Promise(requestAnimationFrame);
"""


class Tab:
    def run(self, code):
        """Runs the body of an async function, in which `scene` is the first element."""
        wrapped = f"""(async () => {{
            const scene = document.querySelector("jounce-scene");
            return JSON.stringify(await (async () => {{ {code} }})() ?? null);
        }})()"""
        return json.loads(self.evaluate(wrapped))

    def ask(self, expression):
        return self.run(f"return {expression};")

    def until(self, expression):
        return until(lambda: self.ask(expression), expression)

    def hold(self, file, size=(800, 450)):
        """Opens a page, paused at its start. If `size` is the scene's, the window's px are the scene's."""
        self.open(file, size)
        self.run(SETTLE)

    def step(self, seconds):
        """Returns the bodies, once they have been drawn."""
        return self.run(f"""
            scene.step({round(seconds * 60)});
            for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
            return scene.bodies;""")

    def is_tilted(self):
        """Whether the first body is pulled to one side, when it is tossed."""
        self.run("scene.push(scene.bodies[0], [-300 * Math.sign(scene.bodies[0].x - 400), -600]);")
        before, after = (self.step(0.05)[0]["velocity"][0] for _ in range(2))
        return abs(after - before) > 1

    def click(self, x, y):
        self.move(x, y)
        self.press()
        self.release()

    def tap(self, *keys):
        for key in keys:
            self.key_down(key)
        for key in reversed(keys):
            self.key_up(key)

    def screenshot(self):
        return np.asarray(Image.open(io.BytesIO(self.png())).convert("RGB"))

    def sees(self, color, place):
        until(lambda: np.allclose(centre_of(self.screenshot(), color), place, atol=2), f"{color} at {place}")


def address(file):
    return file if isinstance(file, str) else file.as_uri()


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.complaints, self.requests = page, [], []
        self.evaluate, self.png = page.evaluate, page.screenshot
        self.move, self.press, self.release = page.mouse.move, page.mouse.down, page.mouse.up
        self.key_down, self.key_up, self.type = page.keyboard.down, page.keyboard.up, page.keyboard.type
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._hear)
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, file, size=(800, 450)):
        self.resize(size)
        self.page.goto(address(file))

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), map(round, size), strict=True)))

    def _hear(self, message):
        if message.type == "error" or "jounce" in message.text.lower():
            self.complaints.append(message.text)


class FirefoxTab(Tab):
    def __init__(self, marionette):
        self._driver = marionette

    def open(self, file, size=(800, 450)):
        self._driver.actions.release()
        self.resize(size)
        self._driver.navigate(address(file))

    def resize(self, size):
        frame, size = self.ask("[outerWidth - innerWidth, outerHeight - innerHeight]"), list(map(round, size))
        self._driver.set_window_rect(width=size[0] + frame[0], height=size[1] + frame[1])
        self.until(f"innerWidth === {size[0]} && innerHeight === {size[1]}")

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}", sandbox=None)

    def png(self):
        return self._driver.screenshot(format="binary", full=False)

    def move(self, x, y):
        self._mouse().pointer_move(round(x), round(y), duration=0).perform()

    def press(self):
        self._mouse().pointer_down().perform()

    def release(self):
        self._mouse().pointer_up().perform()

    def key_down(self, key):
        self._keyboard().key_down(self._code(key)).perform()

    def key_up(self, key):
        self._keyboard().key_up(self._code(key)).perform()

    def type(self, text):
        self._keyboard().send_keys(text).perform()

    def _mouse(self):
        return self._driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def _keyboard(self):
        return self._driver.actions.sequence("key", "keyboard")

    @staticmethod
    def _code(key):
        from marionette_driver.keys import Keys

        return key if len(key) == 1 else getattr(Keys, key.upper().replace("ARROW", "ARROW_"))


@contextlib.contextmanager
def running_firefox(program, folder):
    from marionette_driver.marionette import Marionette

    offline = {"network.dns.disabled": True, "network.proxy.type": 0}
    driver = Marionette(
        bin=program, headless=True, port=0, prefs=offline, workspace=str(folder), gecko_log=str(folder)
    )
    try:
        driver.start_session()
        yield driver
    finally:
        driver.cleanup()
