// Brings part of a page up to date in place. What has not changed is not touched, so it keeps the
// focus, the selection, its scroll position and whatever was typed or opened in it.

/** The page or its reader sets these after drawing. */
const KEPT_ATTRIBUTES = new Set(["open", "tabindex", "aria-busy"]);

/** An element with a `data-key` is only ever matched with itself, so a click cannot land on another row's button.
 * @param {Node} node */
const kindOf = (node) => (node instanceof Element ? `${node.nodeName} ${node.getAttribute("data-key") ?? node.className}` : node.nodeName);

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  if (!(old instanceof Element && fresh instanceof Element)) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && !KEPT_ATTRIBUTES.has(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) old.onclick = fresh.onclick;
  patchChildren(old, [...fresh.childNodes]);
}

/** @param {Element} parent @param {Node[]} wanted */
function patchChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const old of parent.childNodes) unused.set(kindOf(old), [...(unused.get(kindOf(old)) ?? []), old]);
  const children = wanted.map((fresh) => {
    const old = unused.get(kindOf(fresh))?.shift();
    if (old) patch(old, fresh);
    return old ?? fresh;
  });
  for (const old of [...unused.values()].flat()) old.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** Makes the children of `parent` look like `wanted`. If the focused element goes, what held it gets the focus.
 * @param {Element} parent @param {Node[]} wanted */
export function morph(parent, wanted) {
  const heirs = [];
  for (let heir = document.activeElement; heir && parent.contains(heir); heir = heir.parentElement) heirs.push(heir);
  patchChildren(parent, wanted);
  const heir = heirs.find((element) => element.isConnected);
  if (!(heir instanceof HTMLElement) || heir === document.activeElement) return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}
