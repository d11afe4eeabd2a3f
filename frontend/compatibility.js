// Fails if the game uses JavaScript or CSS that one of the oldest supported browsers lacks, going
// by MDN's compatibility data. Given files, it checks those in place of the game's.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { parse, walk } from "css-tree";
import ts from "typescript";

const require = createRequire(import.meta.url);
const data = require("@mdn/browser-compat-data");

const SOURCES = join(import.meta.dirname, "src");

/** src/pages/too-old.plain.js turns older browsers away. */
const OLDEST = require("./browsers.json");

/** Features that the game looks for before it uses them, or that it does as well without. */
const OPTIONAL = new Set([
  "api.Navigator.share",
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.overscroll-behavior",
  "css.properties.resize",
  "css.properties.cursor",
  "css.properties.forced-color-adjust",
  "css.properties.text-wrap",
  "css.properties.user-select",
]);

/** The browsers that lack a feature, such as `api.AbortSignal.any_static`. */
function lacking(feature) {
  const support = feature.split(".").reduce((part, name) => part?.[name], data)?.__compat?.support;
  if (!support || OPTIONAL.has(feature)) return [];
  return Object.keys(OLDEST).filter((browser) => {
    const works = ({ version_added: since, prefix, alternative_name, flags }) =>
      !(prefix || alternative_name || flags) &&
      Number.parseFloat(String(since).replace("≤", "")) <= OLDEST[browser];
    return ![support[browser]].flat().some(works);
  });
}

function featuresOfStyles(file) {
  const found = [];
  const sheet = parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  walk(sheet, function (node) {
    const use = (...features) => {
      for (const feature of features) found.push({ file, line: node.loc.start.line, feature });
    };
    const property = this.declaration?.property;
    // The parser leaves some nested rules as raw text.
    const isRule = ["Rule", "Atrule"].includes(node.type) || (node.type === "Raw" && !property);
    if (isRule && this.rule && this.rule !== node) use("css.selectors.nesting");
    if (node.type === "Atrule") use(`css.at-rules.${node.name}`);
    if (node.type === "Feature") use(`css.at-rules.media.${node.name}`);
    if (node.type.startsWith("Pseudo")) use(`css.selectors.${node.name}`);
    if (node.type === "Declaration") use(`css.properties.${node.property}`);
    if (node.type === "Dimension") use(`css.types.length.${node.unit}`);
    if (node.type === "Operator" && property === "content") use("css.properties.content.alt_text");
    if (node.type === "Identifier" && property && !OPTIONAL.has(`css.properties.${property}`)) {
      use(`css.properties.${property}.${node.name}`);
    }
    if (node.type === "Function") {
      const kinds = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function."];
      use(...kinds.map((kind) => `css.types.${kind}${node.name}`));
    }
  });
  return found;
}

/** TypeScript tells which of the platform's interfaces each name belongs to. */
function featuresOfScripts(files) {
  const options = { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] };
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();

  function featuresOfName(node) {
    const declaration = checker.getSymbolAtLocation(node)?.declarations?.[0];
    if (!declaration || !program.isSourceFileDefaultLibrary(declaration.getSourceFile())) return [];
    const name = node.text;
    const { parent } = declaration;
    if (ts.isTypeLiteralNode(parent)) return [`api.${parent.parent.name?.text}.${name}_static`];
    if (!ts.isInterfaceDeclaration(parent)) {
      return ["api", "api.Window", "javascript.builtins", "javascript.builtins.Intl"].map(
        (scope) => `${scope}.${name}`,
      );
    }
    // MDN lists a mixin's members under the interfaces that take it in.
    const receiver = node.parent.expression && checker.getTypeAtLocation(node.parent.expression);
    return [parent.name.text, ...ancestry(receiver?.getNonNullableType())].flatMap((owner) => [
      `api.${owner}.${name}`,
      `javascript.builtins.${owner.replace(/^Readonly|Constructor$|Object$(?<!^Object)/, "")}.${name}`,
    ]);
  }

  function ancestry(type) {
    if (!type?.symbol) return [];
    return [type.symbol.name, ...(type.getBaseTypes() ?? []).flatMap(ancestry)];
  }

  return files.flatMap((file) => {
    const source = program.getSourceFile(file);
    const found = [];
    (function visit(node) {
      const features = ts.isIdentifier(node) ? featuresOfName(node) : [];
      const line = source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      found.push(...[...new Set(features)].map((feature) => ({ file, line, feature })));
      ts.forEachChild(node, visit);
    })(source);
    return found;
  });
}

const given = process.argv.slice(2).map((file) => resolve(file));
const all = readdirSync(SOURCES, { recursive: true }).map((name) => join(SOURCES, name));
const ending = (suffix) => (given.length ? given : all).filter((file) => file.endsWith(suffix));

const uses = [...ending(".css").flatMap(featuresOfStyles), ...featuresOfScripts(ending(".js"))];
for (const { file, line, feature } of uses) {
  const browsers = lacking(feature).map((browser) => `${browser} ${OLDEST[browser]}`);
  if (browsers.length === 0) continue;
  console.error(`${relative(".", file)}:${line}: ${feature} is not in ${browsers.join(", ")}`);
  process.exitCode = 1;
}
