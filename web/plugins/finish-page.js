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

export const finishPage = {
  name: "finish-page",
  apply: "build",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      const files = Object.values(bundle);
      const styles = files.find(({ fileName }) => fileName.endsWith(".css"));
      const main = files.find(({ facadeModuleId }) => facadeModuleId?.endsWith("/main.tsx"));
      const lowered = emitLowered(this, `${styles.source}`);
      const page = bundle["index.html"];
      // The page names the other files, and each name holds a hash of the content.
      const build = createHash("sha256").update(`${page.source}${lowered}`).digest("hex");
      const tags = [
        `<meta name="build" content="${build.slice(0, 12)}">`,
        `<meta name="lowered" content="./${lowered}">`,
        // It runs only after the messages, but can arrive beside them.
        ...[main.fileName, ...main.imports]
          .filter((name) => !bundle[name].isEntry)
          .map((name) => `<link rel="modulepreload" crossorigin href="./${name}">`),
      ];
      page.source = page.source.replace("</head>", `${tags.join("\n    ")}\n  </head>`);
    },
  },
};
