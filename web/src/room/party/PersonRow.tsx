import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { Avatar, PersonAvatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { IconButton } from "../../ui/Icon";
import { Ask } from "../Ask";
import { Confirm } from "../Confirm";
import { awaitedPeople } from "./holdUp";
import { isHost, namesOf, type Person, peopleOf, type RoomProps } from "./people";
import { Rename } from "./Rename";

type PersonProps = RoomProps & { person: Person };

type RemoveProps = RoomProps & { name: string; seat: number | null; onClose(): void };

function Remove({ visit, view, name, seat, onClose, bot }: RemoveProps & { bot?: boolean }) {
  return (
    <Confirm
      visit={visit}
      event={["room:kick", bot ? { seat } : { name }]}
      title={t("room.removeAsk", { name })}
      yes={t("room.remove")}
      onClose={onClose}
    >
      {view.phase === "playing" && seat && t("room.removeLeaves")} {!bot && t("room.removeLasts")}
    </Confirm>
  );
}

/** What the host can do about one person. */
function Manage({ person, onClose, ...props }: PersonProps & { onClose(): void }) {
  const { name, seat, muted, sitting_out: out } = person;
  const [step, take] = useState<"rename" | "remove">();
  const common = { visit: props.visit, onDone: onClose };
  if (step === "rename") return <Rename {...props} {...{ name, onClose }} />;
  if (step === "remove") return <Remove {...props} {...{ name, seat, onClose }} />;
  return (
    <Dialog title={name} onClose={onClose}>
      <div class="stack">
        {namesOf(awaitedPeople(props)).includes(name) && (
          <Ask {...common} event={["room:pass_over", { name }]}>
            {t("room.passOverThem")}
          </Ask>
        )}
        <button type="button" class="button" onClick={() => take("rename")}>
          {t("room.rename")}
        </button>
        <Ask {...common} event={["room:sit_out", { name, out: !out }]}>
          {out ? t("room.countThemIn") : t("room.sitThemOut")}
        </Ask>
        <Ask {...common} event={["room:mute", { name, muted: !muted }]}>
          {muted ? t("room.unmute") : t("room.mute")}
        </Ask>
        <Ask {...common} event={["room:host", { name }]}>
          {t("room.makeHost")}
        </Ask>
        {name !== props.party.absent_host && (
          <button type="button" class="button danger" onClick={() => take("remove")}>
            {t("room.removeFirst")}
          </button>
        )}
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
  const close = () => manage(false);
  const yours = name === party.you;
  const notes = [
    yours && t("room.tagYou"),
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
      {yours && <IconButton icon="pen" label={t("room.rename")} onClick={() => manage(true)} />}
      {!yours && isHost(party) && (
        <IconButton icon="more" label={t("room.manage", { name })} onClick={() => manage(true)} />
      )}
      {managing && yours && <Rename {...props} name={name} onClose={close} />}
      {managing && !yours && isHost(party) && <Manage {...props} onClose={close} />}
    </Row>
  );
}

/** A bot, or somebody who has left. */
function SeatRow({ seat, ...props }: RoomProps & { seat: number }) {
  const { visit, view, party } = props;
  const [removing, remove] = useState(false);
  const { name, bot, online } = view.seats[seat - 1] ?? {};
  if (!name) return null;
  const playsOn = bot && online;
  const left = !playsOn || party.left.some((each) => each.seat === seat);
  const offline = view.stand_ins?.some((each) => each.seat === seat && each.cause === "offline");
  const standIn = offline ? t("room.tagStandIn") : undefined;
  return (
    <Row
      avatar={<PersonAvatar name={name} bot={bot} online={playsOn && !offline} size={34} />}
      name={name}
      notes={left ? (playsOn ? t("room.tagLeftToBot") : t("room.tagLeft")) : standIn}
    >
      {!left && isHost(party) && (
        <IconButton
          icon="close"
          label={t("room.removeBot", { name })}
          onClick={() =>
            view.phase === "playing" ? remove(true) : visit.ask(["room:kick", { seat }])
          }
        />
      )}
      {removing && <Remove {...props} {...{ name, seat }} bot onClose={() => remove(false)} />}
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
