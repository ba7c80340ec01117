import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { catalogues, compiled, filesOf, languagesIn } from "./locales/catalogues.js";
import { finishPage } from "./plugins/finish-page.js";

/** The server sends these as they are, instead of compressing on each request. */
const precompress = {
  name: "precompress",
  writeBundle({ dir }, bundle) {
    for (const [name, file] of Object.entries(bundle)) {
      if (name.startsWith("assets/")) {
        writeFileSync(join(dir, `${name}.gz`), gzipSync(file.code ?? file.source, { level: 9 }));
      }
    }
  },
};

/** In a build, the server fills this in. Phones cannot reach the dev server. */
const noInviteUrl = {
  name: "no-invite-url",
  apply: "serve",
  transformIndexHtml: (page) => page.replace("{invite_url}", ""),
};

const LOCALES = fileURLToPath(new URL("locales", import.meta.url));
const PARSER = "@formatjs/icu-messageformat-parser";
const NO_PARSER = fileURLToPath(new URL(`../node_modules/${PARSER}/no-parser.js`, import.meta.url));

/** One file of messages a language, so that a page loads only its own. */
const messages = {
  name: "messages",
  resolveId: (id) => (id === "virtual:catalogues" ? "\0catalogues" : undefined),
  load(id) {
    if (id !== "\0catalogues") return;
    const files = languagesIn(LOCALES).flatMap((language) => filesOf(LOCALES, language));
    for (const file of files) this.addWatchFile(file);
    const urls = catalogues(LOCALES).map(([language, catalogue]) => {
      const source = JSON.stringify(compiled(catalogue));
      if (this.environment.mode === "dev") {
        return `"${language}": "data:application/json,${encodeURIComponent(source)}"`;
      }
      const file = this.emitFile({ type: "asset", name: `${language}.json`, source });
      return `"${language}": import.meta.ROLLUP_FILE_URL_${file}`;
    });
    return `export default { ${urls.join(", ")} };`;
  },
};

// The Host header is passed on, so the links that the server makes lead back to the dev server.
const gameServer = { target: `http://127.0.0.1:${process.env.GAMENIGHT_PORT ?? 8080}` };

export default defineConfig({
  // Relative, so that the app works under any sub-path.
  base: "./",
  plugins: [messages, finishPage, precompress, noInviteUrl],
  // The messages arrive parsed.
  resolve: { alias: { [PARSER]: NO_PARSER } },
  clearScreen: false,
  server: {
    host: "127.0.0.1",
    proxy: {
      "/socket.io/": { ...gameServer, ws: true },
      "^/(api/|asyncapi\\.json|healthz|metrics)": gameServer,
    },
  },
  build: {
    outDir: "../server/gamenight/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // Chromium 87 is in televisions of 2022.
    target: ["chrome87", "firefox85", "safari15.4"],
    // Browsers before these get the lowered sheet, which is made from this one.
    cssTarget: ["chrome108", "firefox121", "safari16"],
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
  },
});
