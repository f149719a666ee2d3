// Turns the page's events into the messages that messages.py reads.

const KEY_NAMES = { " ": "space", control: "ctrl", altgraph: "alt", os: "meta" };
const MOVE_INTERVAL = 12; // Milliseconds between the moves of one pointer, which keeps within the server's rate.
const TEXT_CHUNK = 64; // Characters in one message.
const LONGEST_PASTE = 256;

// Where down is on the screen, from a device's orientation in degrees.
function tiltOf(beta, gamma, screenAngle) {
  const [b, g, a] = [beta, gamma, screenAngle].map((degrees) => (degrees * Math.PI) / 180);
  const [x, y] = [Math.cos(b) * Math.sin(g), Math.sin(b)];
  return [x * Math.cos(a) + y * Math.sin(a), y * Math.cos(a) - x * Math.sin(a)].map((v) => clamp(v, -1, 1));
}

function listenToPointers(canvas, keyboard, send, signal) {
  const moves = new Map();
  let timer = 0;
  const flush = () => {
    clearTimeout(timer);
    timer = moves.size ? setTimeout(flush, MOVE_INTERVAL) : 0;
    moves.forEach((message) => send(message));
    moves.clear();
  };
  const report = (action, event) => {
    const box = canvas.getBoundingClientRect();
    if (!box.width || !box.height) return;
    const place = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    const message = ["touch", event.pointerId, action, ...place.map((v) => clamp(v, -100, 100))];
    if (action === "move") moves.set(event.pointerId, message);
    if (action !== "move" || !timer) flush();
    if (action !== "move") send(message);
  };
  const on = (name, listener) => canvas.addEventListener(name, listener, { signal });
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    event.preventDefault();
    keyboard.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    report("press", event);
  });
  on("mousedown", (event) => event.stopPropagation()); // A notebook would take the focus for the cell.
  on("pointermove", (event) => report("move", event));
  on("pointerup", (event) => report("release", event));
  on("pointercancel", () => (moves.clear(), send(["let go"])));
}

function listenToKeys(keyboard, isControl, send, signal) {
  const on = (name, listener) => keyboard.addEventListener(name, listener, { signal });
  const onKey = (event) => {
    event.stopPropagation();
    if (event.isComposing || !event.key || event.key === "Unidentified") return;
    const lower = event.key.toLowerCase().replace(/^arrow/, "");
    const name = KEY_NAMES[lower] ?? lower;
    const held = { shift: event.shiftKey, ctrl: event.ctrlKey || event.metaKey, alt: event.altKey };
    if (name === "enter" || (!held.alt && isControl(held.ctrl ? `ctrl+${name}` : name))) event.preventDefault();
    const modifiers = Object.keys(held).filter((modifier) => held[modifier]);
    send(["key", event.code || name, name, event.type === "keydown", modifiers, event.repeat]);
  };
  const onText = (event) => {
    if (event.isComposing) return;
    const characters = [...keyboard.value.replace(/[\p{Cc}\p{Cs}]/gu, "")].slice(0, LONGEST_PASTE);
    keyboard.value = "";
    while (characters.length) send(["text", characters.splice(0, TEXT_CHUNK).join("")]);
  };
  on("keydown", onKey);
  on("keyup", onKey);
  on("input", onText);
  on("compositionend", onText);
  on("blur", () => send(["let go"]));
}

function listenToTilt(canvas, send, signal) {
  let last = [0, 0];
  let lastTime = 0;
  const onOrientation = ({ beta, gamma, timeStamp }) => {
    if (beta === null || gamma === null) return;
    const tilt = tiltOf(beta, gamma, screen.orientation?.angle ?? 0);
    // It is said again each second, since the scene forgets it whenever the page lets go.
    if (Math.hypot(tilt[0] - last[0], tilt[1] - last[1]) < 0.01 && timeStamp - lastTime < 1000) return;
    [last, lastTime] = [tilt, timeStamp];
    send(["tilt", ...tilt]);
  };
  addEventListener("deviceorientation", onOrientation, { signal });
  // iOS gives the sensor only when it is asked during a tap.
  const ask = () => globalThis.DeviceOrientationEvent?.requestPermission?.().catch(() => {});
  canvas.addEventListener("touchend", ask, { once: true, signal });
}
