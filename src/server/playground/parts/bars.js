// Each action's value, as a bar to the left or right of zero.

import { h } from "../core/dom.js";
import { label, signedPercent } from "../core/format.js";

/**
 * @param {ActionValue[]} values
 * @param {string} best
 */
export function bars(values, best) {
  const least = Math.min(0, ...values.map(({ ev }) => ev));
  const span = Math.max(0, ...values.map(({ ev }) => ev)) - least || 1;
  const rows = values.map(({ action, ev }) => {
    const track = h("span", { class: "track" }, h("span", { class: `bar ${action}` }));
    track.style.setProperty("--zero", `${(-least / span) * 100}%`);
    track.style.setProperty("--start", `${((Math.min(ev, 0) - least) / span) * 100}%`);
    track.style.setProperty("--length", `${(Math.abs(ev) / span) * 100}%`);
    const value = h("span", { class: "number" }, signedPercent(ev));
    return h(
      "li",
      { class: action === best && "best" },
      h("span", {}, label(action)),
      track,
      value,
    );
  });
  return h("ul", { class: "bars", "aria-label": "Value of each action" }, rows);
}
