// Opens the playground for a test, which fails on any script error or outside request.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { SERVICE, launch, settled } from "./browser.js";

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/**
 * @param {string} name
 * @param {string} link what follows the service's address
 * @param {(page: Page) => Promise<void>} check
 * @param {BrowserContextOptions} [options]
 */
export function visit(name, link, check, options = {}) {
  test(name, async () => {
    const page = await browser.newPage(options);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) => request.url().startsWith(SERVICE) || faults.push(request.url()),
    );
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    try {
      await page.goto(SERVICE + link);
      await settled(page);
      await check(page);
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/**
 * Waits for an element's text, with runs of white space as one space, to match.
 * @param {Locator} locator
 * @param {RegExp | string} expected a string is looked for within the text
 */
export async function shows(locator, expected) {
  let text = "";
  for (let tries = 0; tries < 600; tries++) {
    text = (await locator.innerText()).replace(/\s+/g, " ");
    if (typeof expected === "string" ? text.includes(expected) : expected.test(text)) return;
    await locator.page().waitForTimeout(50);
  }
  assert.fail(`expected ${expected} in: ${text}`);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const group = (page, name) => page.getByRole("group", { name, exact: true });

/**
 * @param {Page} page
 * @param {string} name
 */
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/**
 * Types into a box and leaves it.
 * @param {Locator} box
 * @param {string} text
 */
export async function enter(box, text) {
  await box.fill(text);
  await box.blur();
}

/**
 * Loads the page's link afresh, as someone who was sent it would.
 * @param {Page} page
 */
export async function reopen(page) {
  const link = await page.evaluate(() => location.href);
  await page.goto("about:blank");
  await page.goto(link);
  await settled(page);
}

/**
 * Runs the page's first curl command in a real shell.
 * @param {Page} page
 * @param {string} [cwd]
 */
export async function runCurl(page, cwd) {
  const [command = ""] = (await page.locator(".share pre").innerText()).split(/\n(?=curl)/);
  const env = { ...process.env, no_proxy: "*" };
  return JSON.parse(
    execFileSync("sh", ["-c", command], { cwd, env, encoding: "utf8", stdio: "pipe" }),
  );
}
