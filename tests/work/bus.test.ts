import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBusQueue } from "@/lib/home/bus-queue";
import { checkWork } from "@/lib/operations/doctor/checks/work";
import { read, write } from "../support/home";
import { orgate } from "../support/processes";
import { scene } from "./scene";

const BUS = "bus_queue.jsonl";
const line = (message_id, fields = {}) =>
  `${JSON.stringify({ type: "agent_message", message_id, agent_id: "bob", payload: "工作", sender_agent: "ann", ...fields })}\n`;

test("the bus is left alone unless the settings ask for it", async () => {
  const { dir, dispatch, items } = scene();
  write(dir, BUS, line("m1"));
  await dispatch();
  expect([await items(), read(dir, BUS)]).toEqual([[], line("m1")]);
});

test("each line is decided as its sender, else its origin", async () => {
  const { dir, dispatch, items, settings, denials } = scene();
  settings({ take_bus_queue: true, runner: ["cat"] });
  const lines = [
    line("m1"),
    line("m2", { sender_agent: "cho", origin_agent: "ceo" }),
    line("m3", { sender_agent: null, origin_agent: "heartbeat", agent_id: "default" }),
    line("m4", { sender_agent: undefined }),
    line("m5", { delegation_depth: 6 }),
  ];
  write(dir, BUS, lines.join(""));
  await dispatch();
  expect((await items()).map(({ state, target }) => `${state} ${target}`)).toEqual([
    "done bob",
    "refused bob",
    "done ceo",
    "refused bob",
    "refused bob",
  ]);
  expect(denials().map(({ details }) => [details.task_id, details.reason, details.path_kind])).toEqual([
    ["m2", "different_department", "bus_dispatch"],
    ["m4", "invalid_agent_id", "bus_dispatch"],
    ["m5", "depth_exceeded", "bus_dispatch"],
  ]);
  expect(read(dir, BUS)).toBe("");
});

test("lines that come again after a crash are not queued twice, and a reused id loses nothing", async () => {
  const { dir, dispatch, items, settings } = scene();
  settings({ take_bus_queue: true });
  for (const text of [line("m1"), line("m1") + line("m1", { payload: "other" })]) {
    write(dir, BUS, text);
    await dispatch();
  }
  expect((await items()).map(({ summary }) => summary)).toEqual(["工作", "other"]);
});

test("torn and foreign lines stay byte for byte, are reported, and hold up nothing", async () => {
  const { dir, items, settings, instance } = scene();
  settings({ take_bus_queue: true });
  const [foreign, binary, torn] = [
    '{"type":"agent_response"}\r\n',
    Buffer.from([0xff, 0xfe, 0x0a]),
    '{"type":"agent_message","pay',
  ];
  const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  write(dir, BUS, bytes(`\uFEFF${line("m1")}`, foreign, binary, torn, line("m2"), line("m3", { payload: 7 }), torn));
  expect(orgate(dir, ["dispatch", "--once"])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/line 3: not a whole line.*line 4, payload/),
  });
  expect((await items()).map(({ name }) => name)).toEqual(["m1", "m2"]);
  expect(readFileSync(join(dir, BUS))).toEqual(bytes(foreign, binary, `${torn}\n`, line("m3", { payload: 7 }), torn));
  expect(await checkWork(instance)).toMatchObject([{ code: "bus_line_malformed" }]);
});

test("every message is taken and every other line kept, whatever their order and line ends", () => {
  const entry = fc.record({
    isMessage: fc.boolean(),
    text: fc.string({ unit: "grapheme" }),
    end: fc.constantFrom("\n", "\r\n"),
  });
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      const written = ({ isMessage, text, end }) =>
        (isMessage ? line("m", { payload: text }).trimEnd() : JSON.stringify({ text })) + end;
      const { messages, rest } = parseBusQueue(Buffer.from(entries.map(written).join("")));
      expect(messages.map(({ payload }) => payload)).toEqual(
        entries.filter(({ isMessage }) => isMessage).map(({ text }) => text),
      );
      expect(rest.toString()).toBe(
        entries
          .filter(({ isMessage }) => !isMessage)
          .map(written)
          .join(""),
      );
    }),
  );
});

test("a message_id may be a whole number, as in the webhook", () => {
  expect(parseBusQueue(Buffer.from(line(7)))).toMatchObject({ messages: [{ message_id: "7" }], faults: [] });
});
