// Trunk's post-build hook: joins the wasm, its glue and www/ into kfold-lab.js, kfold-lab.html and the site.

import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { oneFile } from "../www/share/one-file.js";
import { installPackages } from "./packages.js";
import { workbookModule } from "./workbook.js";

installPackages();
const esbuild = await import("esbuild");
const zopfli = await import("@gfx/zopfli");

const staging = process.env.TRUNK_STAGING_DIR ?? "dist";
const minify = process.env.TRUNK_PROFILE === "release";

/** Reads one of Trunk's outputs and leaves it out of the site. @param {string} suffix */
function take(suffix) {
  const name = readdirSync(staging).find((file) => file.endsWith(suffix));
  if (!name) throw new Error(`Trunk wrote no ${suffix} file`);
  const bytes = readFileSync(join(staging, name));
  rmSync(join(staging, name));
  return bytes;
}

const wasm = take(".wasm");
const glue = `${take(".js")}; return wasm_bindgen;`;
try {
  new Function(glue)().initSync({ module: wasm });
} catch (cause) {
  throw new Error("the module does not start. A wasm-opt older than 110 breaks it: update it, or use tools/dev", { cause });
}

/** Zopfli's gzip is 4% smaller, but takes seconds. @param {Buffer} module */
async function pack(module) {
  const gzipped = minify ? await zopfli.default.gzipAsync(module, { numiterations: 2 }) : gzipSync(module, { level: 1 });
  return Buffer.from(gzipped).toString("base64");
}
const [packed, workbook] = [await pack(wasm), await pack(workbookModule(minify))];

/** @type {import("esbuild").Plugin} */
const sources = {
  name: "sources",
  setup(build) {
    build.onResolve({ filter: /^kfold:wasm$/ }, ({ path }) => ({ path, namespace: "wasm" }));
    build.onLoad({ filter: /./, namespace: "wasm" }, () => ({ contents: `export function glue() { ${glue} }` }));
    // Styles go into shadow roots, so they are imported as text.
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await esbuild.transform(readFileSync(path), { loader: "css", minify });
      return { contents: code, loader: "text" };
    });
  },
};

const { outputFiles } = await esbuild.build({
  entryPoints: ["www/main.js"],
  bundle: true,
  format: "iife",
  target: "es2022",
  loader: { ".html": "text" },
  plugins: [sources],
  minify,
  write: false,
});

// A named function can give its own source, so the page can save itself with no request.
const app = `(function kfoldLabScript(kfoldLabModule,kfoldLabWorkbook){${outputFiles[0].text}})`;
const script = `${app}("${packed}","${workbook}");\n`;
if (/<!--|<\/script/i.test(script)) throw new Error("the script cannot be inlined: it holds <!-- or </script");

// Each block is a whole number of base64's groups of four characters, so it can be decoded alone.
const blocks = packed.replace(/.{1,32768}/g, '\n<script type="text/plain" data-engine>$&</script>');
// The workbook reader comes last, so that the first plot does not wait for it.
const last = `\n<script type="text/plain" data-workbook>${workbook}</script>`;
const site = take("index.html").toString().replace('"kfold-lab.js"></script>', `"site.js"></script>${blocks}${last}`);
writeFileSync(join(staging, "index.html"), site);
// The comment has Chromium compile the whole script while the engine is on its way, and not a function at a time after.
writeFileSync(join(staging, "site.js"), `//# allFunctionsCalledOnLoad\n\n${app}();\n`);
writeFileSync(join(staging, "kfold-lab.js"), script);
writeFileSync(join(staging, "kfold-lab.html"), oneFile(readFileSync("index.html", "utf8"), script));
copyFileSync("www/kfold-lab.d.ts", join(staging, "kfold-lab.d.ts"));
