import assert from "node:assert/strict";
import { test } from "node:test";

import { Site } from "./site";

test("a new game asks before it drops a game in progress", async (t) => {
  const site = await Site.visit(t);
  await site.start({});
  await site.type("32-28");
  await site.press("New game");
  await site.press("Start");
  await site.shows("drops the game in progress", "#ask-dialog");
  await site.press("Keep it");
  await site.shows("32-28", "#sheet");
  await site.press("Start");
  await site.press("Start anyway");
  await site.shows("White to move");
});

test("going on with a series shows its players and colours", async (t) => {
  const site = await Site.visit(t);
  const { page } = site;
  const keep = page.getByLabel("Go on with the series");
  await site.start({ color: "White" });
  await site.resign("Black");
  await site.press("New game");
  await page.getByLabel("Your name").fill("Ann");
  await page.getByRole("radio", { name: "Engine" }).check();
  assert.equal(await keep.isChecked(), false);
  await site.shows("clears the score", "#new-warning");

  await keep.check();
  assert.equal(await page.getByLabel("Your name").inputValue(), "You");
  assert.ok(await page.getByRole("radio", { name: "Friend" }).isChecked());
  assert.ok(await page.getByRole("radio", { name: "Black" }).isChecked());
  await page.locator("#new-rules").selectOption("english");
  assert.ok(await page.getByRole("radio", { name: "White" }).isChecked());
  await site.confirmStart();
  await site.shows("You 1 – 0 Friend", "#series-score");
  await site.shows("You", ".player:has(.white)");
});

test("results from another tab outlast an open dialog and an open question", async (t) => {
  const site = await Site.visit(t);
  await site.start({ color: "White", series: "Best of 3" });
  await site.press("New game");
  const second = await site.newTab();
  await second.resign("Black");
  await site.shows("Go on with the series: You 1 – 0 Friend");
  await site.confirmStart();
  await second.shows("Game 2.", "#message");

  await site.type("32-28");
  await site.press("New game");
  await site.press("Start");
  await second.shows("32-28", "#sheet");
  await second.resign("White");
  await site.shows("You 2 – 0 Friend", "#series-score");
  await site.button("Start anyway").dblclick();
  await site.shows("clears the score after game 2", "#ask-dialog");
  await site.press("Keep it");
  await site.reload();
  await site.shows("You 2 – 0 Friend", "#series-score");
});

test("a tab that missed another's results does not save over them", async (t) => {
  const site = await Site.visit(t);
  await site.start({ color: "White" });
  await site.deafen();
  const second = await site.newTab();
  await second.resign("Black");
  await second.page.close();
  await site.page.waitForFunction(() => localStorage.getItem("draughts/match")?.includes("resign"));
  await site.start({ rules: "thai" });
  await site.shows("Another tab had played on", "#notices");
  await site.reload();
  await site.shows("You 1 – 0 Friend", "#series-score");
});
