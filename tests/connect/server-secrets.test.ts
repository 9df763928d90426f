import fc from "fast-check";
import { expect, test } from "vitest";
import { maskSecrets, unmaskSecrets } from "@/lib/home/connect/inline-secrets";
import { getConnection, saveServer } from "@/lib/operations/connect";
import { read, write } from "../support/home";
import { openHome } from "../support/open-home";

const PLACES = [
  ["postgres://app:%@db:5432/crm"],
  ["app:%@tcp(db)/crm"],
  ["https://%@example.com/mcp"],
  ["https://example.com/mcp?k=%"],
  ["--api-key", "%"],
  ["-p", "%"],
  ["-p%"],
  ["https://example.com/mcp?%"],
  ["https://example.com/token/%/mcp"],
  ["--token=%"],
  ["-e", "CRM=%"],
  ["--header", "X-Crm: %"],
  ["--header=Authorization: Bearer %"],
  ["-u", "app:%"],
  ['{"apiKey":"%","region":"eu"}'],
  ["Server=db;Pwd=%;Database=crm"],
  ["crm --secret '%' --fast"],
];
const filled = (place, secret) => place.map((word) => word.replace("%", secret));

test.each(PLACES.map((place) => [place]))("the secret in %j is masked, and outlives an edit", (place) => {
  const saved = ["run", ...filled(place, "hunter2")];
  const shown = maskSecrets(saved);
  expect(shown.join(" ")).not.toContain("hunter2");
  expect(unmaskSecrets([...shown, "--new"], saved)).toEqual({ words: [...saved, "--new"], lost: [] });
  expect(unmaskSecrets(["run"], saved).lost).toHaveLength(1);
  expect(unmaskSecrets(["run", ...filled(place, "retyped")], saved).lost).toEqual([]);
});

test.each([
  ["sk-live-abcdefghijklmnop", "********"],
  ["https://example.com/s/Zk3x9Qp0Lm2Vb7Tn/mcp", "https://example.com/s/********/mcp"],
  ["https://example.com/123e4567-e89b-12d3-a456-426614174000/sse", "https://example.com/********/sse"],
  ["redis://:p@ss@cache", "redis://:********@cache"],
  ["postgres://app:a/b@db/crm", "postgres://app:********@db/crm"],
])("%s is shown as %s", (word, shown) => expect(maskSecrets([word])).toEqual([shown]));

test("ordinary arguments are shown as they are", () => {
  const words = ["npx", "-y", "@modelcontextprotocol/server-filesystem@2025.1.14", "/srv/keys/public", "--port=8080"];
  words.push(
    "https://auth.example.com:8443/@team/mcp",
    "npm:crm@2",
    "--token",
    "${CRM_TOKEN}",
    "ghcr.io/a/keycloak:26",
  );
  expect(maskSecrets(words)).toEqual(words);
});

test("however arguments are dropped and reordered, each keeps its own secret", () => {
  const groups = PLACES.map((place, index) => filled(place, `pw${index}x`));
  groups.push(["postgres://app:other@replica/crm"]);
  fc.assert(
    fc.property(fc.shuffledSubarray(groups), (chosen) => {
      const { words, lost } = unmaskSecrets(maskSecrets(chosen.flat()), groups.flat());
      expect(words).toEqual(chosen.flat());
      expect(lost).toHaveLength(groups.length - chosen.length);
    }),
    { seed: 1 },
  );
});

test.each([[["--name", "********"]], [["--token", "********x"]], [["--token", "********"]]])(
  "a mask that stands for no one secret is refused: %j",
  (sent) => expect(() => unmaskSecrets(sent, ["--token", "a", "--token", "b"])).toThrow(/which saved secret/),
);

function withServer(entry) {
  const { dir, run } = openHome({ agents: [{ id: "ann" }] });
  write(dir, "agents/ann/.mcp.json", JSON.stringify({ mcpServers: { crm: entry } }));
  const shown = async () => (await run(getConnection, { id: "ann" })).servers[0];
  return {
    shown,
    saved: () => JSON.parse(read(dir, "agents/ann/.mcp.json")).mcpServers.crm,
    save: async (server, more = {}) =>
      run(saveServer, { id: "ann", name: "crm", revision: (await shown()).revision, server, ...more }),
  };
}

test("a hand-written remote server keeps every key and secret, and no reply holds one", async () => {
  const url = "https://app:hunter2@example.com/v1?key=hunter2";
  const entry = {
    type: "sse",
    url,
    env: { A: "hunter2" },
    headers: { "X+B": "hunter2" },
    oauth: { secret: "hunter2" },
  };
  const { shown, save, saved } = withServer(entry);
  const server = { url: (await shown()).url.replace("v1", "v2") };
  const replies = [await save(server), await save({ ...server, headers: [{ name: "X+B" }] })];
  const stale = await save(server, { revision: "old" }).catch((error) => error);
  expect(saved()).toEqual({ ...entry, url: url.replace("v1", "v2") });
  expect(stale.details.current.url).toBe(server.url);
  expect(JSON.stringify([replies, stale.details])).not.toContain("hunter2");
});

const LOCAL = { command: "crm", args: ["--token", "t"], env: { A: "1" }, timeout: 5 };
const REMOTE = { url: "https://app:pw@example.com", headers: { B: "2" }, timeout: 5 };

test.each([
  [LOCAL, { url: "https://example.com" }, ["args.--token", "env.A"]],
  [LOCAL, { command: "crm", args: ["--token", "********"], env: [] }, ["env.A"]],
  [LOCAL, { command: "crm" }, ["args.--token"]],
  [{ ...LOCAL, args: [], env: ["A=1"] }, { url: "https://example.com" }, ["env"]],
  [REMOTE, { command: "crm" }, ["url.password", "headers.B"]],
  [REMOTE, { url: "https://example.com" }, ["url.password"]],
])("%j saved as %j names %j before they go", async (entry, server, secrets) => {
  const { save, saved } = withServer(entry);
  await expect(save(server)).rejects.toMatchObject({ code: "secrets_would_be_lost", details: { secrets } });
  await expect(save(server, { discard: secrets.slice(1) })).rejects.toMatchObject({
    details: { secrets: [secrets[0]] },
  });
  expect(saved()).toEqual(entry);
  await save(server, { discard: secrets });
  expect(saved()).not.toEqual(entry);
  expect(saved().timeout).toBe(5);
});
