// Starts the page, and shows the view that the link names.

import { fill, h } from "./core/dom.js";
import * as link from "./core/link.js";
import { problemNotice } from "./parts/notices.js";
import { sharePanel } from "./parts/share.js";
import { rulesPanel } from "./rules/panel.js";
import { RULE_KEYS } from "./rules/chosen.js";
import { advice } from "./views/advice.js";
import { audit } from "./views/audit.js";
import { chart } from "./views/chart.js";
import { practice } from "./views/practice.js";
import { settle } from "./views/settle.js";

const VIEWS = [advice, chart, practice, settle, audit];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const tabs = VIEWS.map((view) => ({ view, anchor: h("a", { click: focusView }, view.title) }));
const rules = rulesPanel();
/** @type {MountedView | undefined} */
let mounted;

/** @param {View} view */
const keysOf = (view) => [...RULE_KEYS, ...view.keys];

/** From a tab or a chart cell, the keyboard goes on in the view rather than in the rules. */
function focusView() {
  main.focus({ preventScroll: true });
}

function open() {
  const name = link.viewName() || advice.name;
  const view = VIEWS.find((known) => known.name === name);
  const strays = link.open(name, view ? keysOf(view) : RULE_KEYS);
  document.title = view ? `${view.title} · pitboss` : "pitboss";
  if (view) {
    const share = sharePanel();
    mounted = view.mount(share.show);
    const warning = `This link has settings that the view does not know: ${strays.join(", ")}. They were left out.`;
    fill(main, strays.length > 0 && problemNotice(warning), mounted.content, share.element);
  } else {
    const names = VIEWS.map((known) => known.name).join(", ");
    fill(main, problemNotice(`This link names the view “${name}”, but the views are ${names}.`));
    mounted = undefined;
  }
  refresh();
}

function refresh() {
  for (const { view, anchor } of tabs) {
    anchor.href = link.recall(view.name, keysOf(view));
    anchor.ariaCurrent = view.name === (link.viewName() || advice.name) ? "page" : null;
  }
  rules.refresh();
  mounted?.refresh();
}

document.querySelector("nav")?.append(...tabs.map((tab) => tab.anchor));
document.querySelector("aside")?.append(rules.element);
link.onEdit(refresh);
addEventListener("keydown", (event) => mounted?.keydown?.(event));
addEventListener("hashchange", () => {
  open();
  focusView();
  scrollTo(0, 0);
});
open();
