// Sending presses so that each counts once, and saying what came of one that did not go well.
//
// A press gets a random key, which its form keeps and sends again until the press is answered. The
// server does nothing for a key that it knows. The key is made here because pushed HTML is shared.

const isLiveView = document.getElementById("connection") !== null;
const STILL_SENDING = "Your press is on its way. The line is slow.";
const NO_CONNECTION = "There is no connection, so that was not done.";
const UNEXPLAINED = {
  400: "Not accepted: the server could not read that. Reload this page and try again.",
  403: "Not accepted: this page’s cookies are gone. Reload it.",
  404: "That is no longer there, or no longer open to you.",
  413: "Not accepted: that is too large.",
};
let unanswered; // the last press whose reply was lost, until it is known to have counted
let inFlight; // the last press that was sent, until its reply comes
const GRACE = 300; // ms by which a reply may trail its push on a sound line

const randomKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");
const isPress = ({ verb, path }) => verb === "post" && path !== "redraw";

// A form's requests go one after another. htmx's own queue would drop all but the last.
function inTurn(form, job) {
  return (form.queue = (form.queue ?? Promise.resolve()).then(job).catch(() => {}));
}

document.addEventListener("htmx:confirm", (event) => {
  if (!isPress(event.detail)) return;
  event.preventDefault();
  const { elt: form, triggeringEvent, issueRequest } = event.detail;
  const button = triggeringEvent?.submitter ?? (form.matches("button") ? form : null);
  const words = [...(button?.childNodes ?? [])].map((node) => node.textContent.trim());
  const label = button?.getAttribute("aria-label") ?? words.find(Boolean);
  const name = label ? `“${label}”` : "the change";
  const content = button && `${name} ${new URLSearchParams(new FormData(button.form ?? undefined))}`;
  if (button && form.sending === content) return say(STILL_SENDING);
  form.sending = content;
  const press = { form, name, content };
  document.dispatchEvent(new CustomEvent("press:queued", { detail: { press, button } }));
  inTurn(form, async () => {
    await send(press, issueRequest);
    if (form.sending === content) form.sending = null;
    document.dispatchEvent(new CustomEvent("press:settled", { detail: { form, button, accepted: press.accepted } }));
  });
});

async function send(press, issueRequest) {
  const { form, name } = press;
  // If a press with no reply did count, this one may be its repeat, on a page that has moved on.
  const overtaken = await overtakenPress(press);
  unanswered ??= overtaken;
  if (unanswered && (await askAbout(unanswered)) !== false) {
    return say(`${notice.textContent} Your latest press was not sent.`);
  }
  unanswered = null;
  if (!form.isConnected || form.closest("dialog:not([open])")) {
    return say(`The page moved on before ${name} could be sent, so it did not count.`);
  }
  if (press.formHasChanged?.()) {
    return say(`The form is not as it was when you pressed ${name}, so that did not count. Look, and press again.`);
  }
  say("");
  const repeats = form.lostPress && form.lostPress.content === press.content;
  press.key = form.requestKey = repeats ? form.lostPress.key : randomKey();
  form.xhr = null;
  issueRequest(true);
  const { xhr } = form;
  if (!xhr) return; // the browser's own checks stopped it, and it says why
  inFlight = press;
  await (press.replied = new Promise((resolve) => xhr.addEventListener("loadend", resolve)));
  if (inFlight === press) inFlight = null;
  press.accepted = xhr.status === 204;
  if (notice.textContent === STILL_SENDING) say("");
  const lost = (xhr.status === 0 || xhr.status >= 500) && !press.counted;
  form.lostPress = lost ? press : null;
  if (lost) noteLost(press, xhr);
}

