// Starts the Chromium on PATH, or the one that CHROMIUM names, for the service at PITBOSS_URL.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const SERVICE = (process.env.PITBOSS_URL ?? "http://127.0.0.1:8080").replace(/\/?$/, "/");

export function launch() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((directory) => ["chromium", "chromium-browser"].map((name) => join(directory, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("put chromium on PATH, or set CHROMIUM to the browser");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

/**
 * Waits until the page has an answer to everything that it asked.
 * @param {import("playwright-core").Page} page
 */
export async function settled(page) {
  await page.locator("aside select").first().waitFor();
  await page.locator("body:not(:has([aria-busy=true]))").waitFor();
}
