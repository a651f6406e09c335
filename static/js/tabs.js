// A seat's tabs, and what must be seen whichever of them is open. Wide pages have columns instead.

const seat = document.querySelector("main");
const tabs = [...document.querySelectorAll("[role=tab]")];
const stagePart = document.querySelector(".stage-part");
const tabbed = matchMedia("(width < 46em)");
const GLANCE = 4000; // ms for which a reveal may cover a form that is due
const formsToFill = () => document.querySelectorAll(".declarer:not(.planned)").length;
const endingOnShow = () => Boolean(stagePart.querySelector(".finale"));
let ending = endingOnShow();
let asked = prompts(), forms = formsToFill(), revealed = stagePart.textContent, dockTimer;

function openTab(name) {
  if (name !== seat.dataset.tab) {
    dock(false);
    scrollTo(0, 0);
  }
  seat.dataset.tab = name;
  for (const tab of tabs) {
    const open = tab.value === name, panel = document.getElementById(`${tab.value}-panel`);
    tab.setAttribute("aria-selected", open);
    tab.tabIndex = open ? 0 : -1;
    if (panel) panel.role = open && tabbed.matches ? "tabpanel" : null;
  }
}

for (const tab of tabs) {
  tab.addEventListener("click", () => openTab(tab.value));
  tab.addEventListener("keydown", ({ key }) => {
    const shown = tabs.filter((each) => each.offsetParent);
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const next = shown.at((shown.indexOf(tab) + step) % shown.length);
    openTab(next.value);
    next.focus();
  });
}
tabbed.addEventListener("change", () => openTab(seat.dataset.tab));
openTab("act");

// Each thing that waits for this player. A plan that is ready commits itself, and asks nothing.
function prompts() {
  const waiting = "#now .choice, .declarer:is(.due:not(.planned), :has(.warning))";
  return [...document.querySelectorAll(waiting)].map((each) => `${each.id} ${each.classList.contains("due")}`);
}

// A docked reveal floats above the tabs.
function dock(docked) {
  clearTimeout(dockTimer);
  stagePart.classList.toggle("docked", docked);
}

function showReveal() {
  const stage = document.getElementById("stage");
  dock(false);
  if (!stage.textContent.trim() || !tabbed.matches) return;
  if (document.querySelector("#now [data-reach]")) return; // the map and its question need all the room
  const { top, height } = stage.getBoundingClientRect();
  if (height && top >= 0 && top < innerHeight * 0.6) return;
  dock(true);
  if (seat.dataset.tab === "act") dockTimer = setTimeout(undockAtRest, GLANCE);
}

function undockAtRest() {
  if (document.body.classList.contains("playing")) dockTimer = setTimeout(undockAtRest, GLANCE / 2);
  else dock(false);
}
document.getElementById("dismiss").addEventListener("click", () => dock(false));
// The next roll has begun, and its traits and its button need the room.
seat.addEventListener("change", ({ target }) => target.closest(".pad") && dock(false));

// Pushes, held-back pushes and replies all change the page, so it is the page that is watched.
new MutationObserver(() => {
  if (!stagePart.isConnected) return;
  const before = asked;
  asked = prompts();
  const isNew = asked.some((prompt) => !before.includes(prompt));
  const wasSent = forms > (forms = formsToFill()) && seat.dataset.tab === "act";
  // A prompt shows on every tab, so it need not take the composer from under a player's fingers.
  const isTalking = composer?.contains(document.activeElement) && composer.elements.text.value;
  if ((isNew && !isTalking) || (seat.dataset.tab === "map" && !document.querySelector("#map svg"))) openTab("act");
  if (isNew) dock(false);
  // A player at the end of a long form would otherwise miss what comes next.
  if ((isNew || wasSent) && !document.activeElement.matches("select, input:not([type])")) scrollTo(0, 0);
  if (isNew) document.getElementById("act-panel").scrollTop = 0;
  // The first roll takes the fight's ending from above the pad, which would leave the page scrolled past it.
  const endingWent = ending > (ending = endingOnShow());
  if (endingWent && seat.dataset.tab === "act" && !isTalking) scrollTo(0, 0);
  if (revealed !== (revealed = stagePart.textContent)) showReveal();
  placeMap();
}).observe(seat, { childList: true, subtree: true });

// A step that needs a spot keeps room for the map, which is laid over it. The map cannot go inside
// the form, since a push that takes the form away would take the map too.
function placeMap() {
  const room = document.querySelector(".map-room"), part = document.querySelector(".map-part");
  if (!room || !part) return;
  const inner = room.getBoundingClientRect(), outer = seat.getBoundingClientRect();
  part.style.setProperty("--room-top", `${inner.top - outer.top}px`);
  part.style.setProperty("--room-left", `${inner.left - outer.left}px`);
  part.style.setProperty("--room-width", `${inner.width}px`);
}
const resized = new ResizeObserver(placeMap);
for (const part of document.querySelectorAll("#act-panel > *")) resized.observe(part);
