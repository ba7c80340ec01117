import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";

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

export default defineConfig({
  // Relative, so that the app works under any sub-path.
  base: "./",
  plugins: [precompress],
  build: { outDir: "../server/gamenight/static", emptyOutDir: true, assetsInlineLimit: 0 },
});
