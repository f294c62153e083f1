// A file or a pasted text that holds games.

import { type PdnRecord, readPdn } from "draughts-rs";

import { numberInFen, type Rules, studyOfRecord } from "./reading";
import type { Study } from "./study";

export interface Source {
  input: string | Uint8Array;
  encoding: string | undefined;
}

/** Of a file this is only the ASCII, in bytes of any width. FENs and numbers need no more. */
export function textOf({ input }: Source): string {
  if (typeof input === "string") return input;
  return new TextDecoder().decode(input).replace(/[^\t-~]/g, "");
}

export class GameFile {
  readonly source: Source;
  readonly records: PdnRecord[];

  private constructor(source: Source, records: PdnRecord[]) {
    this.source = source;
    this.records = records;
  }

  static async read(source: Source): Promise<GameFile> {
    return new GameFile(source, await readPdn(source.input, { encoding: source.encoding }));
  }

  async study(record: PdnRecord, rules: Rules): Promise<Study> {
    const study = await studyOfRecord(record, rules);
    const written = study.next() && this.#numberAfterFen(record);
    study.firstNumber = written ?? numberInFen(record.tags.FEN ?? "");
    return study;
  }

  /** The reader keeps no move numbers, so that of a set-up's first move is found in the text. */
  #numberAfterFen({ number, tags: { FEN } }: PdnRecord): number | undefined {
    if (!FEN) return undefined;
    const earlier = this.records.slice(0, number - 1).filter(({ tags }) => tags.FEN === FEN);
    const pieces = textOf(this.source).split(FEN).slice(1);
    const rest = pieces.filter((piece) => /^["\s]/.test(piece))[earlier.length] ?? "";
    const moves = rest.replace(/\[[^\][]*\]|\{[^{}]*\}/g, " ");
    return Number(/^["\]\s]*(\d{1,4})\s*[.…]/.exec(moves)?.[1]) || undefined;
  }
}
