// Panels, figures and tables that the views share.

import { h } from "../core/dom.js";

/**
 * @param {string} title
 * @param {Content[]} content
 */
export const panel = (title, ...content) =>
  h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), content);

/**
 * @param {string} name
 * @param {string} value
 * @param {Content} [note]
 */
export const figure = (name, value, note, tone = "") =>
  h(
    "div",
    { class: "figure", role: "group", "aria-label": name },
    h("span", {}, name),
    h("strong", { class: tone }, value),
    note && h("small", {}, note),
  );

/**
 * @param {string[]} headings one that ends in `#` heads a column of numbers
 * @param {Content[][]} rows
 */
export function dataTable(headings, rows) {
  const classes = headings.map((heading) => (heading.endsWith("#") ? "number" : undefined));
  const head = headings.map((text, i) => h("th", { class: classes[i] }, text.replace(/#$/, "")));
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell, i) => h("td", { class: classes[i] }, cell)),
    ),
  );
  const table = h(
    "table",
    { class: "data" },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
  return h("div", { class: "scroll" }, table);
}
