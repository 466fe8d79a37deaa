import assert from "node:assert/strict";
import { PHONE, button, click, field, group, pressInPlace, region, reopen } from "./visit.js";
import { runCurl, saved, shows, visit } from "./visit.js";

visit("the chart and the edge follow the rules, and are saved", "#chart", async (page) => {
  const eleven = page.getByRole("link", { name: /^hard 11 against A/ });
  await shows(eleven, /^H$/);
  await shows(group(page, "House edge now"), /0\.40\d%/);
  await shows(group(page, "Perfect Pairs"), "6.11%");
  await shows(page.locator("caption").first(), "dealer's up-card");

  await field(page, "Dealer hits soft 17").check();
  await reopen(page);
  await shows(eleven, /^Dh$/);
  // Published charts differ in 11 against an ace, soft 18 against a 2 and soft 19 against a 6.
  await shows(page.locator(".legend"), "3 plays changed");
  assert.equal((await runCurl(page)).hard["11"].A, "Dh");

  const [csv, svg] = [await saved(page, "Save CSV"), await saved(page, "Save SVG")];
  assert.deepEqual([csv.name, svg.name], ["classic-chart.csv", "classic-chart.svg"]);
  assert.match(csv.text, /^hard,11(,Dh){10}$/m);
  assert.match(svg.text, /^<svg.*dealer hits soft 17/s);
});

visit(
  "they follow the cards that leave the shoe",
  "#chart?rules=single-deck&seen=5+5+5",
  async (page) => {
    await click(page, "Take out 5");
    // With the fives gone, one deck is known to favour the player by about 3%.
    await shows(group(page, "House edge now"), /now −[23]\.\d+%/);
    await click(page, "Take out 5");
    await region(page, "Shoe").locator(".error").waitFor();
    await click(page, "Put back 5, 5 out");
    await reopen(page);
    await shows(region(page, "Shoe"), "4 cards gone");
    assert.equal((await runCurl(page)).cards_left, 48);
  },
);

visit(
  "22 presses take 22 cards, while the answer above them changes",
  "#advice?hand=10+2&dealer=4",
  async (page) => {
    await pressInPlace(button(page, "Take out 10"), 22, 40);
    await shows(region(page, "Shoe"), "22 cards gone");
  },
  PHONE,
);

visit(
  "a phone's cells can be told apart by a finger",
  "#chart",
  async (page) => {
    const { width = 0, height = 0 } = (await page.locator("a.code").first().boundingBox()) ?? {};
    // Where a scroll bar takes some of the 320 px, a cell is a fraction under 26.
    assert.ok(Math.round(width) >= 26 && height >= 36, `cells of ${width} by ${height}`);
  },
  PHONE,
);
