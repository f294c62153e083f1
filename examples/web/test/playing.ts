import assert from "node:assert/strict";
import { test } from "node:test";

import { Site } from "./site";

test("the engine plays either colour, hints, and judges an offer of a draw", async (t) => {
  const site = await Site.visit(t);
  await site.start({ rules: "english", against: "Easy", color: "White" });
  await site.shows("Black played");
  await site.press("Hint");
  await site.shows(/Hint: \d+-\d+/);
  const hint = /\d+-\d+/.exec(await site.page.locator("#message").innerText())?.[0] ?? "";
  await site.type(hint);
  await site.shows(/\d/, "#sheet li:nth-child(2)");
  await site.press("Take back");
  assert.equal(await site.page.locator("#sheet span:not(:empty)").count(), 1);
  await site.press("Offer draw");
  await site.shows("The engine declines the draw");

  await site.startFrom("english", "W:W25-32:B1-3", { against: "Hard" });
  await site.press("Offer draw");
  await site.shows("Draw: by agreement");
});

test("a take-back or a new game ends a worker that is thinking", async (t) => {
  const site = await Site.visit(t);
  // With its clock stopped, the expert's second never ends.
  await site.page.route("**/worker-*.js", async (route) => {
    const script = await (await route.fetch()).text();
    const stopped =
      'performance.now = () => { self.told ??= console.log("thinking") ?? 0; return 0 };';
    await route.fulfill({ body: stopped + script, contentType: "text/javascript" });
  });
  await site.start({ against: "Expert" });
  for (const stop of [() => site.press("Take back"), () => site.start({ rules: "thai" })]) {
    const started = site.page.waitForEvent("worker");
    const thinking = site.page.waitForEvent("console", (line) => line.text() === "thinking");
    await site.click("32 28");
    const [worker] = await Promise.all([started, thinking]);
    const closed = new Promise((resolve) => worker.on("close", resolve));
    await site.click("19");
    await site.shows("It is the engine's turn");
    await stop();
    await closed;
    await site.shows("White to move");
    assert.equal(await site.page.locator("#sheet li").count(), 0);
  }
});

test("an engine that cannot be loaded is reported, and can be tried again", async (t) => {
  const site = await Site.visit(t);
  await site.page.route("**/engine_bg*", (route) => route.abort(), { times: 1 });
  await site.click("32 28");
  await site.shows("The engine failed: could not load");
  await site.shows("Black to move", "#status");
  await site.press("Try again");
  await site.shows("Black played");
});

test("the engine is said to think only while it does", async (t) => {
  const site = await Site.visit(t);
  await site.page.route("**/engine_bg*", () => undefined);
  await site.click("32 28");
  await site.shows("The engine is thinking", "#status");
  await site.press("Resign");
  await site.shows("Black to move", "#status");
  await site.press("Play on");
  await site.shows("The engine is thinking", "#status");
});

test("a typed text is only ever a move", async (t) => {
  const site = await Site.visit(t);
  for (const mode of ["Play", "Analyse"]) {
    await site.press(mode);
    await site.shows(mode === "Play" ? "Game 1" : "The start", "#message");
    for (const text of ["resign:black", "adjudicate:white", "draw"]) {
      await site.type(text);
      await site.shows(text, "#message.error");
      await site.shows("White to move", "#status");
    }
  }
});

test("a series keeps its score, and takes a result back until the next game begins", async (t) => {
  const site = await Site.visit(t);
  await site.start({ rules: "english", color: "Black", series: "Best of 2" });
  await site.type("11-15");
  await site.press("Resign");
  await site.press("White resigns");
  await site.shows("Black wins: White resigned");
  await site.press("Next game");
  await site.reload();
  await site.shows("You 1 – 0 Friend", "#series-score");
  await site.press("Take back");
  await site.shows("You 0 – 0 Friend", "#series-score");
  await site.shows("11-15", "#sheet");

  await site.press("Offer draw");
  await site.press("Decline");
  await site.press("Offer draw");
  await site.press("Accept");
  await site.press("Next game");
  await site.type("9-13");
  await site.press("Take back");
  assert.ok(await site.button("Take back").isDisabled());
  await site.press("Take back");
  await site.shows("has begun", "#message.error");
  await site.press("Resign");
  await site.press("White resigns");
  await site.shows("The series goes to Friend: You 0 – 1 Friend");
});

test("the board ends a game, and a huff can be made", async (t) => {
  const site = await Site.visit(t);
  await site.startFrom("english+huffing", "B:W18,30:B14");
  await site.click("14 17");
  await site.press("Demand the capture");
  assert.deepEqual(await site.labelled("can move"), ["14"]);
  await site.press("Take back");
  await site.press("Huff 17");
  await site.shows("White wins: Black has no pieces left");
  await site.press("Take back");
  await site.shows("0 – 0", "#series-score");
});
