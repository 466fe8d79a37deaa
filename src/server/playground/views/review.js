// Prices the decisions of a practice round, by asking for advice on each position it went through.

import { ask } from "../core/api.js";

/**
 * @typedef {object} Decision
 * @property {string} position such as `10S 6H against 10D`
 * @property {string} taken
 * @property {string} best
 * @property {number} cost as a share of the bet
 * @property {ActionValue[]} values
 * @property {Advice} advice
 */

/** Advice prices insurance by its own stake, and the action `insurance` stakes half the bet. */
const INSURANCE_STAKE = 0.5;
/** Values that differ by less are equal but for rounding. */
const TIE = 1e-9;

/**
 * @param {Play} play a round in progress
 * @param {unknown} rules
 * @returns {Call}
 */
function adviceCall({ seats: [{ hands }], turn, dealer, peeked }, rules) {
  const others = hands.filter((_, index) => index !== turn?.hand);
  const body = {
    hand: hands[turn?.hand ?? 0]?.cards,
    dealer: dealer.cards[0],
    seen: others.flatMap((hand) => hand.cards),
    split_hands: hands.length,
    peeked,
    rules,
  };
  return { path: "v1/advice", body };
}

/**
 * The legal actions' values, best first. Advice ranks playing actions; an offer is priced against
 * playing on without it.
 * @param {string[]} legal
 * @param {Advice} advice
 */
function valuesOf(legal, { actions, insurance }) {
  const playOn = actions.find(({ action }) => !legal.includes(action))?.ev ?? 0;
  const priced = [
    ...actions,
    { action: "decline", ev: playOn },
    { action: "insurance", ev: playOn + (insurance?.ev ?? 0) * INSURANCE_STAKE },
    { action: "even_money", ev: 1 },
  ];
  return priced.filter(({ action }) => legal.includes(action)).sort((a, b) => b.ev - a.ev);
}

/**
 * @param {Play} play the round just before the action
 * @param {string} taken
 * @param {unknown} rules
 * @returns {Promise<Decision>}
 */
export async function review(play, taken, rules) {
  /** @type {Advice} */
  const advice = await ask(adviceCall(play, rules));
  const values = valuesOf(play.legal_actions, advice);
  const [best, own] = [values[0], values.find(({ action }) => action === taken)];
  if (!best || !own) throw new Error(`Advice gives no value for \`${taken}\`.`);
  const cost = best.ev - own.ev > TIE ? best.ev - own.ev : 0;
  return { position: advice.read_as, taken, best: best.action, cost, values, advice };
}
