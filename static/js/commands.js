// Sending commands: once each, with a word when one does not get through.

const notice = document.getElementById("notice");
const dialog = document.getElementById("dialog");
const dialogBody = document.getElementById("dialog-body");

htmx.config.responseHandling = [
  { code: "204", swap: false },
  { code: "^(2..|409|422)$", swap: true },
  { code: "...", swap: false, error: true },
];

function say(sentence) {
  if (sentence !== undefined) notice.textContent = sentence;
  notice.togglePopover?.(false);
  notice.togglePopover?.(notice.textContent !== "");
}

const randomKey = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

document.addEventListener("htmx:configRequest", ({ target, detail }) => {
  if (detail.verb !== "post") return;
  // The same press after a failure keeps its key, so the server counts it once.
  const content = detail.path + new URLSearchParams(detail.formData);
  if (target.unanswered?.content !== content) target.unanswered = { content, key: randomKey() };
  detail.headers["X-Request-Key"] = target.unanswered.key;
  detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  say("");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  if (status === 0) say("Not sent: there is no connection. Press it again; it will count once.");
  else if (status > 404 && detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) say(detail.xhr.responseText);
  else if (status === 413) say("Not accepted: that is too large.");
  else if (status >= 500) say("Not saved: the server had a fault. Press it again; it will count once.");
  else if (status === 403) say("Not accepted: this page’s cookies are gone. Reload it.");
  else if (status === 404) say("That is no longer there, or no longer open to you.");
  if (status > 0 && status < 500) detail.requestConfig.elt.unanswered = null;
});

// A push can remove a form before its answer comes. htmx would then find none of the answer's
// targets, and pour it over the whole page. Only its sentence is still of use.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt.isConnected) return;
  detail.shouldSwap = false;
  const answer = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  say(answer.getElementById("notice")?.textContent);
});

document.addEventListener("htmx:oobAfterSwap", ({ detail: { target } }) => {
  if (target === notice) say();
  if (target !== dialogBody || dialog.open) return;
  document.querySelector(".menu")?.removeAttribute("open");
  dialog.showModal();
});
notice.addEventListener("click", () => say(""));
dialog.addEventListener("close", () => dialogBody.replaceChildren());
document.addEventListener("done", ({ target }) => {
  if (dialog.contains(target)) dialog.close();
  target.querySelector(".menu")?.removeAttribute("open");
});

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    // The second half of a double click would land on the next fighter's button.
    if (event.detail > 1 && button.matches("[data-once]")) {
      event.preventDefault();
      event.stopPropagation();
    }
    // After a mouse click, Space is Next again and not this button.
    if (event.detail && !button.closest("dialog, [data-redrawn]")) button.blur();
    if (button.matches("[data-copy]")) {
      button.previousElementSibling.select();
      navigator.clipboard?.writeText(button.previousElementSibling.value).then(() => say("Copied."));
    }
  },
  true,
);

document.addEventListener("keydown", (event) => {
  const { target, key, repeat } = event;
  if (target.matches("input, select, textarea") && key !== "Enter") return;
  if (repeat && (key === " " || key === "Enter")) event.preventDefault();
  if (repeat || dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === " " && target.matches("button, summary")) return;
  const name = key === " " ? "Space" : CSS.escape(key.toUpperCase());
  const button = document.querySelector(`[aria-keyshortcuts="${name}"]`);
  if (button) {
    event.preventDefault();
    button.click();
  }
});
