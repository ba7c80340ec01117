import { t } from "../language/messages";
import { playerName } from "../preferences";
import { useStore } from "../ui/store";
import { ignoreComposingEnter } from "../ui/TextForm";

interface NameInputProps {
  label: string;
  value: string;
  onInput(name: string): void;
}

export function NameInput({ label, value, onInput }: NameInputProps) {
  return (
    <label class="ui-field">
      {label}
      <input
        class="input"
        maxLength={24}
        autocomplete="off"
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
  return <NameInput label={t("name.label")} value={name} onInput={(to) => playerName.set(to)} />;
}
