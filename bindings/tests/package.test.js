// The npm package as it is installed. compare.py checks its answers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { advice, odds, PitbossError, score, settle } from "pitboss-blackjack";
import { build, createServer, preview } from "vite";
import { ON_ANY_PORT, onPage, onPlainPage } from "./page.js";

const DIST = "./node_modules/pitboss-blackjack/dist";

/**
 * @param {(request: any) => unknown} route
 * @param {unknown} request
 */
function refusal(route, request) {
  try {
    route(request);
  } catch (error) {
    assert.ok(error instanceof PitbossError && error.message.startsWith(error.detail));
    return `${error.code} ${error.pointer}`;
  }
  return "answered";
}

/** @param {any} bet */
const blackjack = (bet, id = /** @type {any} */ (undefined)) => ({
  dealer: "9 9",
  seats: [{ bet, id, hands: [{ cards: "A K" }] }],
});

test("money keeps every digit", () => {
  const long = "123456789012.12345678";
  assert.equal(settle(blackjack(long)).net, "185185183518.18518517");
  assert.equal(settle(blackjack({ toJSON: () => long })).net, "185185183518.18518517");
  assert.equal(settle(blackjack(999999999999999n)).net, "1499999999999998.5");
  assert.equal(settle(blackjack(0.1)).net, "0.15");
  assert.equal(settle(blackjack(1, 2n ** 63n + 1n)).seats[0].id, "9223372036854775809");
});

test("a number that has lost digits is no amount", () => {
  for (const bet of [123456789012.12345678, 0.1 + 0.2, NaN]) {
    assert.equal(refusal(settle, blackjack(bet)), "invalid_amount /seats/0/bet");
  }
  assert.equal(refusal(odds, { true_count: 0.1 + 0.2 }), "answered");
});

test("bad input is refused at its place", () => {
  /** @type {unknown[]} */
  const cycle = [];
  cycle.push(cycle);
  assert.equal(refusal(advice, { hand: "8 8", dealer: "Z" }), "invalid_card /dealer");
  assert.equal(refusal(advice, { hand: ["8", () => 8] }), "invalid_field /hand/1");
  assert.equal(refusal(odds, { true_count: NaN }), "invalid_field /true_count");
  assert.equal(refusal(odds, { rules: { "a/b": new Map() } }), "invalid_field /rules/a~1b");
  assert.equal(refusal(score, { cards: cycle }), "too_large ");
  assert.equal(refusal(score, "A 6"), "invalid_field ");
});

test("changing an answer changes no other", () => {
  const ask = () => advice({ hand: "8 8", dealer: "10", rules: "spanish-21-s17" });
  const first = ask();
  const before = JSON.stringify(first);
  for (const { rules } of [first, ask()]) {
    rules.decks = 1;
    Object(rules.bonuses)[0].pays = "9:1";
    Object(rules.removed_ranks).pop();
  }
  assert.equal(JSON.stringify(ask()), before);
});

/** Panics, and then traps in a wrecked instance. It returns what came of each, and of the next call. */
async function wreck(/** @type {string} */ dist) {
  const { advice } = await import("pitboss-blackjack");
  const { guarded } = await import(`${dist}/call.js`);
  const wasm = await import(`${dist}/generated/pitboss.js`);
  const ask = () => advice({ hand: "8 8", dealer: "10" }).action;
  const scribble = () => {
    new Uint8Array(wasm.initSync().memory.buffer).fill(255);
    return ask();
  };
  return [ask, () => guarded(wasm.panic), ask, scribble, ask].map((step) => {
    try {
      return step();
    } catch (error) {
      const { code, detail } = Object(error);
      return detail.includes("on purpose") ? `${code} on purpose` : code;
    }
  });
}

test("a panic or a trap spoils nothing", async () => {
  const expected = ["split", "internal on purpose", "split", "internal", "split"];
  assert.deepEqual(await wreck(DIST), expected);
  assert.deepEqual(await onPlainPage((page) => page.evaluate(wreck, DIST)), expected);
});

test("require loads it too", { skip: !process.features.require_module }, () => {
  assert.equal(createRequire(import.meta.url)("pitboss-blackjack").advice, advice);
});

// The aim is 600 KB, which is not met. This only keeps out a large table or dependency.
test("all that a page loads stays under 900 KB gzipped", (t) => {
  const files = readdirSync(DIST, { recursive: true, encoding: "utf8" });
  const bytes = files
    .filter((name) => /\.(js|wasm)$/.test(name))
    .reduce((sum, name) => sum + gzipSync(readFileSync(join(DIST, name))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 100_000 && bytes < 900_000, `${bytes} bytes`);
});

/** @param {import("playwright-core").Page} page */
const shown = (page) => page.locator("output").textContent();
const app = { root: "app", logLevel: /** @type {const} */ ("warn") };

test("Vite serves it with no settings", async () => {
  const server = await createServer({ ...app, server: ON_ANY_PORT });
  assert.equal(await onPage(await server.listen(), "", shown), "split");
});

test("Vite builds it with no settings", async () => {
  await build(app);
  assert.equal(await onPage(await preview({ ...app, preview: ON_ANY_PORT }), "", shown), "split");
});
