export { createAutopilotRule, deleteAutopilotRule, listAutopilotRules, updateAutopilotRule } from "./rules";
