import { useState } from "preact/hooks";
import { t } from "../../language/messages";
import { playerName } from "../../preferences";
import { NameInput } from "../../screens/NameField";
import { Dialog } from "../../ui/Dialog";
import type { RoomProps } from "./people";

type RenameProps = RoomProps & { name: string; onClose(): void };

/** For yourself, or as host for anybody. */
export function Rename({ visit, party, name, onClose }: RenameProps) {
  const [to, type] = useState(name);
  const yours = name === party.you;

  async function save(event: Event) {
    event.preventDefault();
    if (!(await visit.ask(["room:rename", { name, to }]))) return;
    if (yours) playerName.set(to.trim());
    onClose();
  }

  return (
    <Dialog title={t("room.rename")} onClose={onClose}>
      <form class="stack" onSubmit={save}>
        <NameInput label={t(yours ? "name.label" : "room.scoresName")} value={to} onInput={type} />
        <button type="submit" class="button primary">
          {t("room.save")}
        </button>
      </form>
    </Dialog>
  );
}
