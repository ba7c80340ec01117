import { changeLanguage, LANGUAGES, language } from "./choice";
import { t } from "./messages";

/** Each language in its own words, so that it is found from any other. */
export function ownName(tag: string): string {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name.charAt(0).toLocaleUpperCase(tag) + name.slice(1);
}

export function LanguageField() {
  return (
    <label class="ui-field">
      {t("language")}
      <select
        class="input"
        translate={false}
        value={language}
        onChange={(event) => changeLanguage(event.currentTarget.value)}
      >
        {LANGUAGES.map((tag) => (
          <option key={tag} value={tag} lang={tag}>
            {ownName(tag)}
          </option>
        ))}
      </select>
    </label>
  );
}
