import { t } from "../language/messages";
import { playerName } from "../preferences";
import { useStore } from "../ui/store";
import { ignoreComposingEnter } from "../ui/TextForm";

export function NameField() {
  return (
    <label class="ui-field">
      {t("name.label")}
      <input
        class="input"
        maxLength={24}
        autocomplete="off"
        data-saved
        value={useStore(playerName)}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => playerName.set(event.currentTarget.value)}
        onKeyDown={ignoreComposingEnter}
      />
    </label>
  );
}
