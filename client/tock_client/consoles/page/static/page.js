// Puts the pictures that the host sends in place, and sends back taps and keys.
// It knows no rule and holds no sentence.

const SILENCE_MS = 10_000; // the host speaks more often than this
const RETRY_MS = 1000;
const DOUBLE_TAP_MS = 350;
const FINGER_PX = 40;
const KEYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  Enter: "enter",
  Escape: "escape",
  Home: "home",
  End: "end",
};

const root = document.documentElement;
const stage = document.getElementById("stage");
const voice = document.getElementById("voice");

let socket = null;
let timer = null;
let shown = null; // the number of the picture in view, until the socket that brought it is lost
let touched = null; // the same, when the finger came down
let lastTap = null;
let tabbing = false;
let audio = null;

// The link to the host

function connect() {
  hangUp();
  const url = new URL(`${root.dataset.door}/socket`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onopen = tellPresence;
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => lose(RETRY_MS);
  timer = setTimeout(lose, SILENCE_MS, 0);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = shown = null;
}

function lose(wait) {
  hangUp();
  root.classList.add("lost");
  timer = setTimeout(connect, wait);
}

function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function tellPresence() {
  send({ type: "visibility", hidden: document.hidden });
}

function answer(type, value, picture = shown) {
  if (shown !== null && picture !== null) send({ type, value, picture });
}

function receive(message) {
  clearTimeout(timer);
  timer = setTimeout(lose, SILENCE_MS, 0);
  root.classList.remove("lost");
  if (message.beat) tellPresence();
  // Only a reply over HTTP can set a cookie that scripts cannot read.
  if (message.keep) fetch(`${root.dataset.door}/keep`, { method: "POST", keepalive: true });
  if (message.picture) show(message.picture);
  for (const sentence of message.say ?? []) say(sentence);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) message.walks?.forEach(walk);
  if (message.ring) ring();
  if (message.last) hangUp();
}

// Pictures

function show({ number, html, title, language, theme, lost }) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const before = stage.firstElementChild;
  morph(stage, template.content);
  document.title = title;
  document.getElementById("lost").textContent = lost;
  root.lang = language;
  root.dataset.theme = theme;
  shown = number;
  // So that a phone's own back button leaves a menu, and not the game.
  if (stage.querySelector("[data-back]") && !history.state) history.pushState(true, "");
  if (stage.firstElementChild !== before) {
    stage.querySelector("[data-focus]")?.focus({ preventScroll: true });
    stage.querySelector("[data-reveal], .cursor:not(.primary)")?.scrollIntoView({ block: "center" });
  } else if (root.classList.contains("keyboard")) {
    stage.querySelector(".cursor")?.scrollIntoView({ block: "nearest" });
  }
}

// Elements that stay are kept, and with them the focus, typed text, scrolling and walks.
function morph(present, wanted) {
  const fresh = [...wanted.childNodes];
  const ids = new Set(fresh.map((node) => node.id));
  for (const node of [...present.childNodes]) if (node.id && !ids.has(node.id)) node.remove();
  fresh.forEach((node, place) => {
    const here = present.childNodes[place] ?? null;
    const twin = node.id ? [...present.children].find((old) => old.id === node.id) : here;
    if (twin?.nodeName !== node.nodeName || twin.id !== node.id) {
      present.insertBefore(node, here);
      return;
    }
    if (twin !== here) present.insertBefore(twin, here);
    if (twin.isEqualNode(node)) return;
    if (twin.nodeType !== Node.ELEMENT_NODE) {
      twin.nodeValue = node.nodeValue;
      return;
    }
    for (const name of twin.getAttributeNames()) {
      if (!node.hasAttribute(name)) twin.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) twin.setAttribute(name, value);
    morph(twin, node);
  });
  while (present.childNodes.length > fresh.length) present.lastChild.remove();
}

function walk({ pawn, points, delay, duration }) {
  const frames = points.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  document.getElementById(pawn)?.animate(frames, { delay, duration, fill: "backwards" });
}

function say(sentence) {
  voice.appendChild(document.createElement("p")).textContent = sentence;
  if (voice.children.length > 20) voice.firstChild.remove();
}

function ring() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(120);
  if (audio?.state !== "running") return;
  [660, 880].forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.12;
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  });
}

// A browser allows sound only from a touch or a key on.
function allowSound() {
  if (window.AudioContext) (audio ??= new AudioContext()).resume();
}

// Taps and keys

// Holes are smaller than fingers, so a tap on the board goes to the nearest target.
function nearest(event) {
  let [best, least] = [null, FINGER_PX];
  for (const target of event.target.closest(".board")?.querySelectorAll("[data-near]") ?? []) {
    const { x, y, width, height } = target.getBoundingClientRect();
    const away = Math.hypot(x + width / 2 - event.x, y + height / 2 - event.y) - width / 2;
    if (away < least) [best, least] = [target, away];
  }
  return best;
}

// The picture may change between the two taps, and the second must not act on the new one.
function isSecondTap(event) {
  const previous = lastTap;
  lastTap = event;
  return (
    previous &&
    event.timeStamp - previous.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(event.x - previous.x, event.y - previous.y) < FINGER_PX / 2
  );
}

document.addEventListener("pointerdown", () => {
  touched = shown;
  tabbing = false;
  root.classList.remove("keyboard");
});

stage.addEventListener("click", (event) => {
  allowSound();
  if (event.target.closest("[data-again]")) return connect();
  const target = event.target.closest("[data-tap]") ?? nearest(event);
  const picture = touched ?? shown;
  touched = null;
  if (target && (!isSecondTap(event) || "repeats" in target.dataset)) {
    answer("tap", target.dataset.tap ?? target.dataset.near, picture);
  }
});

stage.addEventListener("submit", (event) => {
  event.preventDefault();
  allowSound();
  answer("text", event.target.querySelector("input").value);
});

document.addEventListener("keydown", (event) => {
  allowSound();
  touched = null;
  tabbing ||= event.key === "Tab";
  const key = KEYS[event.key] ?? (event.key?.length === 1 ? event.key : null);
  const presses = tabbing && ["enter", " "].includes(key) && event.target.closest("button, a");
  const types = event.target.matches("input") && key !== "escape";
  const scrolls = stage.querySelector("[data-scrolls]") && !["enter", "escape"].includes(key);
  if (!key || presses || types || scrolls || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  tabbing = false;
  root.classList.add("keyboard");
  if (!(event.repeat && key === "enter")) answer("key", key);
});

window.addEventListener("popstate", () => {
  if (stage.querySelector("[data-back]")) answer("key", "escape");
});

// After a sleep, a dead socket can look open.
document.addEventListener("visibilitychange", () => (document.hidden ? tellPresence() : connect()));
window.addEventListener("pageshow", (event) => event.persisted && connect());
window.addEventListener("online", () => socket && connect());
window.addEventListener("pagehide", hangUp);
connect();
