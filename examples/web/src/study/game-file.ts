// A file or a pasted text that holds games.

import { type PdnRecord, readPdn } from "draughts-rs";

export interface Source {
  input: string | Uint8Array;
  encoding: string | undefined;
}

/** Of a file this is only the ASCII, in bytes of any width. A FEN needs no more. */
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
}
