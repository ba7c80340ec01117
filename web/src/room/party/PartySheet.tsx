import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { PersonAvatar } from "../../ui/Avatar";
import { Dialog } from "../../ui/Dialog";
import { Ask } from "../Ask";
import { Invite } from "../waiting/Invite";
import { HostAbsence } from "./Absence";
import { Evening } from "./Evening";
import { Bench, Row, SeatRows } from "./PersonRow";
import { JoinIn, Leave } from "./Place";
import { benchOf, CROWD, isHost, type RoomProps, takenSeats, yourself } from "./people";
import { Stop } from "./Stop";

export function SitOut(props: RoomProps) {
  const you = yourself(props);
  if (!you) return null;
  const out = you.sitting_out;
  const leaveOut = props.view.phase === "playing" ? t("room.sitOutNext") : t("room.sitOut");
  return (
    <Ask visit={props.visit} primary={out} event={["room:sit_out", { out: !out }]}>
      {out ? t("room.countMeIn") : leaveOut}
    </Ask>
  );
}

function Removed({ visit, party }: RoomProps) {
  if (party.removed.length === 0) return null;
  return (
    <section aria-label={t("room.removed")}>
      <h3>{t("room.removed")}</h3>
      <ul class="plain-list">
        {party.removed.map((name) => (
          <Row key={name} name={name} avatar={<PersonAvatar name={name} size={34} />}>
            <Ask visit={visit} event={["room:allow", { name }]}>
              {t("room.allowBack")}
            </Ask>
          </Row>
        ))}
      </ul>
    </section>
  );
}

/** So that "zoe" finds Zoë. */
const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

function People({ onClose, ...props }: RoomProps & { onClose(): void }) {
  const { visit, view, party } = props;
  const [sought, seek] = useState("");
  const isSought = (name?: string | null) => plain(name ?? "").includes(plain(sought));
  const taken = takenSeats(view);
  const seats = taken.filter((seat) => isSought(view.seats[seat - 1]?.name));
  const free = sought ? 0 : view.seats.length - taken.length;
  const bench = benchOf(props).filter(({ name }) => isSought(name));
  return (
    <>
      <Stop {...props} onDone={onClose} />
      <div class="room-actions party-tight">
        <JoinIn {...props} />
        <SitOut {...props} />
        {isHost(party) && (
          <Ask visit={visit} event={["room:lock", { locked: !party.locked }]}>
            {party.locked ? t("room.unlock") : t("room.lock")}
          </Ask>
        )}
      </div>
      <HostAbsence {...props} />
      {party.locked && <p class="party-note">{t("room.locked")}</p>}
      {party.watching ? (
        <p class="party-note">{t("room.watchers", { count: party.watching })}</p>
      ) : null}
      {isHost(party) && <Removed {...props} />}
      {(party.members.length > CROWD || sought) && (
        <input
          class="input"
          type="search"
          aria-label={t("room.findName")}
          placeholder={t("room.findName")}
          value={sought}
          onInput={(event) => seek(event.currentTarget.value)}
        />
      )}
      {seats.length + free > 0 && (
        <section aria-label={t("room.atTable")}>
          <h3>{t("room.atTable")}</h3>
          <ul class="plain-list">
            <SeatRows {...props} seats={seats} free={free} />
          </ul>
        </section>
      )}
      <Bench {...props} bench={bench} />
      {sought && seats.length + bench.length === 0 && <p class="muted">{t("room.nobodyFound")}</p>}
      <Leave {...props} label={t("room.leaveRoom")} />
    </>
  );
}

export type Tab = "people" | "scores" | "invite";
const TABS: [Tab, string][] = [
  ["people", t("room.people")],
  ["scores", t("room.scoreboard")],
  ["invite", t("room.invite")],
];

/** All that outlasts a match, in one sheet that opens at any time. */
export function PartySheet({ first, onClose, ...props }: RoomProps & SheetProps) {
  const [tab, show] = useState(first);
  return (
    <Dialog title={t("room.tonight")} tall onClose={onClose}>
      <div class="stack">
        <div class="party-tabs">
          {TABS.map(([each, label]) => (
            <button key={each} type="button" aria-pressed={each === tab} onClick={() => show(each)}>
              {label}
            </button>
          ))}
        </div>
        {tab === "people" && <People {...props} onClose={onClose} />}
        {tab === "scores" && <Evening {...props} />}
        {tab === "invite" && <Invite room={props.view.room} locked={props.party.locked} />}
      </div>
    </Dialog>
  );
}

interface SheetProps {
  first: Tab;
  onClose(): void;
}
