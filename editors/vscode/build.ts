// Bundles the extension and the graph's page into dist/, with the licences of the bundled packages.
import { copyFileSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";

const bundles: BuildOptions[] = [
  {
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.cjs",
    platform: "node",
    external: ["vscode"],
  },
  {
    entryPoints: ["webview/graph.ts", "webview/graph.css", "webview/graph.html"],
    outdir: "dist/webview",
    loader: { ".html": "copy" },
  },
];

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/licences", { recursive: true });
for (const bundle of bundles) {
  const { metafile } = await build({
    ...bundle,
    bundle: true,
    minify: true,
    target: "es2022",
    metafile: true,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const [folder, name] = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input) ?? [];
    if (!folder || !name) continue;
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file`);
    copyFileSync(`${folder}/${licence}`, `dist/licences/${name.replace("/", "-")}.txt`);
  }
}
