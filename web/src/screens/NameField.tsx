import { t } from "../language/messages";
import { playerName } from "../preferences";
import { useStore } from "../ui/store";
import { ignoreComposingEnter } from "../ui/TextForm";

interface NameInputProps {
  label: string;
  value: string;
  /** It outlives a reload. */
  isSaved?: true;
  onInput(name: string): void;
}

export function NameInput({ label, value, isSaved, onInput }: NameInputProps) {
  return (
    <label class="ui-field">
      {label}
      <input
        class="input"
        maxLength={24}
        autocomplete="off"
        data-saved={isSaved}
        value={value}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={ignoreComposingEnter}
      />
    </label>
  );
}

/** The name under which this browser enters rooms. */
export function NameField() {
  const name = useStore(playerName);
  return (
    <NameInput label={t("name.label")} value={name} isSaved onInput={(to) => playerName.set(to)} />
  );
}
