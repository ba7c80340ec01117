// What the page must know of the finished build.
import { createHash } from "node:crypto";
import { lowerStyles } from "./lower-styles.js";

/** The lowered sheet, and a module with what src/old/styles.ts needs for it. Returns its path. */
function emitLowered(plugin, modern) {
  const emit = (name, source) =>
    plugin.getFileName(plugin.emitFile({ type: "asset", name, source }));
  const { css, questions, containers } = lowerStyles(modern);
  const sheet = emit("lowered.css", css);
  // Conditions are code, because the content policy lets a page evaluate no text.
  const written = questions.map(({ holds, ...rest }) => {
    const test = holds ? `holds: (width, height) => ${holds},` : "";
    return `{${test}${JSON.stringify(rest).slice(1)}`;
  });
  return emit(
    "lowered.js",
    `export const sheet = "./${sheet}";
export const containers = ${JSON.stringify(containers)};
export const questions = [${written}];`,
  );
}

const TABLE = /\/games\/(\w+)\/play\.\w+$/;
const sourceOf = (file) => file.facadeModuleId ?? file.originalFileNames?.[0] ?? "";

/** In the order that src/ui/sheets.ts gives them: the app's, the tables', the big screen's. */
function allStyles(files) {
  const rank = (sheet) =>
    sheet.names.includes("style.css") ? 0 : TABLE.test(sourceOf(sheet)) ? 1 : 2;
  const sheets = files.filter(({ fileName }) => fileName.endsWith(".css"));
  sheets.sort((a, b) => rank(a) - rank(b) || sourceOf(a).localeCompare(sourceOf(b), "en"));
  return sheets.map(({ source }) => source).join("");
}

/** A file's name, and those of all that it imports. */
function needs(bundle, name, found = new Set()) {
  found.add(name);
  for (const each of bundle[name].imports ?? []) if (!found.has(each)) needs(bundle, each, found);
  return found;
}

/** For src/games/tables.ts: what each game's folder needs, besides the files that are `loaded`. */
function tableFiles(bundle, loaded) {
  const tables = {};
  for (const file of Object.values(bundle)) {
    const [, folder] = TABLE.exec(sourceOf(file)) ?? [];
    if (!folder) continue;
    const own = [...needs(bundle, file.fileName)].filter((name) => !loaded.has(name));
    tables[folder] = [...(tables[folder] ?? []), ...own.map((name) => `./${name}`)];
  }
  return tables;
}

export const finishPage = {
  name: "finish-page",
  apply: "build",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const files = Object.values(bundle);
      const main = files.find(({ facadeModuleId }) => facadeModuleId?.endsWith("/main.tsx"));
      const lowered = emitLowered(this, allStyles(files));
      const loaded = needs(bundle, main.fileName);
      const page = bundle["index.html"];
      // The page names the other files, and each name holds a hash of the content.
      const build = createHash("sha256").update(`${page.source}${lowered}`).digest("hex");
      const tags = [
        `<meta name="build" content="${build.slice(0, 12)}">`,
        `<meta name="lowered" content="./${lowered}">`,
        `<meta name="tables" content='${JSON.stringify(tableFiles(bundle, loaded))}'>`,
        // It runs only after the messages, but can arrive beside them.
        ...[...loaded]
          .filter((name) => !bundle[name].isEntry)
          .map((name) => `<link rel="modulepreload" crossorigin href="./${name}">`),
      ];
      page.source = page.source.replace("</head>", `${tags.join("\n    ")}\n  </head>`);
    },
  },
};
