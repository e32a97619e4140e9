// Redraws by changing only what differs, so that focus, scroll, open details
// and CSS transitions survive. Unlike idiomorph it passes over equal subtrees,
// which is most of a chart from one step to the next, and it is a quarter of the size.

/**
 * Makes the children of `region` match `html`.
 * @param {Element} region
 * @param {string} html
 */
export function morph(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(region, template.content);
}

/**
 * Makes each control show what its markup says. Typing and clicking change a
 * control without changing its markup, so a redraw alone would not.
 * @param {Element} root
 * @param {Element | null} inUse the control being typed into or dragged, which is left alone
 */
export function resetControls(root, inUse) {
  for (const control of root.querySelectorAll("[data-region] :is(input, select)[data-action]")) {
    if (control === inUse) continue;
    if (control instanceof HTMLSelectElement) {
      const chosen = [...control.options].findIndex((option) => option.defaultSelected);
      const index = Math.max(chosen, 0);
      if (control.selectedIndex !== index) control.selectedIndex = index;
    } else if (control instanceof HTMLInputElement) {
      if (control.type === "checkbox" || control.type === "radio") control.checked = control.defaultChecked;
      else if (control.value !== control.defaultValue) control.value = control.defaultValue;
    }
  }
}

/**
 * Lights everything that is about one queue or app, and nothing else.
 * @param {Element} root
 * @param {string} subject
 */
export function light(root, subject) {
  for (const element of root.querySelectorAll(".is-linked")) element.classList.remove("is-linked");
  if (!subject) return;
  for (const element of root.querySelectorAll(`[data-link="${CSS.escape(subject)}"]`))
    element.classList.add("is-linked");
}

/**
 * @param {Element} parent
 * @param {ParentNode} wanted
 */
function morphChildren(parent, wanted) {
  let old = parent.firstChild;
  /** @type {Map<string, Element> | undefined} */
  let byId;
  for (const next of [...wanted.childNodes]) {
    const id = idOf(next);
    if (id && idOf(old) !== id) {
      byId ??= new Map([...parent.children].map((child) => [child.id, child]));
      const match = byId.get(id);
      byId.delete(id);
      // Dropping what lies before the match, rather than moving it, keeps its focus.
      if (old && match && old.compareDocumentPosition(match) === Node.DOCUMENT_POSITION_FOLLOWING) {
        removeUntil(old, match);
        old = match;
      }
    }
    if (old && idOf(old) === id && old.nodeName === next.nodeName) {
      morphNode(old, next);
      old = old.nextSibling;
    } else {
      parent.insertBefore(next, old);
    }
  }
  removeUntil(old, null);
}

/**
 * @param {ChildNode} node
 * @param {ChildNode} wanted
 */
function morphNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (!(node instanceof Element && wanted instanceof Element)) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  // Whether a <details> is open is the reader's choice.
  const keptAttribute = node.localName === "details" ? "open" : "";
  for (const name of node.getAttributeNames()) {
    if (name !== keptAttribute && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (name !== keptAttribute && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}

/**
 * @param {ChildNode | null} node
 * @param {ChildNode | null} end
 */
function removeUntil(node, end) {
  while (node && node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}

/**
 * @param {Node | null} node
 * @returns {string}
 */
function idOf(node) {
  return (node instanceof Element && node.getAttribute("id")) || "";
}
