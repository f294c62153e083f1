import assert from "node:assert/strict";
import { test } from "node:test";

import { address, Site } from "./site";

const MARKUP = "<img src=x onerror=alert(1)>";
const FILE = `[White "Other"] [GameType "25"] 1. c3-d4 c3-d4 *
[White "\xd6\xee\xe9 \xc8\xe2\xe0\xed"] [Black "${MARKUP}"] [Event "<b>Cup</b>"] [GameType "25"]
1. c3-d4 {${MARKUP}} f6-e5 (1... b6-a5 {Quiet} 2. d4-c5) 2. d4:f6! 1-0`;

test("a game is picked from a file in an old encoding, and stepped through", async (t) => {
  const site = await Site.visit(t);
  const { page } = site;
  await site.press("Open");
  const file = { name: "a.pdn", mimeType: "text/plain", buffer: Buffer.from(FILE, "latin1") };
  await page.getByLabel("Choose a file").setInputFiles(file);
  await site.press("Open");
  await page.getByRole("button", { name: "Other" }).click();
  await site.shows("ply 2", "#pick-error");
  await page.getByRole("searchbox").fill("цой");
  await site.shows("1 of 1 shown");
  await page.getByRole("button", { name: "Цой" }).click();

  await site.press("Next move");
  await site.shows(`After 1. c3-d4: ${MARKUP}`);
  await site.shows(MARKUP, ".player");
  assert.equal(await page.locator("img[src=x], #notation b").count(), 0);
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await site.shows("After 1… b6-a5: Quiet");
  await site.click("g3 h4");
  await site.reload();
  await site.shows("After 2. g3-h4");
  assert.match(await site.savedPdn(), /Цой[^]*\{Quiet\}\s+2\.\s+d4-c5\s+\(2\.\s+g3-h4\)/);
});

test("the engine gives its score and best lines for a pasted FEN", async (t) => {
  const site = await Site.visit(t);
  await site.paste("W:W31-50:B1-20,77");
  await site.shows("77", "#open-error");
  await site.press("Cancel");
  await site.paste("W:W31-50:B1-20");
  await site.shows(/\d\.\d\d \d\d-\d\d/, "#lines li:nth-child(3)");
  await site.page.locator("#lines button").first().click();
  await site.shows("Black to move");
  await site.page.goto(`${address}#variant=english&fen=B:WK32:BK1,K2`);
  await site.shows("Black wins in 33 plies", "#score");
});

test("a position is shared by link, and a bad link is explained", async (t) => {
  const site = await Site.visit(t);
  await site.start({ rules: "spanish", switches: "optional-capture" });
  await site.type("10-14");
  const white = await site.labelled("white man");
  await site.press("Share the position");
  const link = await site.page.getByLabel("Link").inputValue();

  const guest = await Site.visit(t);
  await guest.page.goto("about:blank");
  await guest.page.goto(link);
  await guest.shows("Spanish + optional-capture");
  assert.deepEqual(await guest.labelled("white man"), white);
  await guest.page.goto(`${address}#variant=${MARKUP}`);
  await guest.shows("The link could not be opened", "#notices");
});

test("moves after a finished game's last are a variation", async (t) => {
  const site = await Site.visit(t);
  const saved = async () => (await site.savedPdn()).replace(/\s+/g, " ");
  await site.start({});
  await site.type("32-28 18-23");
  await site.resign("White");
  await site.press("Analyse this game");
  await site.shows("After 1… 18-23");
  await site.type("33-29 23x32");
  await site.reload();
  await site.shows("After 2… 23x32");
  for (const move of ["33-29", "38-32"]) {
    await site.press("Start of the game");
    await site.press("End of the line");
    await site.type(move);
  }
  assert.match(
    await saved(),
    /32-28 18-23 (\{[^}]*\} )?\(1\.\.\. 18-23 2\. 33-29 23x32\) \(1\.\.\. 18-23 2\. 38-32\) \*/,
  );

  await site.paste('[GameType "20"] [Result "2-0"] [FEN "W:W31:B20"] *');
  await site.shows("Play moves on the board");
  await site.type("31-26");
  assert.match(await saved(), /\[Result "\*"\].*The result was 2-0.* 1\. 31-26/);
});

test("up and down change variation from any of its moves", async (t) => {
  const site = await Site.visit(t);
  await site.paste('[GameType "20"] 1. 32-28 (1. 31-26 20-25 2. 36-31) (1. 35-30 16-21) *');
  await site.press("2. 36-31");
  for (const [key, place] of [
    ["ArrowDown", "1. 35-30"],
    ["ArrowRight", "1… 16-21"],
    ["ArrowUp", "1. 31-26"],
    ["End", "2. 36-31"],
    ["ArrowUp", "1. 32-28"],
  ] as const) {
    await site.page.keyboard.press(key);
    await site.shows(`After ${place}`);
  }
});

test("a game from a set-up is shown with its own move numbers", async (t) => {
  const site = await Site.visit(t);
  const game = (moves: string) =>
    `[FEN "B:W31,32:B19,20"]\n[Date "1999.01.02"]\n{See 7.} ${moves} *\n`;
  await site.drop(game("12... 20-24") + game("34... 19-23 35. 31-26"));
  await site.page.locator("#pick-list button").last().click();
  await site.press("End of the line");
  await site.reload();
  await site.shows("After 35. 31-26");

  await site.start({}, "Play from here");
  await site.type("20-24 26-21");
  await site.reload();
  const counter = 'getComputedStyle(document.getElementById("sheet")).counterReset';
  assert.equal(await site.page.evaluate(counter), "move 34");
  await site.press("Analyse this game");
  await site.shows("After 36. 26-21");
  assert.match(await site.savedPdn(), /36\. 26-21/);

  await site.paste("W:W31:B20:H0:F40");
  await site.shows("Play moves on the board");
  await site.type("31-26");
  await site.shows("After 40. 31-26");
});
