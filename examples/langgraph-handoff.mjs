// A LangGraph graph that asks Orgate before one agent hands work to another.
//   npm install @langchain/langgraph @langchain/core
//   ORGATE_URL=http://127.0.0.1:4700 ORGATE_TOKEN=... node langgraph-handoff.mjs SENDER TARGET
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";

async function askOrgate({ sender, target }) {
  const response = await fetch(`${process.env.ORGATE_URL}/access/v1/evaluation`, {
    method: "POST",
    headers: { authorization: `Bearer ${process.env.ORGATE_TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify({
      subject: { type: "agent", id: sender },
      action: { name: "delegate" },
      resource: { type: "agent", id: target },
    }),
  });
  // No answer is not a yes: stop the graph.
  if (!response.ok) throw new Error(`Orgate answered ${response.status}: ${await response.text()}`);
  const { decision, context } = await response.json();
  return { allowed: decision, reason: context.reason };
}

const State = Annotation.Root({ sender: Annotation, target: Annotation, allowed: Annotation, reason: Annotation });

const graph = new StateGraph(State)
  .addNode("ask", askOrgate)
  // Your own agents go in these two nodes.
  .addNode("handOver", ({ target, reason }) => console.log(`${target} takes the work (${reason})`))
  .addNode("keep", ({ sender, reason }) => console.log(`${sender} keeps the work (${reason})`))
  .addEdge(START, "ask")
  .addConditionalEdges("ask", ({ allowed }) => (allowed ? "handOver" : "keep"))
  .addEdge("handOver", END)
  .addEdge("keep", END)
  .compile();

const [sender, target] = process.argv.slice(2);
await graph.invoke({ sender, target });
