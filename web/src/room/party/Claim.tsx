import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../language/messages";
import type { Party } from "../../net/protocol";
import { IconButton } from "../../ui/Icon";
import type { Visit } from "../visit";
import { isHost } from "./people";

/** The question turns up unannounced, so a tap this soon was meant for what lay there before. */
const UNSEEN_MS = 700;

/** The first name whose place somebody asks for, and that you may give. */
export function claimFor(party: Party): string | undefined {
  const isHosts = (name: string) => name === party.host || name === party.absent_host;
  return party.claims.find((name) => party.you !== null && (isHost(party) || isHosts(name)));
}

interface ClaimProps {
  visit: Visit;
  name: string;
  children?: ComponentChildren;
}

export function Claim({ visit, name, children }: ClaimProps) {
  const [seen, see] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => see(name), UNSEEN_MS);
    return () => clearTimeout(timer);
  }, [name]);
  const answer = (approved: boolean) => (
    <button
      type="button"
      class={approved ? "button primary" : "button"}
      disabled={seen !== name}
      onClick={() => visit.ask(["room:approve", { name, approved }])}
    >
      {t(approved ? "room.yes" : "room.no")}
    </button>
  );
  return (
    <section class="row party-claim" aria-label={t("room.claim")}>
      <p role="status">
        <bdi class="clip">{name}</bdi> <span>{t("room.claimAsk")}</span>
      </p>
      {answer(true)}
      {answer(false)}
      {children}
    </section>
  );
}

/** In the place of the room's bar. Once put off, the question is only in the sheets. */
export function ClaimBar(props: ClaimProps) {
  const [later, putOff] = useState(false);
  return later ? null : (
    <Claim {...props}>
      <IconButton icon="close" label={t("room.claimLater")} onClick={() => putOff(true)} />
    </Claim>
  );
}
