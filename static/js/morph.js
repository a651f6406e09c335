// A swap that patches the page in place, so that focus, typed text and open panels survive.

const keyOf = (node) =>
  `${node.nodeName} ${node.id || node.dataset.key || node.getAttribute("name") || node.classList[0]}`;

function morph(old, fresh, root) {
  if (fresh.hasAttribute("data-slot") || old.isEqualNode(fresh)) return;
  if (old.beingFilled && old !== root) {
    old.dispatchEvent(new Event("outdated", { bubbles: true }));
    return;
  }
  const source = old.typedIn ? old : fresh;
  const { value, checked } = source;
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh, root);
  if (old.matches("[type=checkbox], [type=radio]")) old.checked = checked;
  else if (old.matches("input, select") && old.value !== value) old.value = value;
}

function morphChildren(old, fresh, root) {
  const spare = [...old.children];
  const wanted = [...fresh.childNodes].map((child) => {
    const isElement = child.nodeType === Node.ELEMENT_NODE;
    const index = isElement ? spare.findIndex((node) => keyOf(node) === keyOf(child)) : -1;
    if (index < 0) return child;
    const [match] = spare.splice(index, 1);
    morph(match, child, root);
    return match;
  });
  for (const child of [...old.childNodes]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    const there = old.childNodes[index] ?? null;
    if (there === child) return;
    if (child.isConnected && old.moveBefore) old.moveBefore(child, there);
    else old.insertBefore(child, there);
  });
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild, target);
    return [target];
  },
});

document.addEventListener("input", ({ target }) => (target.typedIn = true));

// The server draws these forms again from what they send, so its answer may then overwrite it.
document.addEventListener("htmx:beforeRequest", ({ target }) => {
  for (const field of target.closest("[data-redrawn]")?.elements ?? []) field.typedIn = false;
});
