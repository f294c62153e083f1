// What the page says: the state of the game, a line below it, a question, and notices at the top.

import type { Game } from "draughts-rs";

import { button, byId, capital, make, reasonOf } from "./dom";

export interface Answer {
  label: string;
  action: () => void;
  isPrimary?: boolean;
}

export function setStatus(text: string, kind: "turn" | "thinking" | "over" = "turn"): void {
  const status = byId("status");
  if (status.textContent !== text) status.textContent = text;
  status.dataset.kind = kind;
}

/** Says whose turn it is, or how the game ended. */
export function showTurn(game: Game): void {
  const outcome = game.outcome();
  if (outcome) setStatus(outcome.text, "over");
  else setStatus(`${capital(game.turn())} to move`);
}

export function say(text: string, className = ""): void {
  const message = byId("message");
  message.className = className;
  if (message.textContent !== text) message.textContent = text;
}

export function refuse(error: unknown): void {
  say(reasonOf(error), "error");
}

/** Does something that may be refused, and says why if it is. */
export function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    refuse(error);
    return false;
  }
}

export function offer(answers: Answer[]): void {
  const prompt = byId("prompt");
  const hadFocus = prompt.contains(document.activeElement);
  const buttons = answers.map(({ label, action, isPrimary }) =>
    button(isPrimary ? "primary" : "", action, label),
  );
  prompt.replaceChildren(...buttons);
  // The focus rests where Enter does nothing, one Tab before the new buttons.
  if (hadFocus) byId("status").focus({ preventScroll: true });
}

/** Asks before something is thrown away. `yes` is the label of the button that agrees. */
export function agrees(question: string, yes: string): Promise<boolean> {
  const dialog = byId("ask-dialog", HTMLDialogElement);
  return new Promise((resolve) => {
    const answer = (label: string, isYes: boolean) => {
      const close = () => {
        dialog.close();
        resolve(isYes);
      };
      return button(isYes ? "primary" : "", close, label);
    };
    byId("ask-text").textContent = question;
    byId("ask-answers").replaceChildren(answer("Keep it", false), answer(yes, true));
    dialog.oncancel = () => resolve(false);
    dialog.showModal();
  });
}

const notices = new Map<string, HTMLElement>();

/** Shows a notice until it is dismissed, in place of any on that topic. `null` withdraws it. */
export function notify(topic: string, text: string | null): void {
  if (notices.get(topic)?.firstChild?.textContent === text) return;
  notices.get(topic)?.remove();
  notices.delete(topic);
  if (text === null) return;
  const dismiss = button("", () => notice.remove(), "Dismiss");
  const notice = make("div", "notice", make("p", "", text), dismiss);
  notices.set(topic, notice);
  byId("notices").append(notice);
}
