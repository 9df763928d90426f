export function agentPath(id: string, ...rest: string[]): string {
  return `/api/agents/${[id, ...rest].map(encodeURIComponent).join("/")}`;
}
