import { t } from "../../language/messages";
import { Dialog } from "../../ui/Dialog";
import { Ask } from "../Ask";
import { useBots } from "../party/bots";
import type { Visit } from "../visit";

/** The host's choice among all of the game's bots. */
export function ChooseBot({ visit, onClose }: { visit: Visit; onClose(): void }) {
  const bots = useBots(visit.game);
  return (
    <Dialog title={t("room.whichBot")} onClose={onClose}>
      <div class="stack">
        {bots.map(({ id, name, resident }) => (
          <Ask key={id} visit={visit} event={["room:add_bot", { bot: id }]} onDone={onClose}>
            <bdi class="clip">{name}</bdi>{" "}
            {resident && <span class="ui-tag">{t("room.resident")}</span>}
          </Ask>
        ))}
        {bots.some(({ resident }) => resident) && <p class="muted">{t("room.residentAbout")}</p>}
      </div>
    </Dialog>
  );
}
