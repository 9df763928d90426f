// Just enough of each maker's model API to make its runtime call tools. `results` reads what the tools have answered
// so far, or undefined for a side question such as a title. `reply` gives the events of one streamed answer.

export const MODEL_PORT = 8080;

const textOf = (content) => (typeof content === "string" ? content : content.map((part) => part.text ?? "").join(""));

export const MODEL_APIS = {
  claude: {
    results: ({ tools, messages }) =>
      tools?.length
        ? messages
            .flatMap(({ content }) => content)
            .filter(({ type }) => type === "tool_result")
            .map(({ content }) => textOf(content))
        : undefined,
    reply(call, id) {
      const usage = { input_tokens: 1, output_tokens: 1 };
      const [content_block, delta] = call
        ? [
            { type: "tool_use", id, name: call.server ? `mcp__${call.server}__${call.tool}` : call.tool, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
          ]
        : [
            { type: "text", text: "" },
            { type: "text_delta", text: "Done." },
          ];
      return [
        { type: "message_start", message: { id, type: "message", role: "assistant", content: [], model: "m", usage } },
        { type: "content_block_start", index: 0, content_block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
        { type: "message_stop" },
      ];
    },
  },

  codex: {
    results: ({ input }) =>
      input?.filter(({ type }) => type?.endsWith("_call_output")).map(({ output }) => textOf(output)),
    reply(call, id) {
      const item = call
        ? {
            ...(typeof call.input === "string"
              ? { type: "custom_tool_call", input: call.input }
              : { type: "function_call", arguments: JSON.stringify(call.input) }),
            call_id: id,
            namespace: call.server && `mcp__${call.server}`,
            name: call.tool,
          }
        : { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] };
      return [
        { type: "response.created", response: { id } },
        { type: "response.output_item.done", item },
        { type: "response.completed", response: { id } },
      ];
    },
  },

  gemini: {
    results: ({ tools, contents }) =>
      tools?.length
        ? contents
            .flatMap(({ parts }) => parts)
            .flatMap(({ functionResponse }) => (functionResponse ? JSON.stringify(functionResponse.response) : []))
        : undefined,
    reply(call) {
      const part = call
        ? { functionCall: { name: call.server ? `mcp_${call.server}_${call.tool}` : call.tool, args: call.input } }
        : { text: "Done." };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
    },
  },
};
