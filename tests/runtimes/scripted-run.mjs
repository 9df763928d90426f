// `scripted-run.mjs RUNTIME PROGRAM`: a runner that starts a real runtime against a stand-in for its model.
// Work that is a JSON list names the tool calls that the model makes, and the result is a list of their answers.
// Any other work is passed on as it is, and the result is a list of all the text that the model was sent.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { MODEL_APIS } from "./model-apis.mjs";

const [runtime, program] = process.argv.slice(2);
const work = await text(process.stdin);
const calls = work.startsWith("[{") ? JSON.parse(work) : undefined;
const api = MODEL_APIS[runtime];

let answers = [];
const sent = new Set();
function noteText(_, value) {
  if (typeof value === "string") sent.add(value);
  return value;
}
const model = createServer(async (request, response) => {
  const results = api.results(JSON.parse((await text(request)) || "{}", noteText));
  answers = results ?? answers;
  response.setHeader("Content-Type", "text/event-stream");
  for (const event of api.reply(results && calls?.[results.length], `call_${answers.length}`))
    response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  response.end();
});
await once(model.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${model.address().port}`;

// Each is signed in. Trusting the folder and the guard is left to connecting.
const SET_UP = {
  claude: {
    args: ["-p", "--allowedTools", "Bash,Read,Write"],
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: "none", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  },
  codex: {
    // Codex offers apply_patch only to a model that it knows.
    args: [
      "exec",
      "--skip-git-repo-check",
      "--model",
      "gpt-5.5",
      "-c",
      "model_provider=scripted",
      "-c",
      `model_providers.scripted={ name = "scripted", base_url = "${url}" }`,
    ],
  },
  gemini: {
    args: ["--model", "scripted", "--approval-mode", "yolo"],
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "none" },
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  },
};
const { args, env, files = {} } = SET_UP[runtime];
for (const [name, content] of Object.entries(files)) {
  mkdirSync(dirname(join(homedir(), name)), { recursive: true });
  writeFileSync(join(homedir(), name), content);
}
// Whoever runs the tests may have real keys in their environment.
const passedOn = Object.entries(process.env).filter(([name]) => /^(PATH$|HOME$|DUDUCLAW_|ORGATE_)/.test(name));
const child = spawn(program, args, {
  env: { ...Object.fromEntries(passedOn), ...env },
  stdio: ["pipe", process.stderr, "inherit"],
});
child.stdin.end(calls ? "Do the work." : work);
const [status] = await once(child, "exit");
process.stdout.write(JSON.stringify(calls ? answers : [...sent]), () => process.exit(status));
