import * as z from "zod";
import * as operations from "@/lib/operations";
import { rolesOverHttp } from "@/lib/server/answer";
import { OPERATIONS, ROUTES, type ApiRoute } from "@/lib/server/api-routes";
import { version } from "@/package.json";
import { replySchemas, type ReplySchemas } from "./reply-schemas";

type Schema = z.core.JSONSchema.JSONSchema;
type Fields = Record<string, Schema>;

const json = (schema: object): object => ({ "application/json": { schema } });
const reference = (kind: string, name: string): object => ({ $ref: `#/components/${kind}/${name}` });
const CHANGE_OPTIONS = ["dry_run", "names", "note", "reviewed"];

function fieldsOf(schema: z.ZodType): { fields: Fields; required: string[] } {
  const { properties = {}, required = [] } = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return { fields: properties as Fields, required };
}

/** A dry run is answered with 200, whatever the status of its save. */
function successes(reply: ReplySchemas["preview"], status = 200, preview?: object): object {
  if (reply.const === "download") return { 200: { description: "A file", content: { "text/csv": {} } } };
  if (!preview) return { [status]: { description: "Done", content: json(reply) } };
  if (status === 200)
    return { 200: { description: "Saved or, for a dry run, the preview", content: json({ anyOf: [reply, preview] }) } };
  return {
    200: { description: "The preview of a dry run", content: json(preview) },
    [status]: { description: "Saved", content: json(reply) },
  };
}

function describe({ method, path, name }: ApiRoute, schemas: ReplySchemas): object {
  const target = OPERATIONS[name];
  const { summary, input, upload, status } = target;
  const roles = rolesOverHttp(target);
  const { fields, required } = fieldsOf(input);
  const isChange = "reviewed" in fields;
  const placeOf = (key: string): string => {
    if (path.includes(`{${key}}`)) return "path";
    if (isChange && CHANGE_OPTIONS.includes(key)) return "shared";
    if (upload) return key === "file" ? "upload" : "query";
    return method === "GET" ? "query" : "body";
  };
  const at = (...places: string[]): [string, Schema][] =>
    Object.entries(fields).filter(([key]) => places.includes(placeOf(key)));
  const own = at("path", "query").map(([key, schema]) => ({
    name: key,
    in: placeOf(key),
    required: placeOf(key) === "path" || required.includes(key),
    schema,
  }));
  const body = {
    type: "object",
    properties: Object.fromEntries(at("body")),
    required: required.filter((key) => placeOf(key) === "body"),
  };
  return {
    operationId: name,
    summary,
    tags: [path.split("/")[2]],
    ...(roles.includes("nobody") ? { security: [] } : { description: `Roles: ${roles.join(", ")}.` }),
    parameters: [...own, ...(isChange ? CHANGE_OPTIONS.map((option) => reference("parameters", option)) : [])],
    ...(upload && { requestBody: { content: { "application/octet-stream": {} } } }),
    ...(at("body").length > 0 && { requestBody: { content: json(body) } }),
    responses: {
      ...successes(schemas.replies[name], status, isChange ? schemas.preview : undefined),
      default: reference("responses", "Error"),
    },
  };
}

/** The OpenAPI description of every route, from the zod schemas that check requests and the types of replies. */
export function describeApi(): object {
  const schemas = replySchemas();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of ROUTES) (paths[route.path] ??= {})[route.method.toLowerCase()] = describe(route, schemas);
  const { fields } = fieldsOf(operations.saveDelegation.input);
  const option = (name: string): object => ({
    name,
    in: "query",
    ...(name === "names" ? { content: json(fields[name]!) } : { schema: fields[name] }),
  });
  return {
    openapi: "3.1.0",
    info: { title: "Orgate", version },
    servers: [{ url: "http://127.0.0.1:4700" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      parameters: Object.fromEntries(CHANGE_OPTIONS.map((name) => [name, option(name)])),
      responses: { Error: { description: "Refused", content: json(schemas.error) } },
      schemas: schemas.named,
    },
  };
}
