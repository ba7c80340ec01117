import { t } from "../language/messages";
import type { SeatView } from "../net/protocol";
import { Icon } from "./Icon";
import { Store, useStore } from "./store";

export const SEAT_COLOURS = 8;

export const seatColour = (seat: number): string =>
  `var(--seat-${((seat - 1) % SEAT_COLOURS) + 1})`;

interface AvatarProps {
  seat: number;
  player: SeatView | undefined;
  size?: number;
}

/** Decorative: the name stands beside it. */
export function Avatar({ seat, player, size = 32 }: AvatarProps) {
  const name = player?.name;
  const offline = name && !player.online;
  return (
    <span
      class={`ui-avatar ${name ? "" : "empty"} ${offline ? "offline" : ""}`}
      style={{ "--size": `${size}px`, "--colour": seatColour(seat) }}
      title={offline ? t("offline") : undefined}
      aria-hidden="true"
    >
      {player?.bot ? <Icon name="robot" size={size * 0.72} /> : [...(name ?? "")][0]?.toUpperCase()}
    </span>
  );
}

/** The table that is shown. */
export const seating = new Store<SeatView[]>([]);

/** For somebody who is not at that table. */
function colourNumber(name: string): number {
  return [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 0) + 1;
}

interface PersonAvatarProps {
  name: string;
  online?: boolean;
  bot?: boolean;
  size?: number;
}

/** In the colour that the table gives them. */
export function PersonAvatar({ name, online = true, bot = false, size }: PersonAvatarProps) {
  const seat = useStore(seating).findIndex((each) => each.name === name) + 1;
  return <Avatar seat={seat || colourNumber(name)} player={{ name, online, bot }} size={size} />;
}
