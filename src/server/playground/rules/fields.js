// The rule fields, read from the OpenAPI document so that the editor cannot miss one.

/**
 * @typedef {object} RuleField
 * @property {string} path such as `decks` or `rounding.mode`
 * @property {string} description
 * @property {boolean} isSwitch
 * @property {boolean} isNullable
 * @property {string[]} choices empty for free text; the choice "" stands for null
 */

/**
 * @param {Schema} schema
 * @returns {string[]}
 */
function choicesOf({ enum: names, oneOf, type, minimum, maximum }) {
  if (names) return names;
  if (oneOf) return oneOf.flatMap(choicesOf);
  if (minimum === undefined || maximum === undefined) return [];
  const range = Array.from({ length: maximum - minimum + 1 }, (_, i) => String(minimum + i));
  return type?.includes("null") ? ["", ...range] : range;
}

/** @param {Record<string, Schema>} schemas */
export function ruleFields(schemas) {
  /**
   * @param {Schema} given
   * @param {string[]} path
   * @returns {RuleField[]}
   */
  function walk(given, path) {
    const schema = { ...schemas[given.$ref?.split("/").pop() ?? ""], ...given };
    if (schema.properties) {
      return Object.entries(schema.properties).flatMap(([key, inner]) =>
        walk(inner, [...path, key]),
      );
    }
    const description = schema.description ?? schema.oneOf?.[0]?.description ?? "";
    const isSwitch = schema.type === "boolean";
    const isNullable = [schema, ...(schema.oneOf ?? [])].some(({ type }) => type?.includes("null"));
    return [
      { path: path.join("."), description, isSwitch, isNullable, choices: choicesOf(schema) },
    ];
  }

  return walk({ $ref: "RuleChanges" }, []).filter(({ path }) => path !== "base");
}
