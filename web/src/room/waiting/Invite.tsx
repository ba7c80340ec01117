import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { t } from "../../language/messages";
import { amendSeat, savedSeat } from "../../net/seats";
import { adviceOnAddress, sharedUrl } from "../../net/urls";
import { Icon, IconButton } from "../../ui/Icon";
import { toast } from "../../ui/Toasts";

export const spaced = (code: string): string => `${code.slice(0, 4)} ${code.slice(4)}`;

/** A line would otherwise break after a flag's dashes. */
export function withWholeFlags(text: string) {
  return text.split(/(--[a-z-]+)/).map((piece, index) =>
    index % 2 ? (
      <span key={index} class="room-flag" translate={false}>
        {piece}
      </span>
    ) : (
      piece
    ),
  );
}

export function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const dots = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="room-qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={t("room.qrCode")}>
      <path d={dots.join("")} />
    </svg>
  );
}

export function Invite({ room, locked }: { room: string; locked: boolean }) {
  const link = sharedUrl({ room });
  const advice = adviceOnAddress();
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // Friends may be on their way from here on, so the room is not given up for another.
    const seat = savedSeat(room);
    if (seat?.quick) amendSeat(seat.token, { quick: false });
  }, [room]);

  async function copy() {
    field.current?.select();
    // Plain http on a LAN has no clipboard API, only the older command.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast(copied || document.execCommand("copy") ? t("room.linkCopied") : t("room.copyByHand"));
  }

  return (
    <div class="room-invite">
      <QrCode text={link} />
      <div>
        <p class={advice ? "room-unreachable" : "muted"}>
          {t(advice ? "room.unreachable" : "room.scan")}
        </p>
        <p class="room-code">{spaced(room)}</p>
      </div>
      {advice && <p class="party-note">{withWholeFlags(advice)}</p>}
      <div class="row">
        <input ref={field} class="input" aria-label={t("room.link")} readOnly value={link} />
        <IconButton icon="copy" label={t("room.copyLink")} onClick={copy} />
        {"share" in navigator && (
          <IconButton
            icon="share"
            label={t("room.shareLink")}
            onClick={() => navigator.share({ url: link }).catch(() => {})}
          />
        )}
      </div>
      {locked && <p class="party-note">{t("room.locked")}</p>}
      <a class="button" href={sharedUrl({ screen: room })} target="_blank" rel="noopener">
        <Icon name="screen" /> {t("room.bigScreen")}
      </a>
    </div>
  );
}
