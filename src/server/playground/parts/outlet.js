// A place for an answer that takes time. Only the latest question's answer is ever shown.

import { fill, h } from "../core/dom.js";
import { problemNotice } from "./notices.js";

export function outlet(className = "stack") {
  const element = h("div", { class: `outlet ${className}` });
  let latest = 0;

  /** @param {(isLatest: () => boolean) => Promise<Content>} draw */
  async function show(draw) {
    const ticket = ++latest;
    const isLatest = () => ticket === latest;
    element.ariaBusy = "true";
    const content = await draw(isLatest).catch((error) => problemNotice(error.message));
    if (!isLatest()) return;
    fill(element, content);
    element.ariaBusy = "false";
  }

  return { element, show };
}
