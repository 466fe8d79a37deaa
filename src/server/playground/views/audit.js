// Audits a game's log, dropped in or pasted.

import { send } from "../core/api.js";
import { curlUpload } from "../core/curl.js";
import { fill, h } from "../core/dom.js";
import * as link from "../core/link.js";
import { button, field } from "../parts/controls.js";
import { panel } from "../parts/layout.js";
import { outlet } from "../parts/outlet.js";
import { chosenRules } from "../rules/chosen.js";
import { auditReport } from "./audit-report.js";

/** A log of up to this size goes into the link. */
const MOST_LINKED_BYTES = 8192;

/** A game that pays 6:5 for a blackjack, and whose dealer once draws on 18. */
const SAMPLE = [
  ["r1", "9H 9C", "10", "KS QD", "10"],
  ["r2", "7D 10S", "10", "AS KH", "12"],
  ["r3", "10C 10H", "25", "9S 8D", "-25"],
  ["r4", "5S 9D", "50", "JC AD", "60"],
  ["r5", "10D 8C 3H", "20", "QS 9H", "-20"],
  ["r6", "8H KD", "5", "AC 10S", "6"],
]
  .map(([id, dealer, bet, cards, net]) =>
    JSON.stringify({ id, dealer, seats: [{ bet, hands: [{ cards }] }], paid: { net } }),
  )
  .join("\n");

/** @type {File | undefined} A log that is too large for the link, or is not text. */
let heldFile;

/** @param {File} file */
async function linkableText(file) {
  if (file.size === 0 || file.size > MOST_LINKED_BYTES) return null;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return text.includes("\0") ? null : text;
  } catch {
    return null;
  }
}

/** @param {File | undefined} file */
async function take(file) {
  if (!file) return;
  const log = await linkableText(file);
  heldFile = log === null ? file : undefined;
  link.edit({ log, file: file.name });
}

/** @param {string} text */
function takeText(text) {
  const file = new File([text], "pasted.log");
  if (file.size > MOST_LINKED_BYTES) take(file);
  else link.edit({ log: text || null, file: null });
}

function auditPath() {
  const rules = chosenRules();
  const query = new URLSearchParams({
    rules: typeof rules === "string" ? rules : JSON.stringify(rules),
  });
  for (const line of (link.get("options") ?? "").split("\n")) {
    const [name = "", ...value] = line.split("=");
    if (line.trim()) query.append(name.trim(), value.join("=").trim());
  }
  return `v1/audit?${query}`;
}

/** @param {HTMLElement} name */
function dropZone(name) {
  const chooser = h("input", { type: "file", class: "unseen", "aria-label": "Log file" });
  chooser.addEventListener("change", async () => {
    await take(chooser.files?.[0]);
    // So that choosing the same file again, once it is corrected, counts as a change.
    chooser.value = "";
  });
  const zone = h(
    "label",
    { class: "drop" },
    chooser,
    h("b", {}, "Drop a log here, or choose a file"),
    name,
  );
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") take(event.dataTransfer?.files[0]);
    });
  }
  return zone;
}

/** @type {View} */
export const audit = {
  name: "audit",
  title: "Audit",
  keys: ["log", "file", "options"],
  mount(showCurl) {
    const fileName = h("span", { class: "hint" });
    const text = h("textarea", {
      rows: "6",
      wrap: "off",
      spellcheck: "false",
      change: () => takeText(text.value),
    });
    const options = h(
      "textarea",
      {
        rows: "2",
        spellcheck: "false",
        placeholder: "One to a line, such as amounts=gross",
        change: () => link.edit({ options: options.value.trim() || null }),
      },
      link.get("options"),
    );
    const result = outlet();

    function refresh() {
      const [path, log, name] = [auditPath(), link.get("log"), link.get("file")];
      const body = log ?? (heldFile?.name === name ? heldFile : null);
      text.value = log ?? "";
      fill(
        fileName,
        name ?? "JSON lines, CSV or a spreadsheet",
        body && !log && " (the link keeps the settings, not this file)",
      );
      showCurl(
        curlUpload(path, log && !name ? { text: log } : { fileName: name ?? "rounds.jsonl" }),
      );
      result.show(async () => {
        if (body) return auditReport(await send(path, body));
        return (
          name &&
          h("p", { class: "notice caveat" }, `“${name}” does not fit in a link. Drop it in again.`)
        );
      });
    }

    const form = panel(
      "A game's log",
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          { class: "stack" },
          dropZone(fileName),
          field("Mapping options, if the audit asks for any", options),
        ),
        h(
          "div",
          { class: "stack" },
          field("Or paste it", text),
          // Leaving a box is what sends its text, so the button also serves to try again.
          h(
            "div",
            { class: "flags" },
            button("Audit", refresh, { class: "primary" }),
            button("Try a sample", () => takeText(SAMPLE)),
          ),
        ),
      ),
    );
    return { content: [form, result.element], refresh };
  },
};
