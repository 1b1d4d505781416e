// The review page, with its fonts and its own copy of the gate, so that it needs nothing from anywhere else.
import { copyFileSync } from "node:fs";
import { build } from "esbuild";

const PDF_JS = "node_modules/unpdf/dist/pdfjs.mjs";

export const { metafile } = await build({
  entryPoints: {
    main: "web/main.tsx",
    "gate.worker": "web/playground/gate.worker.ts",
    style: "web/styles/index.css",
    icon: "web/icon.svg",
  },
  outdir: "dist/web/assets",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["chrome123", "firefox120", "safari17.5"],
  loader: { ".csv": "text", ".svg": "copy", ".woff2": "file" },
  // It comes bundled and minified, and to do that again would be most of the build's time.
  alias: { "unpdf/pdfjs": "./pdfjs.js" },
  external: ["./pdfjs.js"],
  metafile: true,
  logLevel: "warning",
});
copyFileSync("web/index.html", "dist/web/index.html");
copyFileSync(PDF_JS, "dist/web/assets/pdfjs.js");
// So that its licence is listed with the rest.
metafile.inputs[PDF_JS] = {};
