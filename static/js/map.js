// The battlefield: the GM drags tokens, and a player taps where to go. The server draws the rest.

const SVG = "http://www.w3.org/2000/svg";
const field = () => document.querySelector("#map svg");
let dragged, lastSpot;

function pointOf({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(field().getScreenCTM().inverse());
}
const written = ({ x, y }) => `${+x.toFixed(1)}, ${+y.toFixed(1)}`;
const numbers = (text) => text.split(/[\s,;]+/).filter(Boolean).map(Number);

// The box that a tap fills in: the last one used, or else the first that play is waiting for.
function spotBox() {
  if (lastSpot?.isConnected) return lastSpot;
  return document.querySelector("#now [data-reach], :is(.seat .desk, .desk.due) [data-reach]");
}

function goTo(box, { x, y }) {
  const [fromX, fromY, yards] = numbers(box.dataset.reach);
  const share = Math.min(1, yards / Math.hypot(x - fromX, y - fromY));
  box.value = written({ x: fromX + (x - fromX) * share, y: fromY + (y - fromY) * share });
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
}

const goalList = (box) => box.closest(".goal, form").querySelector("select:has([value=spot])");

function shape(name, attributes) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

function showReach() {
  const svg = field(), box = spotBox();
  if (!svg || dragged) return;
  const planning = svg.querySelector("#planning");
  const frame = numbers(svg.dataset.frame);
  let [left, top, width, height] = frame;
  planning.replaceChildren();
  if (box) {
    const [x1, y1, r] = numbers(box.dataset.reach), [x2, y2] = numbers(box.value);
    planning.append(shape("circle", { cx: x1, cy: y1, r, class: "reach" }));
    if (goalList(box).value === "spot" && Number.isFinite(x2 + y2)) {
      planning.append(shape("line", { x1, y1, x2, y2 }), shape("circle", { cx: x2, cy: y2, r: 0.5 }));
    }
    const [right, bottom] = [Math.max(left + width, x1 + r), Math.max(top + height, y1 + r)];
    [left, top] = [Math.min(left, x1 - r), Math.min(top, y1 - r)];
    [width, height] = [right - left, bottom - top];
  }
  svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  svg.style.setProperty("--zoom", Math.max(width / frame[2], height / frame[3]));
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-reach]")) Object.assign(goalList(target), { value: "spot", typedIn: true });
});
document.addEventListener("focusin", ({ target }) => {
  lastSpot = target.closest(".action, .choice form")?.querySelector("[data-reach]") ?? lastSpot;
});
for (const type of ["input", "focusin", "htmx:wsAfterMessage", "htmx:afterSwap"]) {
  document.addEventListener(type, showReach);
}

// With Shift, the arrow keys in a spot's box move it a yard.
document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!step || !event.shiftKey || !event.target.matches("[data-reach]")) return;
  event.preventDefault();
  const [x, y] = numbers(event.target.value || event.target.dataset.reach);
  if (Number.isFinite(x + y)) goTo(event.target, { x: x + step[0], y: y + step[1] });
});

document.addEventListener("click", (event) => {
  if (!event.target.closest("#map svg") || event.target.closest("[data-fight] .token")) return;
  const box = spotBox(), form = document.querySelector(":is(.seat .desk, .desk.due) .declaration");
  if (box) goTo(box, pointOf(event));
  else if (form) redraw(form, `go:${written(pointOf(event))}`);
});

document.addEventListener("pointerdown", (event) => {
  const token = event.target.closest("[data-fight] .token");
  if (!token || event.button) return;
  dragged = { token, from: token.getAttribute("transform"), x: event.clientX, y: event.clientY };
  token.setPointerCapture(event.pointerId);
});
document.addEventListener("pointermove", (event) => {
  if (!dragged || Math.hypot(event.clientX - dragged.x, event.clientY - dragged.y) < 4) return;
  dragged.to = pointOf(event);
  dragged.token.transform.baseVal.getItem(0).setTranslate(dragged.to.x, dragged.to.y);
});
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => {
    if (!dragged) return;
    const { token, from, to } = dragged, path = `fighter/${token.id.replace("token-", "")}`;
    dragged = null;
    token.setAttribute("transform", from); // the push moves it, once the server has
    if (type === "pointercancel") return;
    if (!to) htmx.ajax("GET", path, { source: "#map" });
    else htmx.ajax("POST", `${path}/place`, { source: "#map", values: { at: written(to), fight: field().dataset.fight } });
  });
}
