// The built page on a loopback server.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, type TestContext } from "node:test";

import type { BrowserContextOptions, Download, Page } from "playwright-core";
import { preview } from "vite";

import { visit } from "./browser";

const root = join(import.meta.dirname, "..");
const server = await preview({ root, preview: { port: 0 }, logLevel: "error" });
export const address = server.resolvedUrls?.local[0] ?? assert.fail("the server has no address");
after(() => server.close());

export const PACKAGE = join(root, "node_modules/draughts-rs");
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export interface Settings {
  rules?: string;
  switches?: string;
  /** A strength, or `Friend`. */
  against?: string;
  color?: string;
  series?: string;
}

/** The page, as a person uses it. Whatever expects something waits for it, and never for a time. */
export class Site {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  static async visit(test: TestContext, options: BrowserContextOptions = {}): Promise<Site> {
    const site = new Site(await visit(test, address, options));
    await site.ready();
    return site;
  }

  async newTab(fragment = ""): Promise<Site> {
    const site = new Site(await this.page.context().newPage());
    await site.page.goto(address + fragment);
    await site.ready();
    return site;
  }

  /** Keeps the news of other tabs from this one, as when a browser has frozen it. */
  async deafen(): Promise<void> {
    await this.page.addInitScript(
      'addEventListener("storage", (event) => event.stopImmediatePropagation())',
    );
    await this.reload();
  }

  async ready(): Promise<void> {
    await this.page.getByRole("grid").waitFor();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.ready();
  }

  square(name: string) {
    return this.page.locator(`[data-square="${name}"]`);
  }

  async centre(name: string): Promise<{ x: number; y: number }> {
    const box = (await this.square(name).boundingBox()) ?? assert.fail(`${name} is not shown`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  async click(squares: string): Promise<void> {
    for (const name of squares.split(" ")) {
      const { x, y } = await this.centre(name);
      await this.page.mouse.click(x, y);
    }
  }

  async type(moves: string): Promise<void> {
    for (const move of moves.split(" ")) {
      await this.page.getByLabel("Type a move").fill(move);
      await this.page.keyboard.press("Enter");
    }
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true }).last();
  }

  /** Presses a button, even one that is marked as disabled. */
  async press(name: string): Promise<void> {
    await this.button(name).click({ force: true });
  }

  async shows(text: string | RegExp, within = "body"): Promise<void> {
    const element = this.page.locator(within).filter({ hasText: text, visible: true });
    await element.first().waitFor();
  }

  /** Waits until nothing covers or cuts the top and the bottom of an element. */
  async inView(selector: string): Promise<void> {
    await this.page.waitForFunction((selector) => {
      const element = document.querySelector(selector);
      if (!element) return false;
      const { x, width, top, bottom } = element.getBoundingClientRect();
      const found = [top + 2, bottom - 2].map((y) => document.elementFromPoint(x + width / 2, y));
      return found.every((each) => element.contains(each));
    }, selector);
  }

  /** The squares whose label for a screen reader has these words. */
  async labelled(words: string): Promise<string[]> {
    const cells = this.page.locator(`[data-square][aria-label*="${words}"]`);
    return (await cells.allTextContents()).sort();
  }

  async start(settings: Settings, opener = "New game"): Promise<void> {
    const { rules, switches, against = "Friend", color, series } = settings;
    await this.press(opener);
    const dialog = this.page.getByRole("dialog");
    if (rules) await dialog.getByRole("combobox", { name: /^Rules/ }).selectOption(rules);
    if (switches) await dialog.getByLabel("House rules").fill(switches);
    if (series) await dialog.getByRole("combobox", { name: "Series" }).selectOption(series);
    for (const name of [against === "Friend" ? against : "Engine", color]) {
      if (name) await dialog.getByRole("radio", { name }).check();
    }
    if (against !== "Friend")
      await dialog.getByLabel("Strength").selectOption(against.toLowerCase());
    await this.confirmStart();
  }

  /** Presses Start, and agrees to whatever that throws away. */
  async confirmStart(): Promise<void> {
    await this.press("Start");
    if (await this.page.getByRole("alertdialog").isVisible()) await this.press("Start anyway");
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
  }

  async resign(side: string): Promise<void> {
    await this.press("Resign");
    await this.press(`${side} resigns`);
  }

  /** Follows a link to a position, and plays on from it. */
  async startFrom(variant: string, fen: string, settings: Settings = {}): Promise<void> {
    await this.page.goto(`${address}#${new URLSearchParams({ variant, fen }).toString()}`);
    await this.start(settings, "Play from here");
  }

  async paste(text: string, opener = "Open"): Promise<void> {
    await this.press("Open");
    await this.page.getByLabel("Or paste PDN or a FEN").fill(text);
    await this.press(opener);
  }

  /** Drops a file on the page, and opens it. */
  async drop(text: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.pdn"));
      return transfer;
    }, text);
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
    await this.press("Open");
  }

  async fillStorage(): Promise<void> {
    await this.page.evaluate(() => {
      localStorage.clear();
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try {
          localStorage.setItem(String(size), "x".repeat(size));
        } catch {
          // A smaller piece may still fit.
        }
      }
    });
  }

  async save(): Promise<Download> {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press("Save as PDN"),
    ]);
    return download;
  }

  async savedPdn(): Promise<string> {
    const download = await this.save();
    return (await (await download.createReadStream()).toArray()).join("");
  }
}
