// Labelled form controls.

import { h } from "../core/dom.js";
import * as link from "../core/link.js";

/**
 * @param {string} name
 * @param {() => void} click
 * @param {Record<string, string | boolean>} [attributes]
 */
export const button = (name, click, attributes = {}) =>
  h("button", { type: "button", "data-key": name, click, ...attributes }, name);

/**
 * @param {string} name
 * @param {HTMLElement} control
 */
export const field = (name, control) =>
  h("label", { class: "field" }, h("span", {}, name), control);

/**
 * @param {string} value
 * @param {(text: string) => void} changed
 */
export function textBox(value, changed, placeholder = "") {
  const input = h("input", { value, placeholder, autocapitalize: "off", spellcheck: "false" });
  input.addEventListener("change", () => changed(input.value.trim()));
  return input;
}

/**
 * A box that edits one of the link's settings.
 * @param {string} key
 * @param {string} placeholder
 */
export const settingBox = (key, placeholder) =>
  textBox(link.get(key) ?? "", (text) => link.edit({ [key]: text || null }), placeholder);

/**
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
export function toggle(checked, changed) {
  const input = h("input", { type: "checkbox", checked });
  input.addEventListener("change", () => changed(input.checked));
  return input;
}

/**
 * The key pressed, in upper case, unless it is being typed into a box or is the browser's own.
 * @param {KeyboardEvent} event
 */
export function shortcut(event) {
  const isTyping =
    event.target instanceof Element && event.target.matches("input, textarea, select");
  return isTyping || event.ctrlKey || event.metaKey || event.altKey ? "" : event.key.toUpperCase();
}
