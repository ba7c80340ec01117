import { Store, useStore } from "./ui/store";

/** Screens are told apart by the query alone, so the app needs no path of its own. */
export interface Route {
  room?: string;
  screen?: string;
  match?: string;
  /** Whose view a match opens in. */
  seat?: string;
  inspect?: string;
  dev?: string;
}

const read = (): Route => Object.fromEntries(new URLSearchParams(location.search));
const route = new Store(read());
addEventListener("popstate", () => route.set(read()));

export function href(to: Route): string {
  const query = new URLSearchParams({ ...to }).toString();
  return location.pathname + (query && `?${query}`);
}

export function go(to: Route, replace = false): void {
  history[replace ? "replaceState" : "pushState"](null, "", href(to));
  route.set(to);
  scrollTo(0, 0);
}

export const useRoute = (): Route => useStore(route);
