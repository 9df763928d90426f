// Short ways to write the tool calls in the table of cases.

export type Call = { tool: string; input: object; cwd?: string } | { raw: string };

export const tool = (name: string, input: object, cwd?: string): Call => ({ tool: name, input, cwd });
export const read = (file_path: string): Call => tool("Read", { file_path });
export const write = (file_path: string, content = "x"): Call => tool("Write", { file_path, content });
export const bash = (command: string, cwd?: string): Call => tool("Bash", { command }, cwd);

export const edit = (old_string: string, new_string: string, file_path = "<own>/agent.toml"): Call =>
  tool("Edit", { file_path, old_string, new_string });

export const multiEdit = (...edits: [string, string][]): Call =>
  tool("MultiEdit", {
    file_path: "<own>/agent.toml",
    edits: edits.map(([old_string, new_string]) => ({ old_string, new_string })),
  });

const lines = (text: TemplateStringsArray): string[] =>
  text.raw[0]!.replaceAll(/\\(?=\$\{|`)/g, "")
    .trim()
    .split("\n");

/** One Write for each line's path. */
export const writes = (text: TemplateStringsArray): Call[] => lines(text).map((path) => write(path));

/** One Bash call for each line. ⏎ is a line break inside a command. */
export const commands = (text: TemplateStringsArray): Call[] =>
  lines(text).map((line) => bash(line.replaceAll("⏎", "\n")));
