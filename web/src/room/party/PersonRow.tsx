import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Avatar, PersonAvatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/Icon";
import { Ask } from "../Ask";
import { isHost, type Person, peopleOf, type RoomProps } from "./people";

type PersonProps = RoomProps & { person: Person };

/** What the host can do about one person. */
function Manage({ visit, view, person, onClose }: PersonProps & { onClose(): void }) {
  const { name, muted, sitting_out: out } = person;
  const [removing, setRemoving] = useState(false);
  const common = { visit, onDone: onClose };
  if (removing) {
    return (
      <Dialog key="remove" title={t("room.removeAsk", { name })} onClose={onClose}>
        <div class="stack">
          <p>
            {view.phase === "playing" && person.seat && `${t("room.removeLeaves")} `}
            {t("room.removeLasts")}
          </p>
          <div class="room-actions">
            <button type="button" class="button" onClick={onClose}>
              {t("room.cancel")}
            </button>
            <Ask {...common} primary event={["room:kick", { name }]}>
              {t("room.remove")}
            </Ask>
          </div>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={name} onClose={onClose}>
      <div class="stack">
        {!person.away && person.seat && view.phase !== "waiting" && (
          <Ask {...common} event={["room:pass_over", { name }]}>
            {t("room.passOverThem")}
          </Ask>
        )}
        <Ask {...common} event={["room:sit_out", { name, out: !out }]}>
          {out ? t("room.countThemIn") : t("room.sitThemOut")}
        </Ask>
        <Ask {...common} event={["room:mute", { name, muted: !muted }]}>
          {muted ? t("room.unmute") : t("room.mute")}
        </Ask>
        <Ask {...common} event={["room:host", { name }]}>
          {t("room.makeHost")}
        </Ask>
        <button type="button" class="button danger" onClick={() => setRemoving(true)}>
          {t("room.removeFirst")}
        </button>
      </div>
    </Dialog>
  );
}

interface RowProps {
  avatar: ComponentChildren;
  name: string;
  notes?: string;
  place?: number | string;
  children?: ComponentChildren;
}

export function Row({ avatar, name, notes, place, children }: RowProps) {
  return (
    <li class="row party-person">
      {place && <span class="party-place">{place}</span>}
      {avatar}
      <p>
        <bdi class="clip">{name}</bdi> {notes && <small>{notes}</small>}
      </p>
      {children}
    </li>
  );
}

function PersonRow(props: PersonProps & { place?: number | string }) {
  const { view, party, person, place } = props;
  const { name, online } = person;
  const [managing, manage] = useState(false);
  const notes = [
    name === party.you && t("room.tagYou"),
    name === party.host && t("room.tagHost"),
    online ? person.away && t("room.tagAway") : t("room.tagOffline"),
    person.sitting_out && (person.seat ? t("room.tagSitsOutNext") : t("room.tagSittingOut")),
    person.muted && t("room.tagMuted"),
    person.plays_next && view.phase !== "waiting" && t("room.tagPlaysNext"),
  ];
  return (
    <Row
      avatar={<PersonAvatar name={name} online={online} size={34} />}
      notes={notes.filter(Boolean).join(" · ")}
      {...{ name, place }}
    >
      {isHost(party) && name !== party.you && (
        <>
          <IconButton icon="more" label={t("room.manage", { name })} onClick={() => manage(true)} />
          {managing && <Manage {...props} onClose={() => manage(false)} />}
        </>
      )}
    </Row>
  );
}

/** A bot, or somebody who has left. */
function SeatRow({ seat, visit, view, party }: RoomProps & { seat: number }) {
  const { name, bot } = view.seats[seat - 1] ?? {};
  if (!name) return null;
  const left = !bot || party.left.some((each) => each.seat === seat);
  const offline = view.stand_ins?.some((each) => each.seat === seat && each.cause === "offline");
  const standIn = offline ? t("room.tagStandIn") : undefined;
  return (
    <Row
      avatar={<PersonAvatar name={name} bot={bot} online={bot && !offline} size={34} />}
      name={name}
      notes={left ? (bot ? t("room.tagLeftToBot") : t("room.tagLeft")) : standIn}
    >
      {bot && isHost(party) && view.phase === "waiting" && (
        <IconButton
          icon="close"
          label={t("room.removeBot", { name })}
          onClick={() => visit.ask(["room:kick", { seat }])}
        />
      )}
    </Row>
  );
}

/** One row stands for all the `free` seats: a big table would be a screen of them. */
export function SeatRows({ seats, free, ...props }: RoomProps & { seats: number[]; free: number }) {
  const people = new Map(peopleOf(props).map((each) => [each.seat, each]));
  return (
    <>
      {seats.map((seat) => {
        const person = people.get(seat);
        return person ? (
          <PersonRow key={person.name} {...props} person={person} />
        ) : (
          <SeatRow key={seat} {...props} seat={seat} />
        );
      })}
      {free > 0 && (
        <li class="row party-person muted">
          <Avatar seat={0} player={undefined} size={34} /> {t("room.freeSeats", { count: free })}
        </li>
      )}
    </>
  );
}

export function Bench({ bench, ...props }: RoomProps & { bench: Person[] }) {
  if (bench.length === 0) return null;
  return (
    <section aria-label={t("room.bench")}>
      <h3>{t("room.benchHeading")}</h3>
      <ol class="plain-list">
        {bench.map((person) => (
          <PersonRow
            key={person.name}
            {...props}
            person={person}
            place={props.party.queue.indexOf(person.name) + 1 || "–"}
          />
        ))}
      </ol>
    </section>
  );
}
