import { t } from "../../language/messages";
import { offers } from "./offers";
import { cardCount, type Props, type State, seatAfter } from "./state";

export const raceTo = ({ rules, hand_number = 1 }: State): string | undefined =>
  rules?.target ? t("uno.hint.race", { hand: hand_number, target: rules.target }) : undefined;

/** Why a card that is not offered cannot be played on your turn. */
export function misfit({ swapping, owed, drawn }: State): string {
  if (swapping) return t("refusal.swap_due");
  if (owed) return t("refusal.cards_owed", { count: owed });
  return t(drawn ? "refusal.drawn_card_only" : "refusal.card_does_not_fit");
}

function whileOwing(owed: number, mayStack: boolean, mayChallenge: boolean): string {
  if (!mayStack) return t(mayChallenge ? "uno.hint.challengeOrTake" : "uno.hint.take", { owed });
  return t(mayChallenge ? "uno.hint.stackChallengeOrTake" : "uno.hint.stackOrTake", { owed });
}

/** The line above your hand. It has to fit on one line of the narrowest phone. */
export function hint(props: Props, called: boolean): string {
  const { state, result } = props.view;
  const plays = offers(props, "play");
  if (offers(props, "swap").length) return t("uno.hint.swap");
  if (offers(props, "draw").length) {
    const mayChallenge = offers(props, "challenge").length > 0;
    if (state.owed) return whileOwing(state.owed, plays.length > 0, mayChallenge);
    if (plays.some(({ uno }) => uno)) return t(called ? "uno.hint.called" : "uno.hint.call");
    if (state.drawn) return t("uno.hint.playOrPass");
    return t(plays.length ? "uno.hint.playOrDraw" : "uno.hint.nothingFits");
  }
  if (offers(props, "catch").length) return t("uno.hint.somebodyForgot");
  if (!result && state.catchable === state.seat) return t("uno.hint.youForgot");
  const next = !result && seatAfter(state, state.turn) === state.seat;
  if (next && state.counts.length > 2) return t("uno.hint.next");
  return raceTo(state) ?? cardCount(state.hand.length);
}
