"""Hands a job to one of the scripts in this folder. `job.js` is the other side."""

from __future__ import annotations

import base64
import json
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jounce as jn
from jounce._page.script import engine_for
from jounce._scene.describe import describe


def as_page(scene: jn.Scene) -> dict[str, object]:
    """The scene, with the engine that a page would play it in."""
    description = describe(scene, 1 / 60)
    return {
        "wasm": base64.b64encode(engine_for(description)).decode(),
        "scene": base64.b64encode(description.data).decode(),
        "words": description.words,
    }


def run_script(name: str, job: Mapping[str, object]) -> Any:
    """In a new process, so that the time includes the compiler's warming up, as it does in a page."""
    command = ["node", str(Path(__file__).parent / name)]
    done = subprocess.run(command, input=json.dumps(job), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])
