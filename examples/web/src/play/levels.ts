// The engine's levels, as the page offers and stores them.

import { type Strength, strengths } from "draughts-rs";

const NAMED = [6, 9, 12, 15, 16];

/** All sixteen, weakest first. One that has a name goes by it. */
export const LEVELS: Strength[] = Array.from(
  { length: 16 },
  (_, index) => strengths[NAMED.indexOf(index + 1)] ?? index + 1,
);

/** Such as `easy` or `level 3`. */
export function nameOf(strength: Strength): string {
  return typeof strength === "number" ? `level ${strength}` : strength;
}

export function addLevels(select: HTMLSelectElement): void {
  for (const [index, level] of LEVELS.entries()) {
    const name = typeof level === "number" ? "" : `: ${level}`;
    select.add(new Option(`Level ${index + 1}${name}`, String(level)));
  }
}
