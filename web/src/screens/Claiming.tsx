// The door's part in moving a place to this device.
import { useEffect, useState } from "preact/hooks";
import { findGame, loadGame } from "../catalog";
import type { Game } from "../games/game";
import { t } from "../language/messages";
import { claiming } from "../net/entries";
import type { GameId, Refusal, RoomView } from "../net/protocol";
import { saveSeat } from "../net/seats";
import { Session } from "../net/session";
import { Row } from "../room/party/PersonRow";
import { PersonAvatar } from "../ui/Avatar";

type People = RoomView["people"];

/** Near enough to the server's rule. A name that it misses is among all the others. */
const folded = (name: string) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");

interface OfflineProps {
  people: People;
  typed: string;
  onClaim(name: string): void;
}

/** Those whose place can be asked for; if one has the `typed` name, only that one. */
export function Offline({ people, typed, onClaim }: OfflineProps) {
  const offline = people.filter(({ online }) => !online);
  const named = offline.filter(({ name }) => folded(name) === folded(typed));
  return (
    <section aria-label={t("door.hereBefore")}>
      <p class="muted">{t(offline.length ? "door.whichPlace" : "door.nobodyOffline")}</p>
      <ul class="plain-list">
        {(named.length ? named : offline).map(({ name }) => (
          <Row key={name} name={name} avatar={<PersonAvatar name={name} online={false} />}>
            <button type="button" class="button primary" onClick={() => onClaim(name)}>
              {t("door.thatsMe")}
            </button>
          </Row>
        ))}
      </ul>
    </section>
  );
}

/** An `ERROR` ends a claim, and that comes without a reason. */
export function whyNot(name: string, refusal: Refusal, people: People | undefined): string {
  const { error, reason, message } = refusal;
  if (reason) return message;
  if (error === "forbidden") return t("refusal.claim_refused");
  if (error === "name_taken") return t("refusal.claim_online");
  if (error !== "not_seated") return message;
  const gone = people?.every((each) => each.name !== name);
  return t(gone ? "refusal.claim_gone" : "refusal.claim_unanswered");
}

interface ClaimingProps {
  game: Game;
  room: string;
  name: string;
  /** The place is among this browser's seats. */
  onGiven(): void;
  /** With nothing if the player has given up. */
  onEnd(refusal?: Refusal): void;
}

/** Asks for a place for as long as it is shown: again after a drop, and after a change of game. */
export function Claiming({ game: first, room, name, onGiven, onEnd }: ClaimingProps) {
  // A new object asks again, since a switch may be to the same game.
  const [at, moveTo] = useState({ game: first });
  const [dropped, setDropped] = useState(false);
  const [given, setGiven] = useState(false);
  useEffect(() => {
    loadGame(at.game.id); // during the wait, instead of after it
    async function follow(id: GameId) {
      const found = await findGame(id);
      if (found.ok) moveTo(found);
      else onEnd(found);
    }
    const session = new Session(at.game, claiming(room, name), {
      seat(_, token) {
        saveSeat({ room, token, game: at.game.id });
        session.close();
        setGiven(true);
        onGiven();
      },
      moved: ({ game }) => follow(game),
      lost: (why) => (why.reason === "other_game" ? follow(`${why.values?.game}`) : onEnd(why)),
    });
    session.online.watch(() => setDropped(!session.online.value));
    return () => session.close();
  }, [at]);
  if (given) return <p role="status">{t("door.finding")}</p>;
  return (
    <>
      <p role="status">
        {t("door.claiming", { name })} {dropped && t("room.reconnecting")}
      </p>
      <button type="button" class="button" onClick={() => onEnd()}>
        {t("room.cancel")}
      </button>
    </>
  );
}
