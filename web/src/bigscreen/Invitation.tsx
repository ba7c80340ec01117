import { t } from "../language/messages";
import { adviceOnAddress, sharedUrl } from "../net/urls";
import { QrCode, spaced, withWholeFlags } from "../room/waiting/Invite";

interface Props {
  room: string;
  locked: boolean;
  /** It has a column to itself. */
  roomy?: boolean;
}

export function Invitation({ room, locked, roomy }: Props) {
  const address = sharedUrl({}).replace(/^https?:\/\/|\/$/g, "");
  const advice = adviceOnAddress();
  const welcome = t(locked ? "big.locked" : "big.scan");
  return (
    <section class="panel big-invitation" aria-label={t("big.invitation")}>
      <QrCode text={sharedUrl({ room })} />
      <div>
        <p class={advice && !locked ? "room-unreachable" : "muted"}>
          {advice && !locked ? t("room.unreachable") : welcome}
        </p>
        <p class="big-code">{spaced(room)}</p>
        <p class="muted big-address" translate={false}>
          {address}
        </p>
        {advice && roomy && <p class="big-advice">{withWholeFlags(advice)}</p>}
      </div>
    </section>
  );
}
