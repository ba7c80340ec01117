import { useState } from "preact/hooks";
import { PersonAvatar } from "../ui/Avatar";
import { Dialog } from "../ui/Dialog";
import { Ask } from "./Ask";
import { Evening } from "./Evening";
import { Invite } from "./Invite";
import { Bench, Row, SeatRow } from "./PersonRow";
import { isHost, type RoomProps, yourself } from "./people";

export function SitOut(props: RoomProps) {
  const you = yourself(props);
  if (!you) return null;
  const out = you.sitting_out;
  const leaveOut = props.view.phase === "playing" ? "Sit out next" : "Sit out";
  return (
    <Ask visit={props.visit} primary={out} event={["room:sit_out", { out: !out }]}>
      {out ? "Count me in" : leaveOut}
    </Ask>
  );
}

function Removed({ visit, party }: RoomProps) {
  if (party.removed.length === 0) return null;
  return (
    <section aria-label="Removed">
      <h3>Removed</h3>
      <ul class="plain-list">
        {party.removed.map((name) => (
          <Row key={name} name={name} avatar={<PersonAvatar name={name} size={34} />}>
            <Ask visit={visit} event={["room:allow", { name }]}>
              Allow back
            </Ask>
          </Row>
        ))}
      </ul>
    </section>
  );
}

function People(props: RoomProps) {
  const { visit, view, party } = props;
  return (
    <>
      <div class="room-actions party-tight">
        <SitOut {...props} />
        {isHost(party) && (
          <Ask visit={visit} event={["room:lock", { locked: !party.locked }]}>
            {party.locked ? "Unlock room" : "Lock room"}
          </Ask>
        )}
      </div>
      {party.locked && <p class="party-note">The room is locked: nobody new can join.</p>}
      {isHost(party) && <Removed {...props} />}
      <section aria-label="At the table">
        <h3>At the table</h3>
        <ul class="plain-list">
          {view.seats.map((_, index) => (
            <SeatRow key={index} {...props} seat={index + 1} />
          ))}
        </ul>
      </section>
      <Bench {...props} />
    </>
  );
}

const TABS = ["People", "Scoreboard", "Invite"] as const;
export type Tab = (typeof TABS)[number];

/** All that outlasts a match, in one sheet that opens at any time. */
export function PartySheet({ first, onClose, ...props }: RoomProps & SheetProps) {
  const [tab, show] = useState(first);
  return (
    <Dialog title="Tonight" tall onClose={onClose}>
      <div class="stack">
        <div class="party-tabs">
          {TABS.map((each) => (
            <button key={each} type="button" aria-pressed={each === tab} onClick={() => show(each)}>
              {each}
            </button>
          ))}
        </div>
        {tab === "People" && <People {...props} />}
        {tab === "Scoreboard" && <Evening {...props} />}
        {tab === "Invite" && <Invite room={props.view.room} locked={props.party.locked} />}
      </div>
    </Dialog>
  );
}

interface SheetProps {
  first: Tab;
  onClose(): void;
}
