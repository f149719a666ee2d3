// The player, and its two ways to reach Python: a socket, and a notebook widget's messages.

const FRAMES_PER_RECEIPT = 3;
const BYTES_PER_RECEIPT = 500_000;
const HEARTBEAT = 1000; // Milliseconds.
const SLOW_DRAW = 25; // Milliseconds.
const WIDEST = 4096; // Device pixels.

function element(parent, tag, name = "", text = "") {
  const child = parent.appendChild(document.createElement(tag));
  if (name) child.className = name.replace(/(^| )/g, "$1jounce-");
  child.textContent = text;
  return child;
}

class Player {
  #frames = []; // Those that have come and are not yet in the past.
  #decoder = new Decoder();
  #decoding = Promise.resolve();
  #lifetime = new AbortController();
  #receipt = { number: 0, frames: 0, bytes: 0 };
  #lag = Infinity; // The page's clock less the scene's, for the frame that came soonest of late.
  #drawTimes = [];
  #drawCost = 0;
  #inSight = false;
  #scheduled = false;

  constructor(parent, send, onFirstFrame = () => {}) {
    const { signal } = this.#lifetime;
    this.send = (message) => signal.aborted || send(JSON.stringify(message));
    this.onFirstFrame = onFirstFrame;
    this.root = element(parent, "div", "player");
    this.root.dataset.lmSuppressShortcuts = "true"; // JupyterLab's own keys.
    this.stage = element(this.root, "div", "stage");
    this.canvas = element(this.stage, "canvas");
    this.painter = new Painter(this.canvas);
    this.keyboard = element(this.stage, "textarea");
    Object.assign(this.keyboard, { inputMode: "none", autocapitalize: "off", ariaLabel: "Type into the scene" });
    for (const name of ["meter", "state", "error", "help"]) this[name] = element(this.stage, "div", `panel ${name}`);
    this.#addButtons();
    this.stage.hidden = this.buttons.hidden = true;

    const isControl = (chord) => this.settings?.help.some(([keys]) => keys.toLowerCase() === chord);
    listenToPointers(this.canvas, this.keyboard, this.send, signal);
    listenToKeys(this.keyboard, isControl, this.send, signal);
    listenToTilt(this.canvas, (message) => this.#width() && this.send(message), signal);
    this.#watchVisibility(signal);
  }

  receive(data) {
    const arrival = performance.now();
    this.#decoding = this.#decoding
      .then(async () => this.#accept(await this.#decoder.decode(data), data.byteLength, arrival))
      .catch((error) => this.end(`The player failed: ${error.message}`));
  }

  end(words) {
    this.#lifetime.abort();
    this.ending ??= words;
    this.state.textContent = this.ending;
    this.buttons.hidden = true;
  }

  leave() {
    this.#inSight = false;
    this.#report();
    this.end("");
  }

  #addButtons() {
    this.buttons = element(this.root, "div", "buttons");
    const add = (name, label, action) => {
      const button = element(this.buttons, "button", name, label);
      button.onmousedown = (event) => event.preventDefault(); // The keys stay with the scene.
      button.onclick = action ?? (() => this.send(["command", name]));
      return button;
    };
    this.pauseButton = add("pause", "Pause");
    add("rewind", "Rewind");
    add("restart", "Restart");
    add("type", "Type", () => {
      this.keyboard.inputMode = this.keyboard.inputMode === "none" ? "text" : "none";
      this.keyboard.blur();
      this.keyboard.focus({ preventScroll: true });
    });
    add("keys", "Help", () => this.send(["command", "help"]));
  }

  #watchVisibility(signal) {
    const sight = new IntersectionObserver((entries) => {
      this.#inSight = entries.at(-1).isIntersecting;
      this.#report();
    });
    const size = new ResizeObserver(() => this.#report());
    const heartbeat = setInterval(() => this.#width() && this.#report(), HEARTBEAT);
    sight.observe(this.root);
    size.observe(this.root);
    document.addEventListener("visibilitychange", () => this.#report(), { signal });
    signal.addEventListener("abort", () => (sight.disconnect(), size.disconnect(), clearInterval(heartbeat)));
  }

  // In device pixels. It is 0 out of sight, and 1 until the first frame has given the scene's size.
  #width() {
    if (!this.#inSight || document.hidden) return 0;
    return clamp(Math.round(this.canvas.getBoundingClientRect().width * devicePixelRatio), 1, WIDEST);
  }

  #report() {
    this.send(["seen", this.#receipt.number, this.#width()]);
    this.#receipt.frames = this.#receipt.bytes = 0;
  }

  #accept(frame, bytes, arrival) {
    if (frame.settings) this.#settle(frame.settings);
    const [width, height] = frame.size;
    const fit = `min(${width * this.settings.scale}px, calc(var(--room, 10000px) * ${width / height}))`;
    if (fit !== this.fit) {
      this.root.style.width = this.fit = fit;
      this.canvas.style.aspectRatio = `${width} / ${height}`;
    }
    // It creeps upwards, so that one lucky frame does not set the pace for ever, and leaps after a stall.
    const lag = arrival - frame.clock;
    const later = lag - this.#lag;
    this.#lag = later > 0 && later < 200 ? this.#lag + 0.03 * later : lag;
    this.#frames.push(frame);
    this.#receipt.number = frame.number;
    this.#receipt.frames += 1;
    this.#receipt.bytes += bytes;
    this.#schedule();
  }

  #settle(settings) {
    this.settings = settings;
    this.#lag = Infinity;
    this.#frames = [];
    this.help.replaceChildren();
    for (const words of settings.help.flat()) element(this.help, "span", "", words);
    this.stage.hidden = false;
    this.buttons.hidden = this.#lifetime.signal.aborted;
    this.onFirstFrame();
  }

  #schedule() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    const request = () => requestAnimationFrame((now) => this.#draw(now));
    // A slow page first takes in the frames that are waiting, so that it draws only the newest.
    if (this.#drawCost > SLOW_DRAW) setTimeout(request, Math.min(this.#drawCost / 4, 100));
    else request();
  }

  // Plays a frame and a half behind, so that there are two frames to interpolate between.
  #draw(now) {
    this.#scheduled = false;
    const frames = this.#frames;
    const clock = now - this.#lag - 1500 / this.settings.fps;
    while (frames.length > 1 && frames[1].clock <= clock) frames.shift();
    const [before, after = before] = frames;
    const fraction = after.clock > before.clock ? clamp((clock - before.clock) / (after.clock - before.clock), 0, 1) : 1;
    if (this.#width()) this.painter.draw(between(before, after, fraction), this.#width());
    this.#drawCost = performance.now() - now;
    this.#caption(frames.at(-1).captions, now);
    if (this.#receipt.frames >= FRAMES_PER_RECEIPT || this.#receipt.bytes >= BYTES_PER_RECEIPT) this.#report();
    if (frames.length > 1) this.#schedule();
  }

  #caption({ paused, help, meter, error }, now) {
    const write = (node, text) => node.textContent === text || (node.textContent = text);
    this.#drawTimes = [...this.#drawTimes.filter((time) => time > now - 1000), now];
    write(this.meter, meter && `${this.#drawTimes.length} fps, ${meter}`);
    write(this.state, this.ending ?? (paused ? "Paused" : ""));
    write(this.error, error);
    write(this.pauseButton, paused ? "Play" : "Pause");
    this.help.hidden = !help;
  }
}

function playOverSocket(parent) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + location.pathname);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    const player = new Player(parent, (text) => socket.send(text), () => player.keyboard.focus());
    socket.onmessage = ({ data }) => player.receive(new DataView(data));
    socket.onclose = ({ reason }) => {
      player.end(reason || "Jounce has stopped.");
      if (player.stage.hidden) player.root.textContent = player.ending;
    };
  };
  socket.onclose = () => element(parent, "div", "player", "Cannot reach Jounce.");
}

export default {
  render({ model, el }) {
    const view = Math.random().toString(36).slice(2);
    const hideStill = () => element(el, "style", "", `img.${model.get("still")} { display: none !important; }`);
    const player = new Player(el, (message) => model.send({ view, message }), hideStill);
    const hear = (content, buffers) => {
      if (content.ended) player.end("Stopped");
      else if (content.view === view) player.receive(buffers[0]);
    };
    model.on("msg:custom", hear);
    return () => (player.leave(), model.off("msg:custom", hear));
  },
};
