// The declaration form. The server works out every pool and chance; this only asks it to.

let redraws = Promise.resolve();

// One after another, so that three quick presses of + are three dice.
function redraw(form, press = "") {
  form.beingFilled = true;
  const send = () => form.isConnected && htmx.ajax("POST", "redraw", { source: form, values: { press } });
  redraws = redraws.then(send).catch(() => {});
}

function onForm(type, handle) {
  document.addEventListener(type, (event) => {
    const form = event.target.closest?.(".declaration");
    if (form) handle(form, event);
  });
}

onForm("input", (form) => (form.beingFilled = true));
onForm("focusin", (form, { target }) => {
  if (target.matches("input, select")) form.beingFilled = true;
});
onForm("outdated", (form) => redraw(form));
onForm("change", (form, { target }) => {
  if (!target.matches("[data-press-list]")) return target.closest(".draft") && redraw(form);
  redraw(form, target.value);
  target.value = "";
});
// A folded form comes without its longer lists.
document.addEventListener("click", ({ target }) => {
  const form = target.closest(".unfold")?.closest(".desk").querySelector(".declaration");
  if (form) redraw(form);
});
onForm("click", (form, { target }) => {
  const button = target.closest("[data-press]");
  if (button) redraw(form, button.dataset.press);
});

onForm("htmx:confirm", (form, event) => {
  if (event.detail.path !== "declare") return;
  event.preventDefault();
  redraws = redraws.then(() => {
    form.beingFilled = false;
    return event.detail.issueRequest(true);
  }).catch(() => {});
});
onForm("htmx:afterRequest", (form, { detail }) => {
  if (detail.xhr.status !== 204) form.beingFilled = true;
});
