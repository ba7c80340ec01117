import { useState } from "preact/hooks";
import { ContentField } from "../../content/lazy";
import { t } from "../../language/messages";
import { Select } from "../../room/waiting/OptionFields";
import type { Choice, OwnInputProps } from "../game";
import { categoryName } from "./words";

/** The choice of own words. No category's name can be mistaken for it, as those are file names. */
const OWN = "/own";

/** A category or the host's own words, never both. Words that a category displaces stay at hand. */
export function WordSource({ game, name, label, values, onChange }: OwnInputProps) {
  const [own, keep] = useState(values.words ?? null);
  const choices: Choice[] = [
    [null, t("room.anyChoice")],
    ...(game.choices.category ?? []).map((id): Choice => [id, categoryName(id)]),
  ];
  if (own) choices.push([OWN, t("sketch.ownCategory")]);

  function deal(words: unknown) {
    keep(words ?? null);
    onChange(words ? { words, category: null } : { words: null });
  }

  return (
    <>
      <Select
        label={t("sketch.optionCategory")}
        value={values.words ? OWN : values.category}
        choices={choices}
        onChange={(category) =>
          category === OWN ? deal(own) : onChange({ category, words: null })
        }
      />
      <ContentField
        {...{ game, name, label }}
        value={own}
        setAside={own && !values.words ? t("words.notDealt") : undefined}
        counted={(count) => t("words.count", { count })}
        onChange={deal}
      />
    </>
  );
}
