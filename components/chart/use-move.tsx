"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Directory } from "@/components/agents/directory";
import { api } from "@/components/api/client";
import type { ChangeRequest } from "@/components/change/request";
import { ReviewDialog } from "@/components/change/review-dialog";
import { useT } from "@/components/ui/language";
import { toast } from "@/components/ui/toast";
import { text } from "./text";

type Move = { id: string; manager: string };

async function requestFor({ id, manager }: Move): Promise<ChangeRequest> {
  const { revision } = await api.getAgent({ id });
  return { operation: "updateAgent", input: { id, reports_to: manager, revision } };
}

/** `move` opens the review of a new manager ("" for none), which `dialog` shows. */
export function useMove(
  { byId }: Directory,
  onMoved: (id: string) => void,
): { move(id: string, manager: string): void; dialog: ReactNode } {
  const t = useT();
  const { data, variables, mutate, reset } = useMutation({
    mutationFn: requestFor,
    onError: (error) => toast(error.message, "danger"),
  });
  const nameOf = (id: string): string => byId.get(id)?.display_name ?? id;
  const titleOf = ({ id, manager }: Move): string =>
    t(manager ? text.moveUnder(nameOf(id), nameOf(manager)) : text.moveToTop(nameOf(id)));
  return {
    move: (id, manager) => byId.get(id)?.reports_to !== manager && mutate({ id, manager }),
    dialog: data && (
      <ReviewDialog title={titleOf(variables)} request={data} onClose={reset} onSaved={() => onMoved(variables.id)} />
    ),
  };
}
