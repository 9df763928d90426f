import type { UseMutationResult } from "@tanstack/react-query";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { useT } from "@/components/ui/language";
import { toast } from "@/components/ui/toast";
import type { Wish } from "@/lib/operations/requests/requestable";
import { text } from "./text";

export type Asked = { operation: Wish["operation"]; input: object };

export function useSend(onSent: () => void): UseMutationResult<unknown, Error, Asked & { note: string }> {
  const t = useT();
  return useAction(
    (asked) => api("POST", "/api/requests", asked),
    () => {
      toast(t(text.sent));
      onSent();
    },
  );
}
