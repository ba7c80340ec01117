import { savedPassword, savePassword } from "../../net/password";
import type { Refusal } from "../../net/protocol";
import { Store } from "../../ui/store";

type Action = () => Promise<Refusal | undefined>;

export interface PasswordQuestion {
  /** The remembered one no longer holds. */
  changed: boolean;
  /** Resolves to why it has to be typed again, if it has to. */
  answer(password: string): Promise<Refusal | undefined>;
  cancel(): void;
}

export const passwordQuestion = new Store<PasswordQuestion | undefined>(undefined);
addEventListener("popstate", () => passwordQuestion.value?.cancel());

/** Runs what may open a room. If the server wants a password, asks for it and runs it again. */
export async function withPassword(action: Action): Promise<Refusal | undefined> {
  const changed = savedPassword() !== undefined;
  const asked = location.href;
  const refusal = await action();
  if (refusal?.error !== "forbidden") return refusal;
  savePassword(undefined);
  if (location.href !== asked) return; // the player has gone elsewhere meanwhile
  passwordQuestion.value?.cancel();
  return new Promise((resolve) => {
    const question: PasswordQuestion = {
      changed,
      cancel: () => finish(undefined),
      async answer(password) {
        savePassword(password);
        const outcome = await action();
        if (outcome?.error === "forbidden" || outcome?.error === "rate_limited") {
          savePassword(undefined);
          return outcome;
        }
        finish(outcome);
      },
    };
    function finish(outcome: Refusal | undefined) {
      if (passwordQuestion.value === question) passwordQuestion.set(undefined);
      resolve(outcome);
    }
    passwordQuestion.set(question);
  });
}
