import "./bench.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { knownGame } from "../catalog";
import { t } from "../language/messages";
import type { Refusal } from "../net/protocol";
import { Notice } from "../screens/Notice";
import { IconButton } from "../ui/Icon";
import { useStore } from "../ui/store";
import { toast } from "../ui/Toasts";
import { Controls } from "./Controls";
import { Device } from "./Device";
import { PHONE, phoneScale, SCREEN, useSize } from "./fit";
import { carryOn, change, changePhones, SCREEN_FRAME, setup as savedSetup } from "./setup";
import { useStatus } from "./status";

/** Runs actions one after another, since a save can come in the middle of one. */
function useActions() {
  const queue = useRef(Promise.resolve());
  const [waiting, setWaiting] = useState(0);
  function act(action: () => Promise<Refusal | undefined>): void {
    setWaiting((count) => count + 1);
    queue.current = queue.current
      .then(action)
      .then((refusal) => refusal && toast(refusal.message), console.error)
      .then(() => setWaiting((count) => count - 1));
  }
  return { act, busy: waiting > 0 };
}

function Fault({ title, text, advice }: { title: string; text: string; advice?: string }) {
  return (
    <div class="bench-fault panel stack" role="alert">
      <h2>{title}</h2>
      <code>{text}</code>
      {advice && <p>{advice}</p>}
    </div>
  );
}

/** An author's page under `serve --dev`: the big screen and several phones in one room. */
export function Bench() {
  const answer = useStatus();
  const status = answer?.ok ? answer : undefined;
  const setup = useStore(savedSetup);
  const { act, busy } = useActions();
  const [life, setLife] = useState<string>();
  const [side, sideSize] = useSize();
  const [table, tableSize] = useSize();

  const loaded = status && !status.error ? status : undefined;
  useEffect(() => {
    if (!loaded || loaded.life === life) return;
    act(() => carryOn(loaded.games).finally(() => setLife(loaded.life)));
  }, [loaded?.life]);

  if (answer && !answer.ok && answer.error === "bad_request") {
    return <Notice title={t("bench.off", { flag: "--dev" })} />;
  }
  const game = setup && knownGame(setup.game);
  // No frame waits for the server: browsers delay a page's WebSockets after some have failed.
  const room = loaded && loaded.life === life ? setup?.room : undefined;
  const phones = setup?.phones ?? [];
  const disabled = busy || !loaded;
  return (
    <main class="bench">
      <div class="bench-side stack" ref={side}>
        <header>
          <h1>{game?.title ?? t("bench.title")}</h1>
          <p class="muted" role="status">
            {status?.error ? t("bench.title") : t(loaded ? "bench.loaded" : "bench.waiting")}
          </p>
        </header>
        {status?.error && (
          <Fault title={t("bench.broken")} text={status.error} advice={t("bench.mend")} />
        )}
        {status?.bug && <Fault title={t("bench.bug")} text={status.bug} />}
        {setup && (
          <Device
            id={SCREEN_FRAME}
            name={t("bench.bigScreen")}
            route={room ? { screen: room } : undefined}
            size={SCREEN}
            scale={sideSize.width / SCREEN.width}
            language={setup.screenLanguage}
            onLanguage={(screenLanguage) => change({ screenLanguage })}
          />
        )}
        {game && <Controls {...{ game, setup, disabled, act }} games={status?.games ?? []} />}
      </div>
      <div class="bench-phones" ref={table}>
        {phones.map((phone) => (
          <Device
            key={phone.id}
            {...phone}
            route={room ? { room } : undefined}
            size={PHONE}
            scale={phoneScale(phones.length, tableSize)}
            onLanguage={(language) =>
              change({ phones: phones.map((it) => (it === phone ? { ...it, language } : it)) })
            }
          >
            <IconButton
              icon="close"
              label={t("bench.remove", { name: phone.name })}
              disabled={disabled || phones.length === 1}
              onClick={() => act(() => changePhones(phones.filter((it) => it !== phone)))}
            />
          </Device>
        ))}
      </div>
    </main>
  );
}
