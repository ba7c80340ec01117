import { sharedUrl } from "../net/urls";
import { QrCode, spaced } from "../room/Invite";

export function Invitation({ room, locked }: { room: string; locked: boolean }) {
  const address = sharedUrl({}).replace(/^https?:\/\/|\/$/g, "");
  return (
    <section class="panel big-invitation" aria-label="Invitation">
      <QrCode text={sharedUrl({ room })} />
      <div>
        <p class="muted">{locked ? "The room is locked" : "Scan to join"}</p>
        <p class="big-code">{spaced(room)}</p>
        <p class="muted big-address">{address}</p>
      </div>
    </section>
  );
}
