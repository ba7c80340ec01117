import { href, type Route } from "../route";

/** A path of the server, which may sit under a sub-path. */
export function serverUrl(path: string): string {
  return new URL(`.${path}`, location.href).href;
}

/** A link for other people: on the host's own machine it names the LAN address. */
export function sharedUrl(to: Route): string {
  const lan = document.querySelector<HTMLMetaElement>('meta[name="lan-url"]')?.content;
  return new URL(href(to), lan || location.href).href;
}

/** The room code in what somebody typed or pasted, a whole link included; else the text itself. */
export function codeIn(text: string): string {
  const plain = text.normalize("NFKC").replace(/%20|\+/g, " ");
  const named = /[?&](?:room|screen)=([^&#]*)/.exec(plain)?.[1] ?? plain;
  const code = /(?:^|\D)(\d(?:[\s\p{Pd}ー]*\d){7})(?!\d)/u.exec(named)?.[1];
  return code?.replace(/\D/g, "") ?? text.trim();
}
