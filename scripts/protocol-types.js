/** Writes the browser's message types from the JSON Schema, or with `--check` compares them. */

import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const SCHEMA = new URL("../schemas/protocol.schema.json", import.meta.url);
const TYPES = new URL("../clients/gamenight/clients/browser/protocol.d.ts", import.meta.url);

const text = readFileSync(SCHEMA, "utf8");
const { Act, Notices } = JSON.parse(text).$defs;
/** The schema spells these out wherever they are used. */
const unions = { Command: Act.properties.command, Notice: Notices.properties.notices.items };

const reference = (name) => ({ $ref: `#/$defs/${name}` });
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** The generator knows tuples only by their older keyword, and would comment every single id. */
function forGenerator(_, value) {
  const union = Object.keys(unions).find((name) => isSame(unions[name].anyOf, value?.anyOf));
  if (union) return reference(union);
  if (value?.type === "integer") return { type: "integer" };
  if (!value?.prefixItems) return value;
  const { prefixItems, ...rest } = value;
  return { ...rest, items: prefixItems };
}

/**
 * The schema says what may be sent, and the types what the server does send: it leaves a field out
 * rather than send its default, so an optional field is never null.
 */
function asSent({ "x-always-sent": always = [], ...definition }) {
  if (!definition.properties) return definition;
  const properties = Object.entries(definition.properties).map(([name, field]) => {
    if (field.default !== null || always.includes(name)) return [name, field];
    return [name, { anyOf: field.anyOf.filter(({ type }) => type !== "null") }];
  });
  const required = [...definition.required, ...always];
  return { ...definition, properties: Object.fromEntries(properties), required };
}

const definitions = Object.entries({ ...JSON.parse(text, forGenerator).$defs, ...unions });
const $defs = Object.fromEntries(definitions.map(([name, each]) => [name, asSent(each)]));
const outermost = Object.keys($defs).filter(
  (name) => !JSON.stringify($defs).includes(JSON.stringify(reference(name).$ref)),
);
const interfaces = await compile({ anyOf: outermost.map(reference), $defs }, "Body", {
  bannerComment: "/** Generated from schemas/protocol.schema.json by `npm run protocol`. */",
  additionalProperties: false,
  maxItems: 0,
  style: { printWidth: 100 },
});
// Unlike an interface, an alias can be read field by field, as when it fills a sentence's blanks.
const types = interfaces.replace(/^export interface (\w+) (\{.*?^\})/gms, "export type $1 = $2;");

if (!process.argv.includes("--check")) {
  writeFileSync(TYPES, types);
} else if (readFileSync(TYPES, "utf8") !== types) {
  console.error("browser/protocol.d.ts is out of date. Run: npm run protocol");
  process.exitCode = 1;
}
