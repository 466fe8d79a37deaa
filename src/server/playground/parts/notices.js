// What the page says when it has no answer, or an inexact one.

import { h } from "../core/dom.js";

/** @param {string} detail */
export function problemNotice(detail) {
  // The service marks names and input with backticks.
  const parts = detail.split(/`([^`]*)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));
  return h("p", { class: "notice problem", role: "alert" }, parts);
}

/** @param {Exactness} answer */
export const approximation = ({ exact, caveat }) =>
  !exact && h("p", { class: "notice caveat" }, h("b", {}, "Approximate"), caveat && `: ${caveat}`);
