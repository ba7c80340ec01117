import { useEffect, useRef } from "preact/hooks";
import { t } from "../../language/messages";
import type { Party } from "../../net/protocol";
import { toast } from "../../ui/Toasts";
import { isHost, peopleOf, type RoomProps } from "./people";

function standingIn(party: Party): string | undefined {
  const { host: name, absent_host: host } = party;
  if (name && host) return t("room.standsInAsHost", { yours: isHost(party), name, host });
}

/** What comes of the host's not being there, or has come of it. */
export function hostAbsence({ view, party }: Pick<RoomProps, "view" | "party">) {
  const host = peopleOf({ view, party }).find(({ name }) => name === party.host);
  const missed = host && !isHost(party) && (host.away || !host.online);
  return missed ? t("room.hostAbsent", { name: host.name }) : standingIn(party);
}

/** Tells when the role passes to a stand-in, and when it goes back. */
export function useHostNews(party: Party): void {
  const before = useRef(party.absent_host);
  useEffect(() => {
    const name = before.current;
    before.current = party.absent_host;
    const back = name && name === party.host && !party.absent_host;
    const news = back ? t("room.hostBack", { name }) : !name && standingIn(party);
    if (news) toast(news);
  }, [party.absent_host]);
}
