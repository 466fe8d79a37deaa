// Takes cards out of the shoe, as the link's `seen`.

import { fill, h } from "../core/dom.js";
import { counted } from "../core/format.js";
import * as link from "../core/link.js";
import { VALUES } from "./cards.js";
import { button } from "./controls.js";

/** The `seen` of a request. */
export const seenCards = () => link.get("seen") || undefined;

/** @param {string[]} cards */
const save = (cards) => link.edit({ seen: cards.join(" ") || null });

/** @param {string} value */
function pile(value) {
  const seen = link.list("seen");
  const gone = seen.filter((card) => card === value).length;
  const last = seen.lastIndexOf(value);
  return h(
    "div",
    { class: "pile" },
    button(value, () => save([...seen, value]), {
      class: "rank",
      "aria-label": `Take out ${value}`,
    }),
    button(gone ? `−${gone}` : "0", () => save(seen.filter((_, index) => index !== last)), {
      class: "gone",
      "aria-label": `Put back ${value}, ${gone} out`,
      "data-key": `back ${value}`,
      disabled: gone === 0,
    }),
  );
}

export function shoePanel() {
  const element = h("section", { class: "panel", "aria-label": "Shoe" });

  function refresh() {
    const gone = link.list("seen").length;
    const hint = gone ? `${counted(gone, "card")} gone` : "Full. Click a card to take it out.";
    fill(
      element,
      h(
        "div",
        { class: "row" },
        h("h2", {}, "Shoe"),
        h("span", { class: "hint" }, hint),
        button("Refill", () => save([]), { disabled: gone === 0 }),
      ),
      h("div", { class: "piles" }, VALUES.map(pile)),
    );
  }

  return { element, refresh };
}
