// Figures and names as people read them.

/** @param {number} fraction */
export const percent = (fraction, places = 2) =>
  `${(fraction * 100).toFixed(places)}%`.replace(/^-(?=[0.]+%)/, "").replace("-", "−");

/** @param {number} fraction */
export const signedPercent = (fraction, places = 2) =>
  (fraction > 0 ? "+" : "") + percent(fraction, places);

/** @param {Money} amount */
export const signedMoney = (amount) => (amount === "0" ? amount : `+${amount}`.replace("+-", "−"));

/**
 * The class that colours an amount.
 * @param {Money} amount
 */
export function tone(amount) {
  if (amount === "0") return "";
  return amount.startsWith("-") ? "loss" : "gain";
}

/** @param {string} name such as `even_money` */
export function label(name) {
  if (name === "twenty_one_plus_three") return "21+3";
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
