import type { Pair } from "@/lib/policy/rules";

type SampleAgent = [id: string, displayName: string, reportsTo: string, department: string];

/** Acme, an online shop run by agents. */
export const SAMPLE_AGENTS: SampleAgent[] = [
  ["chief-of-staff", "Chief of Staff", "", "executive"],
  ["acme-assist", "Acme Assist", "chief-of-staff", "executive"],
  ["research-agent", "Research Agent", "acme-assist", "research"],
  ["market-watch", "Market Watch", "research-agent", "research"],
  ["sales-lead", "Sales Lead", "chief-of-staff", "sales"],
  ["lead-qualifier", "Lead Qualifier", "sales-lead", "sales"],
  ["quote-writer", "Quote Writer", "sales-lead", "sales"],
  ["renewals", "Renewals Desk", "sales-lead", "sales"],
  ["support-lead", "Support Lead", "chief-of-staff", "support"],
  ["ticket-triage", "Ticket Triage", "support-lead", "support"],
  ["help-desk", "Help Desk", "ticket-triage", "support"],
  ["help-desk-tw", "繁中客服", "ticket-triage", "support"],
  ["returns-desk", "Returns Desk", "support-lead", "support"],
  ["warehouse-lead", "Warehouse Lead", "chief-of-staff", "warehouse"],
  ["stock-planner", "Stock Planner", "warehouse-lead", "warehouse"],
  ["shipping", "Shipping Coordinator", "warehouse-lead", "warehouse"],
  ["purchasing", "Purchasing", "stock-planner", "warehouse"],
  ["finance-lead", "Finance Lead", "chief-of-staff", "finance"],
  ["invoicing", "Invoicing", "finance-lead", "finance"],
  ["bookkeeper", "Bookkeeper", "finance-lead", "finance"],
  ["refunds", "Refund Approver", "finance-lead", "finance"],
  ["engineering-lead", "Engineering Lead", "chief-of-staff", "engineering"],
  ["code-reviewer", "Code Reviewer", "engineering-lead", "engineering"],
  ["release-manager", "Release Manager", "engineering-lead", "engineering"],
  ["on-call", "On-call Responder", "release-manager", "engineering"],
];

export const SAMPLE_PAIRS: Pair[] = [
  ["sales-lead", "warehouse-lead"],
  ["quote-writer", "invoicing"],
  ["returns-desk", "shipping"],
  ["ticket-triage", "on-call"],
];
