type Step = { intact: boolean; files: unknown[]; next: string | null; progress: number };

/** Follows a check of the audit logs to its end, and gives its replies as one. */
export async function verifyInSteps<Reply extends Step>(
  ask: (from: string) => Promise<Reply>,
  onProgress: (share: number) => void,
): Promise<Reply> {
  let soFar = await ask("start");
  while (soFar.next) {
    onProgress(soFar.progress);
    const step = await ask(soFar.next);
    soFar = { ...step, intact: soFar.intact && step.intact, files: [...step.files, ...soFar.files] };
  }
  return soFar;
}
