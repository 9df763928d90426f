// `scripted-run.mjs RUNTIME CALLS COMMAND…`: runs a command while a stand-in for that runtime's model listens, in a
// network of its own. CALLS is a JSON list of the tool calls that the model makes. It prints the command's `stdout`,
// the `answers` to those calls, and all the text that the model was `sent`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { MODEL_APIS, MODEL_PORT } from "./model-apis.mjs";

const [runtime, script, program, ...args] = process.argv.slice(2);
const calls = JSON.parse(script);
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
  for (const event of api.reply(results && calls[results.length], `call_${answers.length}`))
    response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  response.end();
});
await once(model.listen(MODEL_PORT, "127.0.0.1"), "listening");

const child = spawn(program, args, { stdio: ["inherit", "pipe", "inherit"] });
const [stdout] = await Promise.all([text(child.stdout), once(child, "exit")]);
process.stdout.write(JSON.stringify({ stdout, answers, sent: [...sent] }), () => process.exit());
