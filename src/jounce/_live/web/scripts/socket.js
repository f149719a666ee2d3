// The browser view: a page that holds nothing but the player, and reaches Python over a socket.

import { Remote } from "./remote.js";

// Milliseconds between tries, which double.
const FIRST_WAIT = 250;
const LONGEST_WAIT = 4000;
// Codes with which the server closes a socket.
const GOING_AWAY = 1001;
const POLICY_VIOLATION = 1008;

let wait = FIRST_WAIT;
const remote = new Remote(document.body, () => {
  wait = FIRST_WAIT;
  remote.player.focus();
});

function connect() {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + location.pathname);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => remote.connect((text) => socket.readyState === WebSocket.OPEN && socket.send(text));
  socket.onmessage = ({ data }) => remote.receive(new DataView(data));
  socket.onclose = ({ code, reason }) => {
    if (code === GOING_AWAY || code === POLICY_VIOLATION) {
      remote.disconnect(reason || "Jounce has stopped.");
      return;
    }
    remote.disconnect(`${reason || "Cannot reach Jounce."} Trying again…`);
    setTimeout(connect, wait);
    wait = Math.min(2 * wait, LONGEST_WAIT);
  };
}

connect();
