import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { click, enter, group, reopen, runCurl, shows, visit } from "./visit.js";

/**
 * A blackjack on a bet of 10, which is due 15.
 * @param {string} id
 * @param {string} net
 */
const blackjack = (id, net) =>
  `${JSON.stringify({ id, dealer: "9H 9C", seats: [{ bet: 10, hands: [{ cards: "AS KH" }] }], paid: { net } })}\n`;

visit("the sample's short blackjacks are traced to 6:5", "#audit", async (page) => {
  await click(page, "Try a sample");
  await reopen(page);
  // Blackjacks on 10, 50 and 5, each short by 0.3 of the bet.
  await shows(group(page, "Underpaid"), /^Underpaid 19\.5$/);
  await shows(group(page, "Illegal"), /^Illegal 1$/);
  await shows(page.getByRole("region", { name: "Likely cause" }), "6:5");
  assert.equal((await runCurl(page)).mismatched, 3);
  await page.getByRole("button", { name: "Audit under these rules" }).first().click();
  await shows(group(page, "Paid wrongly"), /^Paid wrongly 0$/);
});

visit("a dropped log's text stays text", "#audit", async (page) => {
  const id = "<b>it's $(echo) `a`</b>";
  const dataTransfer = await page.evaluateHandle(
    (log) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([log], "night.jsonl"));
      return transfer;
    },
    blackjack(id, "12"),
  );
  await page.locator(".drop").dispatchEvent("drop", { dataTransfer });
  await shows(page.getByRole("table"), id);
  await enter(page.getByLabel("Or paste it"), `\t${blackjack(id, "16")}`);
  await shows(group(page, "Overpaid"), /^Overpaid 1$/);
  assert.equal((await runCurl(page)).findings[0].id, id);
});

visit("a large file is audited, and its link asks for it again", "#audit", async (page) => {
  const directory = mkdtempSync(join(tmpdir(), "pitboss-"));
  try {
    const file = join(directory, "Friday's rounds.jsonl");
    writeFileSync(file, Array.from({ length: 300 }, (_, n) => blackjack(`r${n}`, "15")).join(""));
    await page.getByLabel("Log file").setInputFiles(file);
    await shows(page.locator("main"), "No findings in 300 rounds");
    assert.equal((await runCurl(page, directory)).rounds, 300);
    await reopen(page);
    await shows(page.locator(".caveat"), "“Friday's rounds.jsonl” does not fit in a link");
  } finally {
    rmSync(directory, { recursive: true });
  }
});

visit("mapping options reach the service", "#audit", async (page) => {
  await enter(page.getByLabel("Or paste it"), "bet,player,dealer,net\n1000,AS KH,9H 9C,1200\n");
  await shows(group(page, "Underpaid"), /^Underpaid 300$/);
  await enter(page.getByLabel("Mapping options"), "cents=true");
  await shows(group(page, "Underpaid"), /^Underpaid 3$/);
  await enter(page.getByLabel("Mapping options"), "sents=true");
  await shows(page.getByRole("alert"), "sents");
});
