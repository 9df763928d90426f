/** A command that runs in a network namespace of its own, with nothing in it but loopback. */
export function offline(...command: string[]): { command: string; args: string[] } {
  const withLoopback = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  return { command: "unshare", args: [process.getuid?.() === 0 ? "-n" : "-rn", ...withLoopback, ...command] };
}
