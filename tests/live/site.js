// A site's own script, for test_player.py. `Player` is in scope. Each scene is a red square on nothing.

function square(side, color) {
  const image = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = image.getContext("2d");
  context.fillStyle = color;
  context.fillRect(0, 0, side, side);
  return { image, box: [-20, -20, 40, 40] };
}

function embed(options = {}, style = { width: "400px", height: "200px" }) {
  const host = document.querySelector("section").appendChild(document.createElement("div"));
  Object.assign(host.style, style);
  const layers = [{ kind: "bodies", sprites: [square(80, "red")], poses: [100, 100, 0, 1, 1] }];
  const scene = {
    host,
    frame: { size: [400, 200], background: null, view: [200, 100, 1], layers },
    heard: [],
    draws: 0,
    input: (message) => scene.heard.push(message),
    refresh() {
      if (!scene.player.inSight) return;
      scene.player.draw(scene.frame);
      scene.draws += 1;
    },
    probe(spot) {
      const { x, y, reach } = scene.player.locate(spot);
      return { grabs: Math.hypot(x - 100, y - 100) < 20 + reach, link: x > 350 };
    },
    get canvas() {
      return host.shadowRoot.querySelector("canvas");
    },
    get gl() {
      return scene.canvas.getContext("webgl2");
    },
  };
  scene.player = new Player(host.attachShadow({ mode: "open" }), scene, options);
  return scene;
}

// How often a method is called while `action` runs.
function calls(method, action) {
  const original = WebGL2RenderingContext.prototype[method];
  let count = 0;
  WebGL2RenderingContext.prototype[method] = function (...values) {
    count += 1;
    return original.apply(this, values);
  };
  action();
  WebGL2RenderingContext.prototype[method] = original;
  return count;
}

const twoFrames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
const siteKeys = [];
const violations = [];
addEventListener("keydown", (event) => siteKeys.push(event.key));
addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
