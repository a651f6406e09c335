// The socket: showing when it is down, bringing it back, and fitting the screen to what it brings.

const connection = document.getElementById("connection");
const REFUSED = 4403;
const CROWDED = 4429;
const SILENCE = 60_000; // the server sends a heartbeat more often than this
let socket, lastHeard, pushes = 0, formsToFill = 0;

htmx.config.wsReconnectDelay = (tries) => Math.min(250 * 2 ** tries, 3000);
htmx.createWebSocket = (url) => {
  lastHeard = Date.now();
  socket = new WebSocket(url);
  // htmx comes back only after some codes. Every end but a refusal is worth another try.
  socket.addEventListener("close", (event) => {
    if (event.code === REFUSED) return;
    event.stopImmediatePropagation();
    giveUp(event.target);
    if (event.code === CROWDED) show("This view is open in too many tabs. Close one, and this one connects.");
  });
  return socket;
};

function giveUp(dead) {
  const lost = dead.onclose;
  dead.onclose = null;
  dead.close();
  lost?.({ code: 1006 });
}

function show(sentence) {
  connection.textContent = sentence;
  connection.hidden = !sentence;
  document.body.classList.toggle("connected", !sentence);
}

document.addEventListener("htmx:wsClose", ({ detail }) => {
  if (detail.event.code !== REFUSED) return show("Connection lost. Reconnecting…");
  show("This page is no longer open to you: its link was replaced, or you signed out.");
  document.querySelector("main").replaceChildren();
});

document.addEventListener("htmx:wsAfterMessage", () => {
  lastHeard = Date.now();
  pushes += 1;
  if (!document.body.classList.contains("connected")) show("");
  fit();
  bringUpNow();
});

// A player who has scrolled down to the log would not see that the table is waiting for them.
// One who has scrolled down a long form and sent it would not see what comes of it.
function bringUpNow() {
  const prompt = document.querySelector(".seat #now.yours .choice");
  const forms = document.querySelectorAll(".seat .desk:not(.planned)").length;
  const news = (prompt && !prompt.broughtUp) || forms < formsToFill;
  formsToFill = forms;
  if (prompt) prompt.broughtUp = true;
  if (news && !document.activeElement.matches("input, select")) scrollTo(0, 0);
}

setInterval(() => Date.now() - lastHeard > SILENCE && socket.readyState < 2 && giveUp(socket), 2000);
addEventListener("offline", () => socket.readyState < 2 && giveUp(socket));

// A stale command's reply holds the whole view. If a push has overtaken it, keep only its sentence.
document.addEventListener("htmx:beforeRequest", ({ detail }) => (detail.xhr.pushes = pushes));
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status === 409 && detail.xhr.pushes !== pushes) {
    detail.serverResponse = detail.serverResponse.replace(/(<\/div>).*/s, "$1");
  }
});

function fit() {
  for (const panel of document.querySelectorAll("[data-fit]")) {
    for (let size = 1; size > 0.2; size -= 0.04) {
      panel.style.fontSize = `${size}em`;
      if (panel.scrollHeight <= panel.clientHeight) break;
    }
  }
}
addEventListener("resize", fit);
fit();
