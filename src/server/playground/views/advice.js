// Advice: what each action is worth with these cards.

import { ask } from "../core/api.js";
import { curl } from "../core/curl.js";
import { h } from "../core/dom.js";
import { label, signedPercent } from "../core/format.js";
import * as link from "../core/link.js";
import { bars } from "../parts/bars.js";
import { RANKS } from "../parts/cards.js";
import { field, settingBox, textBox } from "../parts/controls.js";
import { panel } from "../parts/layout.js";
import { approximation } from "../parts/notices.js";
import { outlet } from "../parts/outlet.js";
import { seenCards, shoePanel } from "../parts/shoe.js";
import { chosenRules } from "../rules/chosen.js";
import { cardPicker } from "./card-picker.js";

/** @param {Advice} answer */
function verdict(answer) {
  const { action, basic_action, insurance } = answer;
  const byChart = basic_action !== action && `the chart says ${label(basic_action).toLowerCase()}`;
  return [
    h(
      "div",
      { class: "verdict" },
      h("strong", { class: action }, label(action)),
      h("span", { class: "hint" }, answer.read_as, byChart && `; ${byChart}`),
    ),
    h("p", {}, answer.explanation),
    approximation(answer),
    bars(answer.actions, action),
    h(
      "p",
      { class: "hint" },
      "Expected net as a share of your bet, with best play afterwards.",
      insurance && ` Insurance nets ${signedPercent(insurance.ev)} of its stake.`,
    ),
  ];
}

/** @type {View} */
export const advice = {
  name: "advice",
  title: "Advice",
  keys: ["hand", "dealer", "q", "seen", "true_count", "split_hands"],
  mount(showCurl) {
    const picker = cardPicker((hand, dealer) =>
      link.edit({ hand: hand.join(" "), dealer, q: null }),
    );
    const words = textBox(
      "",
      (q) => link.edit({ q: q || null, hand: null, dealer: null }),
      "soft 18 vs 9",
    );
    const shoe = shoePanel();
    const result = outlet("panel");
    result.element.ariaLive = "polite";

    function refresh() {
      const q = link.get("q");
      const hand = q ? [] : link.list("hand", "8 8");
      const dealer = q ? "" : (link.get("dealer") ?? "6");
      const body = {
        ...(q ? { q } : { hand: hand.join(" "), dealer }),
        rules: chosenRules(),
        seen: seenCards(),
        true_count: link.get("true_count") ?? undefined,
        split_hands: link.get("split_hands") ?? undefined,
      };
      const call = { path: "v1/advice", body };
      words.value = q ?? "";
      picker.show(hand, dealer);
      shoe.refresh();
      showCurl(curl(call));
      result.show(async (isLatest) => {
        const isPicked = !q && hand.every((card) => RANKS.includes(card));
        if (isPicked && (hand.length < 2 || !dealer)) {
          return h(
            "p",
            { class: "hint" },
            "Pick two or more cards for your hand, and one for the dealer.",
          );
        }
        /** @type {Advice} */
        const answer = await ask(call);
        if (!isPicked && isLatest()) picker.showReading(answer.read_as);
        return verdict(answer);
      });
    }

    const more = panel(
      "Other ways to ask",
      field("In words", words),
      h(
        "div",
        { class: "fields" },
        field("Hi-Lo true count", settingBox("true_count", "none")),
        field("Hands after splitting", settingBox("split_hands", "1")),
      ),
    );
    const content = h(
      "div",
      { class: "columns" },
      picker.element,
      result.element,
      shoe.element,
      more,
    );
    return { content, refresh, keydown: picker.keydown };
  },
};
