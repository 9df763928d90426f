import { getSystemErrorMap } from "node:util";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** "no space left on device (ENOSPC)": the system's own words, without the absolute path that Node adds. */
export function systemCause(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  const described = errno === undefined ? undefined : getSystemErrorMap().get(errno);
  return described ? `${described[1]} (${described[0]})` : message;
}
