import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../language/messages";
import { Store, useStore } from "./store";

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(fetchCode: () => Promise<ComponentType<Props>>) {
  const code = new Store<ComponentType<Props> | "failed" | undefined>(undefined);

  function load(): void {
    fetchCode().then(
      (component) => code.set(component),
      () => code.set("failed"),
    );
  }

  return function Lazy(props: Props) {
    const Loaded = useStore(code);
    useEffect(load, []);
    if (Loaded !== "failed") return Loaded ? <Loaded {...props} /> : null;
    // A browser remembers a failed import until the page is loaded again.
    return (
      <button type="button" class="button ui-retry" onClick={() => location.reload()}>
        {t("net.unreachable")} {t("tryAgain")}
      </button>
    );
  };
}
