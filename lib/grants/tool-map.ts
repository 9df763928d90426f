import * as z from "zod";
import { defineRefusals } from "@/lib/common/refusal";
import { FILES } from "@/lib/home/paths";
import { isTable, parseToml } from "@/lib/home/toml/parse";
import { plainToolName } from "./capabilities";
import { entityType } from "./entity";

const mapping = z.strictObject({
  action: z.string().trim().min(1),
  resource_type: entityType,
  resource_argument: z.string().min(1),
});

/** What a tool's calls stand for, by the tool's name. */
export type ToolMap = ReadonlyMap<string, z.output<typeof mapping>>;

const { tool_mapping } = defineRefusals({
  tool_mapping: ({ key, cause }: { key: string; cause: string }) => ({
    status: 422,
    en: `In ${FILES.settings}, [${key}] must have exactly action, resource_type and resource_argument: ${cause}.`,
    zh: `${FILES.settings} 中的 [${key}] 必須剛好包含 action、resource_type 與 resource_argument：${cause}。`,
  }),
});

/** The `[tools.<name>]` tables of settings.toml. */
export function readToolMap(text: string | null): ToolMap {
  const { tools = {} } = parseToml(FILES.settings, text ?? "");
  if (!isTable(tools)) throw tool_mapping({ key: "tools.<name>", cause: "tools is not a table" });
  return new Map(
    Object.entries(tools).map(([tool, table]) => {
      const { data, error } = mapping.safeParse(table);
      if (data) return [plainToolName(tool), data];
      const cause = error.issues.map(({ path, message }) => [...path, message].join(" ")).join("; ");
      throw tool_mapping({ key: `tools.${tool}`, cause });
    }),
  );
}