// A push can put the next Undo or Next under the finger while the last one's reply is still out.
async function overtakenPress({ form, name }) {
  const earlier = inFlight;
  if (earlier?.name !== name || earlier.counted || earlier.form.isConnected) return null;
  if (!form.closest("#now, #controls")) return null;
  return Promise.race([earlier.replied.then(() => null), new Promise((late) => setTimeout(late, GRACE, earlier))]);
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  if (!isPress(detail)) return;
  detail.headers["X-Request-Key"] = detail.elt.requestKey;
  // htmx sends the button that has the focus now, which after a wait may be another.
  const button = detail.triggeringEvent?.submitter;
  if (!button) return;
  for (const { name } of detail.elt.querySelectorAll("button[name]")) detail.formData.delete(name);
  if (button.name) detail.formData.set(button.name, button.value);
});

// These listen to the request itself, since a push may remove its form before the reply comes.
document.addEventListener("htmx:beforeRequest", ({ detail: { xhr, requestConfig } }) => {
  const form = requestConfig.elt;
  if (form.matches("[data-poll]")) return;
  form.xhr = xhr;
  xhr.addEventListener("loadend", () => explain(xhr, form, isPress(requestConfig)));
  const upload = form.querySelector(".upload");
  if (!upload) return;
  upload.hidden = false;
  xhr.addEventListener("loadend", () => (upload.hidden = true));
  xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    upload.control.value = loaded / total;
  });
});

function explain(xhr, form, pressed) {
  const { status } = xhr;
  if (status >= 200 && status < 400) return;
  if (status === 409 || status === 422) return bringErrorIntoView(xhr, form);
  if (status > 0 && status < 500) {
    say(sentenceIn(xhr) ?? UNEXPLAINED[status] ?? `Not accepted: the server answered ${status}.`);
  } else if (!pressed && !unanswered) {
    say(sentenceIn(xhr) ?? (status ? "The server had a fault." : NO_CONNECTION));
  }
}

function sentenceIn(xhr) {
  const plain = xhr.status > 404 || xhr.status === 400;
  return plain && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : null;
}

// The reply has put its error in the form. If that cannot be seen, the notice says it instead.
function bringErrorIntoView(xhr, form) {
  const reply = new DOMParser().parseFromString(xhr.responseText, "text/html");
  if (reply.getElementById("notice")) return say(reply.getElementById("notice").textContent);
  const error = form.isConnected ? form.querySelector(".error:not(:empty)") : null;
  for (let fold = error?.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  if (error?.offsetParent) error.scrollIntoView({ block: "center" });
  else say(reply.querySelector(".error:not(:empty)")?.textContent ?? "That was not accepted.");
}

function noteLost(press, xhr) {
  press.cause = xhr.status ? (sentenceIn(xhr) ?? "The server had a fault.") : "";
  if (!isLiveView) {
    return say(`${press.cause || "Not sent, or not answered."} Press it again; it will count once.`);
  }
  unanswered = press;
  sayInDoubt(press);
  askAbout(press);
}

function sayInDoubt({ cause, name }) {
  say(`${cause || "Not sent, or not answered."} This page will say whether ${name} counted as soon as it can.`);
}

// True or false; or undefined if the server cannot be reached, and then it is asked again.
async function askAbout(press) {
  clearTimeout(press.retry);
  const counted = await fetch(`counted/${press.key}`, { signal: AbortSignal.timeout(htmx.config.timeout) })
    .then((reply) => (reply.status === 404 ? { counted: false } : reply.json()))
    .then((answer) => answer.counted, () => undefined);
  if (unanswered !== press) return counted;
  if (counted === undefined) {
    sayInDoubt(press);
    press.retry = setTimeout(() => unanswered === press && askAbout(press), 2000);
  } else if (counted) {
    unanswered = press.form.lostPress = null;
    htmx.trigger(press.form, "done");
    say(`There was no reply, but ${press.name} counted.`);
  } else if (press.counted === undefined || notice.textContent) {
    say(`${press.cause || "Not sent."} You can try again: ${press.name} did not count.`);
  }
  press.counted = counted;
  return counted;
}

// A request that was only slow can still arrive, and its push is the sign of that.
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  if (unanswered && detail.message.trim()) askAbout(unanswered);
  if (notice.textContent === NO_CONNECTION) say("");
});
