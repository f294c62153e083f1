// From a FEN or a record to a study, with the rules that it is read under and what was guessed.

import { Game, type PdnRecord, readPdn, writePdn } from "draughts-rs";

import { reasonOf } from "../dom";
import { titleOf } from "../rule-sets";
import { Study } from "./study";

export interface Rules {
  /** Those that the person or the link names, if any. */
  chosen: string | undefined;
  /** Those of the game on the board. */
  open: string;
}

const LONGEST_FEN = 2000;
/** The word FEN, a side to move, or a side's first square. */
const SIGN_OF_FEN = /^\W*(FEN\b|\w?\s*[:;])|(^|:)\s*[WB]K?[a-h]?\d/;
/** A first move, a move number, a comment, another tag, anything after a tag, or a second FEN. */
const SIGN_OF_PDN = /^\w\w?-\w|(^|\s)\d+[.)]+\s*\w|\{|\[\s*(?!FEN)\w|\]\s*\S|\n\W*\w\s*:.*:/i;

/** Whether a text is meant as one FEN, even a malformed one. */
export function isMeantAsFen(text: string): boolean {
  if (text.length > LONGEST_FEN) return false;
  const plain = text.normalize("NFKC").trim();
  return SIGN_OF_FEN.test(plain.split("\n")[0] ?? "") && !SIGN_OF_PDN.test(plain);
}

const sentence = (warning: string) => reasonOf(warning.replace(/^line \d+: /, ""));

/** A position does not tell its rules, so it gets those that are open, and this is said. */
async function underOpenRules(open: string, read: () => Study | Promise<Study>): Promise<Study> {
  const guess = `The position names no rules, so it is read as ${titleOf(open)}.`;
  try {
    const study = await read();
    study.guesses.push(guess);
    return study;
  } catch (cause) {
    throw new Error(`${reasonOf(cause)} ${guess}`, { cause });
  }
}

export function studyOfFen(fen: string, { chosen, open }: Rules): Promise<Study> {
  const read = async () => {
    const game = new Game(chosen ?? open, { fen: fen.trim() });
    const study = await Study.ofPdn(await writePdn(game));
    // Only the PDN reader tells of a man that it has crowned, and of the move's number.
    const tree = await readPdn(fen)
      .then(([record]) => record?.tree(game.variant()))
      .catch(() => undefined);
    if (tree?.fen === game.fen()) {
      study.guesses.push(...tree.warnings.map(sentence));
      study.tree.firstMoveNumber = tree.firstMoveNumber;
    }
    return study;
  };
  return chosen ? read() : underOpenRules(open, read);
}

export async function studyOfRecord(record: PdnRecord, { chosen, open }: Rules): Promise<Study> {
  const read = (variant?: string) => {
    const tree = record.tree(variant);
    const study = new Study(tree);
    study.guesses = tree.guesses.map(sentence);
    return study;
  };
  const { FEN, GameType, Variant } = record.tags;
  if (chosen || GameType || Variant || !FEN) return read(chosen);
  try {
    const study = read();
    if (study.next()) return study;
  } catch {
    // No moves tell the rules.
  }
  return underOpenRules(open, () => read(open));
}
