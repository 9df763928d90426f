import { basename, join } from "node:path";
import { buildGenerator, programFromConfig, type Definition, type Program } from "typescript-json-schema";
import type { Preview } from "@/lib/changes/preview";
import type { ErrorBody } from "@/lib/http/error-reply";
import type { OperationName, ReplyOf } from "@/lib/server/api-types";

/** Everything that the API can answer. The generator finds this type by its name. */
export type ApiReplies = {
  preview: Preview;
  error: ErrorBody;
  replies: { [Name in OperationName]: ReplyOf<Name> extends Response ? "download" : ReplyOf<Name> };
};

export type ReplySchemas = {
  preview: Definition;
  error: Definition;
  replies: Record<OperationName, Definition>;
  /** What the others refer to, as `#/components/schemas/NAME`. */
  named: Record<string, Definition>;
};

type Checker = ReturnType<Program["getTypeChecker"]>;
type Type = ReturnType<Checker["getAnyType"]>;
type Property = Parameters<Checker["getTypeOfSymbol"]>[0];

/** The generator's two steps, which it gives no option to steer. */
type Walker = {
  getTypeDefinition(type: Type, asRef?: boolean, ...rest: unknown[]): Definition;
  getDefinitionForProperty(property: Property): Definition;
};

const ROOT = join(import.meta.dirname, "..");

/** JSON Schemas of the operations' return types. The generator brings a compiler of its own, which has an API. */
export function replySchemas(): ReplySchemas {
  const file = join(ROOT, "scripts/reply-schemas.ts");
  const program = programFromConfig(join(ROOT, "tsconfig.json"), [file]);
  // `npm run typecheck` reports errors, and far sooner.
  const generator = buildGenerator(program, { required: true, ref: false, ignoreErrors: true }, [file])!;
  const names = new Map<Type, string>();
  const named: ReplySchemas["named"] = {};

  const [checker, walker] = [program.getTypeChecker(), generator as unknown as Walker];
  const walk = walker.getTypeDefinition.bind(walker);

  function spellOut(type: Type, ...rest: unknown[]): Definition {
    const [schema, values] = [walk(type, false, ...rest), type.getStringIndexType()];
    return values ? { ...schema, additionalProperties: walker.getTypeDefinition(values) } : schema;
  }

  // Left to itself, it names either only interfaces, or every `Array` and `Pick` too.
  walker.getTypeDefinition = (type, _, ...rest) => {
    const choices = namesFor(type);
    if (choices.length === 0) return spellOut(type, ...rest);
    if (!names.has(type)) {
      const name = choices.find((choice) => ![...names.values()].includes(choice));
      if (!name) throw new Error(`Several types in replies are named ${choices[0]}.`);
      names.set(type, name);
      named[name] = spellOut(type);
    }
    return { $ref: `#/components/schemas/${names.get(type)}` };
  };
  // It would also take the value in an object literal for a default.
  walker.getDefinitionForProperty = (property) => {
    const comment = property
      .getDocumentationComment(checker)
      .map(({ text }) => text)
      .join("");
    return { ...walker.getTypeDefinition(checker.getTypeOfSymbol(property)), ...(comment && { description: comment }) };
  };

  const { preview, error, replies } = generator.getSchemaForSymbol("ApiReplies").properties as Record<
    string,
    Definition
  >;
  return JSON.parse(JSON.stringify({ preview, error, replies: replies!.properties, named: sorted(named) }), tidy);
}

/** A type that lib/ has named keeps its name, after that of its file if another type has taken it. */
function namesFor(type: Type): string[] {
  const symbol = type.aliasSymbol ?? (type.isClassOrInterface() ? type.symbol : undefined);
  const file = symbol?.declarations?.[0]?.getSourceFile().fileName;
  if (!symbol || !file?.startsWith(join(ROOT, "lib/")) || type.aliasTypeArguments) return [];
  const prefix = basename(file, ".ts").replaceAll(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  return [symbol.name, prefix + symbol.name];
}

function sorted<Value>(entries: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(entries).sort(([a], [b]) => (a < b ? -1 : 1)));
}

function tidy(key: string, value: Definition | null): unknown {
  // The compiler's own order shifts with edits elsewhere.
  if (key === "anyOf")
    return (value as Definition[]).toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1));
  if (value?.type === "object" && value.properties) return { ...value, properties: sorted(value.properties) };
  // A change that adds nothing to its reply answers `Saved & object`.
  if (value?.allOf) {
    const { allOf, ...rest } = value;
    const parts = (allOf as Definition[]).filter(({ additionalProperties }) => additionalProperties !== true);
    return { ...rest, ...(parts.length === 1 ? parts[0] : { allOf: parts }) };
  }
  // The generator writes draft 7, and OpenAPI 3.1 spells a tuple differently.
  if (value?.type === "array" && Array.isArray(value.items)) {
    const { items, additionalItems, ...rest } = value;
    return { ...rest, ...(items.length > 0 && { prefixItems: items }), items: additionalItems };
  }
  return value;
}
