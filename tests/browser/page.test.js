import assert from "node:assert/strict";
import { settled } from "./browser.js";
import { click, runCurl, shows, visit } from "./visit.js";

const MARKUP = '<img src=x>\'; echo "$HOME"';

for (const [link, message] of Object.entries({
  "#charts": "the views are advice, chart, practice, settle, audit",
  "#chart?sean=5": "does not know: sean",
  "#chart?rules=europaen": "did you mean european",
  "#chart?rule.deks=2": "decks",
  "#chart?rule.decks=99": "16",
  "#advice?hand=ZZ": "ZZ",
  "#advice?q=%E0%A4%A": "(at /q)",
  "#practice?seed=s75&actions=split": "not legal here",
  "#settle?round.dealer=9+9&round.seats=7": "(at /seats",
  [`#${encodeURIComponent(MARKUP)}`]: "names the view",
  [`#chart?${encodeURIComponent(MARKUP)}=1`]: MARKUP,
})) {
  visit(`the broken link ${link} gets a message`, link, (page) =>
    shows(page.locator("main").getByRole("alert"), message),
  );
}

visit(
  "a link's text stays text in a curl command",
  `#chart?rules=${encodeURIComponent(MARKUP)}`,
  async (page) => {
    const { detail } = await runCurl(page);
    assert.ok(detail.includes(MARKUP), detail);
  },
);

visit(
  "rules carry across views, and each view is as it was left",
  "#advice?hand=9+9&dealer=7",
  async (page) => {
    await page.getByRole("link", { name: "Settle" }).click();
    await page.getByRole("heading", { name: "Settlement" }).waitFor();
    await page.getByRole("combobox", { name: "Decks" }).selectOption("2");
    await page.getByRole("link", { name: "Advice" }).click();
    await shows(page.locator(".verdict"), "Stand 9 9 against 7");
    assert.equal((await runCurl(page)).rules.decks, 2);
    await click(page, "Copy link");
    await shows(page.getByRole("status"), "Link copied");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), page.url());
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

visit("a service that has gone is reported, and asked again", "", async (page) => {
  await page.route("**/v1/advice", (route) => route.abort());
  await click(page, "2");
  await shows(page.getByRole("alert"), "could not be reached");
  await page.unrouteAll();
  await click(page, "Remove 2");
  await click(page, "2");
  await shows(page.locator(".verdict"), "Stand 8 8 2 against 6");
});

visit(
  "every view fits a small phone",
  "",
  async (page) => {
    await page.getByText("Edit rules").tap();
    for (const name of ["Chart", "Practice", "Settle", "Audit", "Advice"]) {
      await page.getByRole("link", { name, exact: true }).tap();
      await shows(page.locator("nav [aria-current]"), name);
      await settled(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, name);
    }
  },
  { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true },
);
