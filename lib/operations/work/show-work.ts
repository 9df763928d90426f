import type { Text } from "@/lib/common/text";
import type { Context } from "@/lib/core/operation";
import { runnerOf } from "@/lib/home/runners";
import { settingsOf } from "@/lib/home/settings-file";
import { hasEndedWithPlan } from "@/lib/queue/advance-plan";
import { holdOn, ruleOnQueued } from "@/lib/queue/hold";
import { isOccupied } from "@/lib/queue/room";
import type { Owner, RunRow, TurnRow, WorkRow } from "@/lib/store/work";
import { workVisibleTo, type VisibleWork } from "@/lib/visibility";

export const SUMMARY_CHARACTERS = 200;
const OPENING = new RegExp(`^.{0,${SUMMARY_CHARACTERS}}`, "su");
export const PLAIN_COLUMNS = [
  "id",
  "source",
  "source_id",
  "step",
  "name",
  "state",
  "depth",
  "delegation_id",
  "attempt",
  "exit_code",
  "created_at",
  "started_at",
  "finished_at",
] as const;
type Plain = Pick<WorkRow, (typeof PLAIN_COLUMNS)[number]>;
export type BriefRow = Plain & Owner & Pick<WorkRow, "sender" | "target" | "prompt" | "reason" | "message">;

export type WorkItem = Plain & {
  /** Null if hidden from the asker. */
  sender: string | null;
  target: string | null;
  /** The person or token behind a system sender. */
  created_by: string | null;
  /** How the prompt begins. */
  summary: string;
  /** Why it was refused or failed: a decision's reason, or a code such as `timed_out`. */
  reason: string | null;
  /** That reason in words or, for queued work that cannot start, what it is waiting for. */
  message: string | null;
  /** Whether the asker may cancel it or try it again. */
  editable: boolean;
};
export type WorkDetail = WorkItem & Pick<WorkRow, "prompt" | "output" | "error_output">;

const NEEDS_RUNNER = {
  en: "It is under a grant, so it needs a runner in orgate/settings.toml.",
  zh: "這項工作附帶授權，必須先在 orgate/settings.toml 設定 runner 才能執行。",
};
const BEHIND_A_RUN = {
  en: "It waits for this employee's other run to end.",
  zh: "正在等這位 AI 員工的另一項工作結束。",
};
const REFUSED = { en: "It was refused when it was about to start.", zh: "這項工作在開始前遭到拒絕。" };

/** A text's first paragraph, which leaves out the data that a webhook or a rule appends. */
export function summaryOf(text: string): string {
  const [paragraph = ""] = text.trimStart().split(/\n\r?\n/, 1);
  return OPENING.exec(paragraph)![0].trimEnd();
}

/** A cause compares the two parties, so it is only for people who see both. */
export function isDiscreet({ actor }: Context, visible: VisibleWork, row: Pick<WorkRow, "sender" | "target">): boolean {
  return actor.role === "agent" || visible.mask(row.sender) === null || visible.mask(row.target) === null;
}

export function showWork(context: Context, visible: VisibleWork, row: BriefRow): WorkItem {
  const { instance, t } = context;
  const [sender, target] = [visible.mask(row.sender), visible.mask(row.target)];
  const discreet = isDiscreet(context, visible, row);
  const withheld = discreet && row.state === "refused";
  const stored = row.message === null ? undefined : (JSON.parse(row.message) as Text);
  const waiting = waitingFor(context, row);
  // That names neither party, and tells a sender that waiting is of no use.
  const held = discreet && waiting !== NEEDS_RUNNER ? undefined : waiting;
  const words = withheld ? REFUSED : (stored ?? held ?? (target === null ? undefined : runAhead(context, row)));
  return {
    ...(Object.fromEntries(PLAIN_COLUMNS.map((column) => [column, row[column]])) as Plain),
    sender,
    target,
    created_by: visible.personBehind(row.sender, row),
    summary: summaryOf(row.prompt),
    reason: withheld ? null : row.reason,
    message: words ? t(words) : null,
    editable: visible.mayChangeItem(row) && !hasEndedWithPlan(instance.store, row),
  };
}

export function describeWork(context: Context, row: WorkRow): WorkDetail {
  const { prompt, output, error_output } = row;
  const shown = showWork(context, workVisibleTo(context), row);
  // A runner's diagnostics are about this machine, and not for outside callers.
  return { ...shown, prompt, output, error_output: context.actor.role === "service" ? null : error_output };
}

function waitingFor({ instance, actor }: Context, row: BriefRow): Text | undefined {
  if (row.state !== "queued") return undefined;
  const snapshot = instance.home.snapshot();
  const { value: settings, problem } = settingsOf(instance.dir);
  const hold = holdOn(snapshot, ruleOnQueued(snapshot, row));
  if (hold || !settings) return hold ?? problem?.text;
  if (runnerOf(instance.dir, settings, row.target).kind === "inbox")
    return row.delegation_id === null ? undefined : NEEDS_RUNNER;
  // It tells of this machine, which is not for outside callers.
  if (actor.role === "service") return undefined;
  const [turn] = instance.store.statement("select * from turns where agent = ?").all([row.target]) as TurnRow[];
  return turn?.obstacle ? (JSON.parse(turn.obstacle) as Text) : undefined;
}

function runAhead({ instance }: Context, { state, target }: BriefRow): Text | undefined {
  const settings = state === "queued" && settingsOf(instance.dir).value;
  if (!settings) return undefined;
  const runs = instance.store.statement("select * from runs where agent = ?").all([target]) as RunRow[];
  return isOccupied(runs, settings, target) ? BEHIND_A_RUN : undefined;
}
