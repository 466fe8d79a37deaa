// A view's curl commands and its link, ready to copy.

import { fill, h } from "../core/dom.js";
import { button } from "./controls.js";

export function sharePanel() {
  const commands = h("pre", { tabindex: "0" });
  const status = h("span", { class: "hint", role: "status" });

  /**
   * @param {string} what
   * @param {string} text
   */
  async function copy(what, text) {
    try {
      await navigator.clipboard.writeText(text);
      fill(status, `${what} copied`);
    } catch {
      // Browsers offer no clipboard to a plain HTTP page on another host.
      prompt(`${what} to copy`, text);
    }
  }

  const element = h(
    "section",
    { class: "panel share", "aria-label": "Ask the API" },
    h(
      "div",
      { class: "row" },
      h("h2", {}, "Ask the API"),
      status,
      button("Copy curl", () => copy("Command", commands.textContent ?? "")),
      button("Copy link", () => copy("Link", location.href)),
    ),
    commands,
  );

  /** @param {string[]} lines */
  function show(...lines) {
    fill(commands, lines.join("\n"));
    fill(status);
  }

  return { element, show };
}
