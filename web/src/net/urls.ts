import { t } from "../language/messages";
import type { Route } from "../route";
import { meta } from "./meta";

/** A link for other people. It names the server's public address, or its LAN's for localhost. */
export function sharedUrl(to: Route): string {
  const named = meta("invite-url");
  const link = new URL(named ? `${named}/` : location.pathname, location.origin);
  link.search = new URLSearchParams({ ...to }).toString();
  return link.href;
}

const THIS_MACHINE = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** What to do, if invites name an address that on a phone means the phone itself. */
export function adviceOnAddress(): string | undefined {
  if (!THIS_MACHINE.test(new URL(sharedUrl({})).hostname)) return undefined;
  return t(meta("listens") === "everywhere" ? "room.useNetworkAddress" : "room.useLan");
}

/** Unicode keeps each script's digits in a row, from 0 to 9. */
function asciiDigit(digit: string): string {
  const point = digit.codePointAt(0) ?? 0;
  let first = point;
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
  return String((point - first) % 10);
}

function unescaped(escapes: string): string {
  return new URLSearchParams(`text=${escapes}`).get("text") ?? escapes;
}

/** The room code in what somebody typed or pasted, a whole link included; else the text itself. */
export function codeIn(text: string): string {
  const plain = text
    .replace(/(%[\da-f]{2}|\+)+/gi, unescaped)
    .normalize("NFKC")
    .replace(/[\p{Cf}\p{M}]/gu, "")
    .replace(/\p{Nd}/gu, asciiDigit);
  const named = /[?&](?:room|screen)=([^&#]*)/.exec(plain)?.[1] ?? plain;
  const code = /(?:^|\D)(\d(?:[\s\p{Pd}ー]*\d){7})(?!\d)/u.exec(named)?.[1];
  return code?.replace(/\D/g, "") ?? text.trim();
}
