import assert from "node:assert/strict";
import { test } from "node:test";

import { address, Site } from "./site";

test("a FEN that is malformed, or does not fit the open rules, gets its real cause", async (t) => {
  const site = await Site.visit(t);
  for (const [text, cause] of [
    ["W:W27,28,32,37,38,51:B12,13", "`51` is not on the board: squares run from 1 to 50"],
    ['[FEN "W:W27,51:B12"]', "`51` is not on the board: squares run from 1 to 50"],
    ['[Event "x"]\n[FEN "W:W27,51:B12"] *', "`51` is not on the board: squares run from 1 to 50"],
    ["X:W21,22:B1,2", "but found `X`"],
    ["White:W21:B1", "but found `White`"],
    ["W21,22:B1,2", "the side to move"],
    ["W:21,22:B1,2", "`W` or `B` before the squares"],
    ["w:w21,21:b1", "21 is given twice"],
    ["W:W21.22:B1", "`21.22`"],
    ["W:W31-50", "must list Black's pieces"],
    ["Dear Ann", "No games found"],
  ] as const) {
    await site.paste(text);
    await site.shows(cause, "#open-error");
    await site.press("Cancel");
  }
  await site.drop("X:W21,22:B1,2\r\n");
  await site.shows("but found `X`", "#open-error");
  await site.shows("Game 1.", "#message");
});

test("moves with commas or colons are not taken for a FEN", async (t) => {
  const site = await Site.visit(t);
  await site.paste("32-28 19-23 28x19, 14x23");
  await site.shows("14x23", "#notation");
  await site.paste("C3-D4 B6-C5 D4:B6");
  await site.shows("d4:b6", "#notation");
});

test("a position without rules gets the open ones, and the page says so", async (t) => {
  const site = await Site.visit(t);
  const ways = [
    () => site.paste("W:W21, 22:\nB1"),
    () => site.paste('[FEN "W:W21,22:B1"]'),
    () => site.paste('[Event "x"] [FEN "W:W21,22:B1"] *'),
    () => site.paste("Problem 1\nW:W21,22:B1"),
    () =>
      site
        .paste("W:W30:B2\nW:W21,22:B1")
        .then(() => site.page.locator("#pick-list button").last().click()),
    () => site.page.goto(`${address}#fen=W:W21,22:B1`),
  ];
  await site.start({ rules: "italian" });
  for (const open of ways) {
    await open();
    await site.shows("read as Italian", "#guesses");
    assert.deepEqual(await site.labelled("white man"), ["21", "22"]);
    await site.press("Play");
  }
  await site.paste("W:W2:B12");
  await site.shows("as a king", "#guesses");
});

test("a file waits for its rules and encoding, and what is guessed stays in view", async (t) => {
  const site = await Site.visit(t);
  const { page } = site;
  const buffer = Buffer.from('[White "\xd6\xee\xe9 \xc8\xe2\xe0\xed"] 1. c3-d4 f6-g5 *', "latin1");
  const choose = async () => {
    await site.press("Open");
    await page.getByLabel("Choose a file").setInputFiles({ name: "a.pdn", mimeType: "", buffer });
  };
  await choose();
  await site.press("Open");
  await site.shows("Цой", ".player");
  await site.press("Next move");
  await site.reload();
  await site.shows(/russian/i, "#guesses");
  await site.shows(/1251/, "#guesses");

  await choose();
  await page.locator("#open-rules").selectOption("czech");
  await page.getByLabel("File encoding").fill("windows-1252");
  await site.press("Open");
  await site.shows("Öîé", ".player");
  await site.shows("Czech", "#rules-name");
  assert.equal(await page.locator("#guesses").isVisible(), false);
});
