import type { ComponentChildren } from "preact";
import { LANGUAGES } from "../language/choice";
import { ownName } from "../language/LanguageField";
import { t } from "../language/messages";
import { href, type Route } from "../route";

export interface Size {
  width: number;
  height: number;
}

interface Props {
  id: string;
  name: string;
  /** Without one it is dark, and the app is then loaded afresh. */
  route: Route | undefined;
  size: Size;
  scale: number;
  language: string;
  onLanguage(tag: string): void;
  children?: ComponentChildren;
}

/** The real app, laid out at a device's true size and then shrunk to fit. */
export function Device({ id, name, route, size, scale, language, ...props }: Props) {
  const address = route && `${href(route)}&lang=${language}`;
  return (
    <section class="bench-device" aria-label={name} style={{ width: `${size.width * scale}px` }}>
      <header class="row">
        <h2 class="clip">{name}</h2>
        <select
          class="input"
          aria-label={t("bench.languageOf", { name })}
          value={language}
          onChange={(event) => props.onLanguage(event.currentTarget.value)}
        >
          {LANGUAGES.map((tag) => (
            <option key={tag} value={tag} lang={tag}>
              {ownName(tag)}
            </option>
          ))}
        </select>
        {props.children}
      </header>
      <div class="bench-glass" style={{ height: `${size.height * scale}px` }}>
        {address && (
          <iframe
            key={address}
            name={id}
            title={name}
            src={address}
            {...size}
            style={{ transform: `scale(${scale})` }}
          />
        )}
      </div>
    </section>
  );
}
