// Making elements. Words go in as text, never as markup.

/**
 * Appends an element. `part` is both its class and its name for `::part()`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} parent
 * @param {Tag} tag
 */
export function element(parent, tag, part = "", text = "") {
  const child = parent.appendChild(document.createElement(tag));
  if (part) child.part.value = child.className = part;
  child.textContent = text;
  return child;
}

/**
 * Writing the same words again would clear a selection, and make a screen reader repeat them.
 * @param {Node} node
 * @param {string} text
 */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
