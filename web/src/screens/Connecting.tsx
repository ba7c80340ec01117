import { useLayoutEffect, useState } from "preact/hooks";
import { loadCatalog } from "../catalog";
import { APP_NAME, t } from "../language/messages";
import logo from "../logo.svg";
import { finishLeaving } from "../room/entering/leaving";

const RETRY_MS = 2000;
/** An answer that comes sooner needs no screen flashing up before it. */
const QUIET_MS = 1000;

/** Asks for the server's games until it has them. No other screen can do without. */
export function Connecting() {
  const [message, say] = useState("");
  // A plain effect would wait for a frame, though the answer may be there already.
  useLayoutEffect(() => {
    let timer = setTimeout(() => say(t("connecting")), QUIET_MS);
    async function ask() {
      const refusal = await loadCatalog();
      clearTimeout(timer);
      if (!refusal) return finishLeaving();
      say(`${refusal.message} ${t("tryingAgain")}`);
      timer = setTimeout(ask, RETRY_MS);
    }
    ask();
  }, []);
  return message ? (
    <main class="notice">
      <div class="panel stack">
        <div class="art" aria-hidden="true">
          <img src={logo} alt="" />
        </div>
        <h1>{APP_NAME}</h1>
        <p role="alert">{message}</p>
      </div>
    </main>
  ) : null;
}
