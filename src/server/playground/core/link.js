// The page's state, kept in the address as `#view?key=value`, so that a link restores it.

let view = "";
let settings = new URLSearchParams();
/** The settings of every view visited, so that a tab leads back to where it was left. */
const remembered = new URLSearchParams();
let edited = () => {};

/**
 * @param {string[]} keys
 * @param {string} key
 */
const covers = (keys, key) => keys.some((k) => (k.endsWith(".") ? key.startsWith(k) : key === k));

/**
 * @param {URLSearchParams} params
 * @param {string[]} keys
 */
const only = (params, keys) =>
  new URLSearchParams([...params].filter(([key]) => covers(keys, key)));

/**
 * @param {URLSearchParams} params
 * @param {string[]} keys
 */
function drop(params, keys) {
  for (const key of only(params, keys).keys()) params.delete(key);
}

/**
 * @param {string} name
 * @param {URLSearchParams} params
 */
export const address = (name, params) => `#${name}?${params}`.replace(/\?$/, "");

export const viewName = () => location.hash.slice(1).split("?")[0] ?? "";

/**
 * Reads the address.
 * @param {string} name
 * @param {string[]} keys
 * @returns {string[]} the keys in it that are not among `keys`
 */
export function open(name, keys) {
  const given = new URLSearchParams(location.hash.replace(/^[^?]*/, ""));
  view = name;
  settings = only(given, keys);
  drop(remembered, keys);
  settings.forEach((value, key) => remembered.set(key, value));
  return [...given.keys()].filter((key) => !covers(keys, key));
}

/** @param {string} key */
export const get = (key) => settings.get(key);

/** @param {string[]} keys */
export const pick = (keys) => only(settings, keys);

/**
 * The address of a view as it was left.
 * @param {string} name
 * @param {string[]} keys
 */
export const recall = (name, keys) => address(name, only(remembered, keys));

/**
 * Changes the address without redrawing. Null removes a key, or all under a prefix.
 * @param {Record<string, string | null>} changes
 */
export function store(changes) {
  for (const params of [settings, remembered]) {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) drop(params, [key]);
      else params.set(key, value);
    }
  }
  history.replaceState(null, "", address(view, settings));
}

/** @param {Record<string, string | null>} changes */
export function edit(changes) {
  store(changes);
  edited();
}

/** @param {() => void} listener */
export function onEdit(listener) {
  edited = listener;
}

/**
 * A setting that lists cards or actions.
 * @param {string} key
 */
export const list = (key, fallback = "") => (get(key) ?? fallback).split(/[\s,]+/).filter(Boolean);
