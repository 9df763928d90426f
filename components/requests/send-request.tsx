import type { ReactNode } from "react";
import type { ApiError } from "@/components/api/client";
import type { ChangeRequest } from "@/components/change/request";

/** Shown under a refusal in the review dialog, inside its form. `onSent` closes the dialog. */
export function SendRequest(_props: { request: ChangeRequest; error: ApiError; onSent(): void }): ReactNode {
  return null;
}
