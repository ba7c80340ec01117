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
