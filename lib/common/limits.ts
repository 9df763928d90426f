const MiB = 1024 * 1024;

export const LIMITS = {
  agents: 50_000,
  pairs: 200,
  hops: 20,
  fileBytes: 16 * MiB,
  requestBytes: MiB,
  /** Lists and objects inside one another, in a request. */
  jsonDepth: 64,
  departmentBytes: 64,
  displayNameCharacters: 128,
  descriptionCharacters: 200,
  noteCharacters: 500,
  passwordCharacters: { min: 10, max: 128 },
} as const;
