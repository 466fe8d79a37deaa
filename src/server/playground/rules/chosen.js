// The rules that the link chooses: a named set, and changes to it.

import * as link from "../core/link.js";
import { nest } from "../core/tree.js";

export const CHANGE = "rule.";
export const RULE_KEYS = ["rules", CHANGE];

export const baseName = () => link.get("rules") ?? "classic";

export const changes = () => link.pick([CHANGE]);

/** The `rules` of a request. */
export function chosenRules() {
  const changed = Object.entries(nest(changes(), CHANGE)).map(([field, value]) => [
    field,
    /^(decks|max_hands|charlie)$/.test(field) && /^\d+$/.test(String(value))
      ? Number(value)
      : value,
  ]);
  return changed.length > 0 ? { base: baseName(), ...Object.fromEntries(changed) } : baseName();
}

/**
 * A practice round starts again, since its moves may not be legal under other rules.
 * @param {Record<string, string | null>} settings
 */
export const editRules = (settings) => link.edit({ ...settings, actions: null });
