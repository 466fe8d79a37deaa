// Nested JSON to and from a link's dotted keys. Amounts stay strings, so no float holds one.

/**
 * @param {unknown} value
 * @returns {value is Tree}
 */
export const isTree = (value) => typeof value === "object" && value !== null;

/**
 * @param {Tree | Tree[]} tree
 * @param {string} prefix
 * @returns {Record<string, string>}
 */
export function flatten(tree, prefix) {
  const entries = Object.entries(tree).flatMap(([key, value]) =>
    isTree(value) || Array.isArray(value)
      ? Object.entries(flatten(value, `${prefix}${key}.`))
      : [[prefix + key, String(value ?? "")]],
  );
  return Object.fromEntries(entries);
}

/** @param {string} text */
function leaf(text) {
  if (text === "true" || text === "false") return text === "true";
  return text === "" ? null : text;
}

/**
 * @param {Iterable<[string, string]>} entries each with a key that starts with `prefix`
 * @param {string} prefix
 * @returns {Tree}
 */
export function nest(entries, prefix) {
  /** @type {Map<string, [string, string][]>} */
  const groups = new Map();
  for (const [key, value] of entries) {
    const [name = ""] = key.slice(prefix.length).split(".");
    groups.set(name, [...(groups.get(name) ?? []), [key, value]]);
  }
  const fields = [...groups].map(([name, group]) => {
    const own = group.find(([key]) => key === prefix + name);
    if (own) return [name, leaf(own[1])];
    const inner = nest(group, `${prefix}${name}.`);
    const isList = Object.keys(inner).every((key) => /^\d+$/.test(key));
    return [name, isList ? Object.values(inner) : inner];
  });
  return Object.fromEntries(fields);
}

/**
 * @param {Tree} owner
 * @param {string} key
 * @returns {Tree[]} whatever of it is a list of objects, since a link may hold anything
 */
export function listAt(owner, key) {
  const value = owner[key];
  return Array.isArray(value) ? value.filter(isTree) : [];
}
