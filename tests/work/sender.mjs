// A runner whose work is JSON: the MCP calls to make. It prints their replies, and any other work as it came.
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const work = await text(process.stdin);
if (work.startsWith("[")) {
  const client = new Client({ name: "sender", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [process.argv[2], "mcp"], env: process.env }),
  );
  for (const [name, args] of JSON.parse(work))
    console.log((await client.callTool({ name, arguments: args })).content[0].text);
  await client.close();
} else process.stdout.write(work);
