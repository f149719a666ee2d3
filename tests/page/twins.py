"""One scene in Python and in the page's engine under Node, with the same visitor at both."""

import base64
import json
import shutil
import subprocess
import zlib
from pathlib import Path

import numpy as np

import jounce as jn
from jounce._frames.frame import still_of
from jounce._page.script import engine_for
from jounce._player.linker import link
from jounce._scene.describe import describe
from jounce._scene.input import emit

FOLDER = Path(jn.__file__).parent / "_page"
SCRIPT = """
const { Engine } = %s;
const [wasm, data, words, moves] = %s;
Engine.open(Buffer.from(wasm, "base64"), Buffer.from(data, "base64"), words).then((engine) => {
  const click = (x, y, reach = 0) => engine.click(x, y, engine.bodyNear(x, y, reach)?.id ?? 0);
  for (const [move, ...given] of moves) {
    if (move === "wait") for (let step = 0; step < given[0] * engine.stepRate; step++) engine.step();
    else if (move === "click") click(...given);
    else if (move === "hover") engine.move(0, ...given);
    else engine[move](...given);
  }
  const bodies = engine.bodies().map(({ x, y, angle, vx, vy }) => [x, y, angle, vx, vy]).sort();
  const drops = engine.draw(0).liquids.flatMap(({ positions, colors }) => Array.from(
    { length: colors.length / 4 },
    (_, at) => [...positions.subarray(2 * at, 2 * at + 2), ...colors.subarray(4 * at, 4 * at + 4)],
  ));
  const bends = engine.draw(0).bends.flatMap((own) => [...own]);
  console.log(JSON.stringify([engine.time, bodies, [...engine.particles()], drops, bends]));
});
"""


def in_page(scene, moves, duration=None):
    """The time, and the bodies, particles, drops and bends, after moves like ("click", x, y).

    Here a click may also have a reach.
    """
    description = describe(scene, duration)
    wasm = zlib.decompress(engine_for(description))
    given = [
        *(base64.b64encode(part).decode() for part in (wasm, description.data)),
        description.words,
        moves,
    ]
    script = SCRIPT % (link(FOLDER / "engine.js"), json.dumps(given))
    done = subprocess.run([shutil.which("node")], input=script, capture_output=True, text=True, check=True)
    time, bodies, particles, drops, bends = json.loads(done.stdout)
    return time, sorted(bodies), particles, sorted(drops), bends


def in_python(scene, moves):
    pointer = jn.Pointer(scene)
    for move, *given in moves:
        if move == "wait":
            scene.advance(*given)
        elif move == "click":
            body = next(iter(scene.bodies_at(given)), None)
            emit(scene, "click", jn.PointerEvent(jn.Vec2(*given), "release", body=body))
        elif move == "hover":
            emit(scene, "pointer", jn.PointerEvent(jn.Vec2(*given)))
        elif move in ("press", "move"):
            getattr(pointer, move)(given[1:3])
        elif move == "key":
            emit(scene, "key", jn.KeyEvent(*given))
            emit(scene, "key", jn.KeyEvent(*given, pressed=False))
        else:
            emit(scene, "text", *given)
    bodies = [[*body.position, body.angle, *body.velocity] for body in scene.bodies]
    drops = [row for each in scene.liquids for row in np.hstack([each.positions, each.colors]).tolist()]
    bends = still_of(scene.frame()).bodies.bends
    bends = [] if bends is None else bends.ravel().tolist()
    return scene.time, sorted(bodies), scene.particles.positions.ravel().tolist(), sorted(drops), bends
