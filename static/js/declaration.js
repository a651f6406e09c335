// The declaration form. The server works out every pool and chance; this only asks it to.

const SHUT_AFTER = 300; // ms, so that the second half of a double tap lands on the same tile
const unfoldOf = (form) => form.closest(".declarer")?.querySelector(".unfold");
const nextPaint = () => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
const afterItsNotice = () => new Promise((later) => setTimeout(later)); // so that a waiting press has the last word

// `beingFilled` keeps pushes from overwriting a form. `edited` says that somebody has changed it.
// A `press` that is a function is worked out when its turn comes. `pick` names the radio buttons.
function redraw(form, press = "", pick = "") {
  form.beingFilled = true;
  form.edited ||= press !== "";
  const send = () => {
    const values = {
      press: press.call ? press() : press,
      folded: unfoldOf(form)?.open === false || "",
      partial: form.matches("[data-partial]:not(:has([data-fetches][open]))") || "",
    };
    form.pickSent = pick;
    return form.isConnected && htmx.ajax("POST", "redraw", { source: form, values }).catch(afterItsNotice);
  };
  const drawn = inTurn(form, send);
  const repeatAll = document.querySelector("#all form");
  if (repeatAll) inTurn(repeatAll, () => drawn);
  return drawn;
}

// A step is known by its place in the list, so none can be tapped while they may be changing places.
async function rearrange(form, press, pick) {
  const drawn = (form.rearranging = redraw(form, press, pick));
  form.classList.add("rearranging");
  await drawn;
  form.classList.toggle("rearranging", form.rearranging !== drawn);
}

function onForm(type, handle) {
  const listen = (event) => {
    const form = event.target.closest?.(".declaration");
    if (form) handle(form, event);
  };
  document.addEventListener(type, listen, type === "toggle"); // which does not bubble
}

onForm("input", (form) => (form.beingFilled = form.edited = true));
onForm("focusin", (form, { target }) => {
  if (target.matches("input, select")) form.beingFilled = true;
});
onForm("outdated", (form) => redraw(form));
onForm("change", (form, { target }) => {
  if (!target.closest(".draft")) return;
  const pick = target.type === "radio" ? target.name : "";
  if (pick) (form.picks ??= new Map()).set(pick, target.value);
  const picker = target.closest("[data-picked]");
  inTurn(form, nextPaint); // on a slow phone, sending takes longer than showing the tap
  const latest = () => (pick ? form.querySelector(`[name="${pick}"]:checked`) : target)?.dataset.press ?? "";
  if (target.dataset.press) rearrange(form, latest, pick);
  else redraw(form, picker ? () => picker.dataset.picked : "", pick);
});
onForm("click", (form, { target, detail }) => {
  const button = target.closest("button[data-press]");
  const isStepper = button?.closest(".stepper");
  const again = detail > 1 || button?.matches(".pressed, .rearranging :is(.share, .step) *");
  if (button && (isStepper || !again)) {
    button.classList.add("pressed"); // until the form is redrawn
    (isStepper ? redraw : rearrange)(form, button.dataset.press);
  }
  const closed = target.closest("label[title]");
  if (closed) say(closed.title);
  // The arrow keys click too, and must be able to go through the whole list.
  const all = detail && target.closest(".tile:not([title])")?.closest(".picker").querySelector(".all[open]");
  if (all) setTimeout(shut, SHUT_AFTER, all);
});

function shut(all) {
  all.open = false;
  all.scrollIntoView({ block: "nearest" });
}

// A form comes without its longer lists, so opening one fetches them.
onForm("toggle", async (form, { target }) => {
  if (target.matches("[data-partial] [data-fetches][open]")) await redraw(form);
  const opened = target.matches(".more[open]") ? target.parentElement : target.matches(".why[open]") && target;
  opened?.nextElementSibling?.scrollIntoView({ block: "nearest" });
});
document.addEventListener(
  "toggle",
  ({ target }) => {
    const form = target.matches(".unfold") && target.closest(".declarer").querySelector(".declaration");
    if (form && (target.open || form.beingFilled)) redraw(form);
  },
  true,
);

onForm("htmx:beforeRequest", (form, { detail }) => {
  form.picks?.clear();
  if (isPress(detail.requestConfig)) form.beingFilled = false;
});
// The reply to a tile that has been passed over would take away fields which the later one needs.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const form = detail.requestConfig.elt;
  if (!isPress(detail.requestConfig) && form.picks?.has(form.pickSent)) detail.shouldSwap = false;
});
onForm("htmx:afterRequest", (form, { detail }) => {
  if (detail.xhr.status !== 204) form.beingFilled = true;
  // A tile that only asks for a change must not go on showing one that was never made.
  if (!detail.successful) {
    form.lostChanges = (form.lostChanges ?? 0) + !isPress(detail.requestConfig);
    for (const input of form.querySelectorAll("input[data-press]")) input.checked = input.defaultChecked;
  }
  for (const button of form.querySelectorAll(".pressed")) button.classList.remove("pressed");
  // The reply knows nothing of a tile that was tapped while it was on its way.
  for (const radio of form.querySelectorAll("[type=radio]")) {
    if (form.picks?.get(radio.name) === radio.value) radio.checked = true;
  }
});
onForm("done", (form) => {
  form.edited = false;
  unfoldOf(form)?.removeAttribute("open");
});

// "All repeat" takes each form that the GM has changed as it stands.
const editedForms = () =>
  [...document.querySelectorAll("#declarers .declarer:not(.unseen) .declaration")].filter((form) => form.edited);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.path !== "repeat-all") return;
  for (const form of editedForms()) detail.formData.set(form.id, new URLSearchParams(new FormData(form)));
});

function choicesOn(form) {
  const fields = form.querySelectorAll(".draft [name]:is(select, [type=checkbox], [type=radio]:checked):not(.goal *)");
  return new Map([...fields].map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]));
}

// Gives a function that says whether the form has since come to contradict what it shows now.
function watchChoices(form) {
  const { lostChanges = 0 } = form;
  const seen = form.querySelector(".pressed") ? new Map() : choicesOn(form); // a button may renumber the fields
  const differs = ([name, value]) => seen.has(name) && seen.get(name) !== value;
  return () => form.lostChanges > lostChanges || [...choicesOn(form)].some(differs);
}

// On a slow line a press waits for the redraws before it, and must not then declare something else.
document.addEventListener("press:queued", ({ detail: { press, button } }) => {
  const own = press.form.matches(".declaration") && !button?.name ? [press.form] : [];
  const watches = (press.form.closest("#all") ? editedForms() : own).map(watchChoices);
  press.formHasChanged = () => watches.some((changed) => changed());
});

// A phone may drop the page while its player is in another app, so a draft outlasts a reload.
document.addEventListener("visibilitychange", () => {
  const edited = [...document.querySelectorAll("#declarers .declaration")].filter((form) => form.edited);
  const drafts = edited.map((form) => [form.id, [...new FormData(form)]]);
  sessionStorage.setItem(`drafts ${location.pathname}`, JSON.stringify(drafts));
});
onForm("htmx:configRequest", (form, { detail }) => {
  if (!form.restoring) return;
  for (const name of new FormData(form).keys()) detail.formData.delete(name);
  for (const [name, value] of form.restoring) detail.formData.append(name, value);
  form.restoring = null;
});
addEventListener("load", () => {
  for (const [id, fields] of JSON.parse(sessionStorage.getItem(`drafts ${location.pathname}`)) ?? []) {
    const form = document.getElementById(id);
    if (form) redraw(Object.assign(form, { edited: true, restoring: fields }));
  }
});
