import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api } from "@/components/api/client";
import type { PoliciesView, PolicyReport } from "@/lib/operations/grants/policies";

const PAUSE_MS = 250;

/** What is wrong with the text in the editor, asked of the server when typing pauses. */
export function useReport(saved: PoliciesView, typed: string): { report: PolicyReport; error: Error | null } {
  const [settled, setSettled] = useState(typed);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(typed), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const { data, error } = useQuery({
    queryKey: ["org", "policy-report", settled],
    queryFn: ({ signal }) => api.checkPolicyText({ text: settled }, signal),
    enabled: settled !== saved.text,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return typed === saved.text || settled === saved.text
    ? { report: saved, error: null }
    : { report: data ?? saved, error };
}
