// Builds src/ into app/citrusy/web/, which is committed so that running Citrusy needs no Node.js.
//
//   node build.js           build once
//   node build.js --watch   build again on each save
//   node build.js --check   fail if what is committed is not what the sources give

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as esbuild from "esbuild";

const WEB = join(import.meta.dirname, "../app/citrusy/web");
const OLDEST = JSON.parse(readFileSync(join(import.meta.dirname, "browsers.json"), "utf8"));

const ENTRIES = [
  { in: "src/game/main.js", out: "game" },
  { in: "src/staff/main.js", out: "staff" },
  { in: "src/pages/too-old.plain.js", out: "too-old" },
  "src/styles/game.css",
  "src/styles/staff.css",
  "src/service-worker.js",
  "src/pages/*.html",
  "src/pages/*.webmanifest",
  "src/pictures/*",
];
const COPIED = [".plain.js", ".html", ".webmanifest", ".svg", ".png"];

/** The server fills in their blanks, and serves them at addresses that never change. */
const TEMPLATES = ["game.html", "staff.html", "manifest.webmanifest"];

/** What belongs in app/citrusy/web, by its path there. */
function arrange(outputFiles) {
  const built = new Map(
    outputFiles.map((file) => [basename(file.path), Buffer.from(file.contents)]),
  );
  const files = new Map();
  const published = new Map([["manifest.webmanifest", "manifest.webmanifest"]]);

  /** Gives the name that a file is served under, which ends in the hash of its content. */
  function publish(name) {
    if (published.has(name)) return published.get(name);
    if (!built.has(name)) throw new Error(`static/${name} is linked to, but nothing builds it.`);
    const content = name === "service-worker.js" ? linked(built.get(name)) : built.get(name);
    const hash = createHash("sha256").update(content).digest("hex").slice(0, 12);
    const hashed = name.replace(".", `-${hash}.`);
    published.set(name, hashed);
    files.set(`static/${hashed}`, content);
    if (built.has(`${name}.map`)) files.set(`maps/${hashed}.map`, built.get(`${name}.map`));
    return hashed;
  }

  function linked(content) {
    const text = String(content)
      .replace("<!-- art -->", () => built.get("art.svg"))
      .replace(/(?<=static\/)[\w-]+\.\w+/g, publish);
    return Buffer.from(text);
  }

  for (const name of TEMPLATES) files.set(name, linked(built.get(name)));
  return files;
}

const isMap = (path) => path.startsWith("maps/");

/** The maps go last, since a running server reads the folder again when they change. */
function write(files) {
  rmSync(WEB, { recursive: true, force: true });
  for (const path of [...files.keys()].sort((a, b) => isMap(a) - isMap(b))) {
    mkdirSync(dirname(join(WEB, path)), { recursive: true });
    writeFileSync(join(WEB, path), files.get(path));
  }
  console.log("Built app/citrusy/web.");
}

function check(files) {
  const there = readdirSync(join(WEB, "static")).map((name) => `static/${name}`);
  const matches = (path) =>
    existsSync(join(WEB, path)) && files.get(path)?.equals(readFileSync(join(WEB, path)));
  const stale = [...new Set([...files.keys(), ...there])].filter((p) => !(isMap(p) || matches(p)));
  if (stale.length) throw new Error(`Run \`npm run build\`, and commit: ${stale.join(", ")}`);
}

const finish = process.argv.includes("--check") ? check : write;
const builder = await esbuild.context({
  absWorkingDir: import.meta.dirname,
  entryPoints: ENTRIES,
  entryNames: "[name]",
  outdir: "generated",
  write: false,
  bundle: true,
  minify: true,
  charset: "utf8",
  sourcemap: "external",
  target: Object.entries(OLDEST).map(([name, version]) => name.replace("safari_", "") + version),
  loader: Object.fromEntries(COPIED.map((ending) => [ending, "copy"])),
  logLevel: "warning",
  plugins: [
    {
      name: "arrange",
      setup: (build) =>
        build.onEnd(({ errors, outputFiles }) => {
          if (!errors.length) finish(arrange(outputFiles));
        }),
    },
  ],
});

if (process.argv.includes("--watch")) {
  await builder.watch();
} else {
  // esbuild has printed the cause.
  await builder.rebuild().catch(() => process.exit(1));
  await builder.dispose();
}
