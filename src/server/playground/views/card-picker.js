// The felt on which a hand and an up-card are picked, by click or by key.

import { fill, h } from "../core/dom.js";
import { RANKS, card, spot } from "../parts/cards.js";
import { button, shortcut } from "../parts/controls.js";

/** @type {Record<string, string>} */
const TEN_KEYS = { T: "10", 0: "10" };

/** @param {(hand: string[], dealer: string) => void} changed */
export function cardPicker(changed) {
  /** @type {string[]} */
  let hand = [];
  let dealer = "";
  let isForDealer = false;
  const table = h("div", { class: "stack" });

  /** @param {string} rank */
  function add(rank) {
    const toDealer = isForDealer;
    // The next card goes wherever one is missing.
    isForDealer = !toDealer && !dealer && hand.length >= 1;
    if (toDealer) changed(hand, rank);
    else changed([...hand, rank], dealer);
  }

  function clear() {
    isForDealer = false;
    changed([], "");
  }

  /**
   * @param {string} code
   * @param {number} place the up-card is at -1
   */
  function removable(code, place) {
    function click() {
      isForDealer = place < 0;
      changed(
        hand.filter((_, index) => index !== place),
        place < 0 ? "" : dealer,
      );
    }
    const name = `Remove ${code}`;
    return h(
      "button",
      { class: "held", "aria-label": name, title: name, click },
      card(code, place + 1),
    );
  }

  /**
   * @param {string} name
   * @param {boolean} isDealer
   * @param {Content[]} cards
   */
  function target(name, isDealer, cards) {
    function choose() {
      isForDealer = isDealer;
      draw();
    }
    const isChosen = isForDealer === isDealer;
    const chooser = button(name, choose, { "aria-pressed": String(isChosen) });
    return spot(name, cards.length > 0 ? cards : h("span", { class: "card empty" }), chooser);
  }

  /** @param {string} [total] stands in for the cards */
  function draw(total) {
    const held = total ? [h("span", { class: "plaque" }, total)] : hand.map(removable);
    const up = dealer ? [removable(dealer, -1)] : [];
    fill(
      table,
      h("div", { class: "spots" }, target("Your hand", false, held), target("Dealer", true, up)),
    );
  }

  /** @param {KeyboardEvent} event */
  function keydown(event) {
    const key = shortcut(event);
    const rank = TEN_KEYS[key] ?? key;
    if (RANKS.includes(rank)) add(rank);
    else if (key === "BACKSPACE") changed(hand.slice(0, -1), dealer);
    else if (key === "ESCAPE") clear();
  }

  const pad = h(
    "div",
    { class: "pad", role: "group", "aria-label": "Add a card" },
    RANKS.map((rank) => button(rank, () => add(rank), { class: "rank" })),
    button("Clear", clear),
  );

  /**
   * @param {string[]} cards
   * @param {string} up
   * @param {string} [total]
   */
  function show(cards, up, total) {
    [hand, dealer] = [cards, up];
    draw(total);
  }

  /** @param {string} reading advice's `read_as`, such as `8 8 against 10` or `hard 16 against 10` */
  function showReading(reading) {
    const [held = "", up = ""] = reading.split(" against ");
    if (/^(hard|soft)/.test(held)) show([], up, held);
    else show(held.split(" "), up);
  }

  const element = h("section", { class: "felt", "aria-label": "Cards" }, table, pad);
  return { element, show, showReading, keydown };
}
