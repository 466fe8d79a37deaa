// Builds elements. Text only ever becomes a text node, so nothing that users type is markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined | ((event: any) => void)>} [attributes]
 *   A function listens for the event of that name.
 * @param {Content[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "string") element.setAttribute(name, value);
    else if (value) element.setAttribute(name, "");
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function nodes(content) {
  if (Array.isArray(content)) return content.flatMap(nodes);
  return content ? [content] : [];
}

/**
 * Replaces an element's children. If that takes away the focus, it goes to the new control with
 * the same `data-key`, or else to the first control.
 * @param {HTMLElement} element
 * @param {Content[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused !== element && element.contains(focused);
  element.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const key = focused?.getAttribute("data-key");
  const controls = [...element.querySelectorAll("button, input, a")];
  const next = controls.find((c) => key && c.getAttribute("data-key") === key) ?? controls[0];
  (next instanceof HTMLElement ? next : element.closest("main"))?.focus({ preventScroll: true });
}
