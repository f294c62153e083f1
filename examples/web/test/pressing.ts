import assert from "node:assert/strict";
import { test } from "node:test";

import type { Locator } from "playwright-core";

import { PHONE, Site } from "./site";

/** Events carry their own times here, so a busy machine does not draw the two presses apart. */
async function twice(button: Locator, way: string): Promise<void> {
  if (way === "click") return button.dblclick();
  const input = await button.page().context().newCDPSession(button.page());
  await button.focus();
  const { x, y, width, height } = (await button.boundingBox()) ?? assert.fail("it is not shown");
  const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
  const now = Date.now() / 1000;
  for (const timestamp of [now, now + 0.2]) {
    if (way === "tap") {
      await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
      await input.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        touchPoints: [],
        timestamp,
      });
    } else {
      const key = { key: "Enter", text: "\r", windowsVirtualKeyCode: 13, timestamp };
      await input.send("Input.dispatchKeyEvent", { type: "keyDown", ...key });
      await input.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
    }
  }
}

for (const way of ["click", "tap", "Enter"]) {
  test(`a double ${way} is one action`, async (t) => {
    const site = await Site.visit(t, way === "tap" ? PHONE : {});
    const press = (name: string) => twice(site.button(name), way);
    await site.startFrom("english+huffing", "B:W18,30:B1,14");
    await site.type("14-17");
    await press("Huff 17");
    await site.shows(/14-17\s*huff 17/, "#sheet");
    await press("Resign");
    await site.shows("Give up this game?");
    await press("White resigns");
    await site.shows("Black wins: White resigned");
    await press("Next game");
    await site.shows("Game 2.", "#message");
    await site.shows("You 1 – 0 Friend", "#series-score");

    await press("New game");
    await site.press("Start");
    await site.press("New game");
    await site.page.locator("#new-rules").selectOption("thai");
    await press("Start");
    await site.shows("Thai", "#rules-name");
    assert.equal(await site.page.getByRole("dialog").count(), 0);
  });
}
