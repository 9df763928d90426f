import * as z from "zod";
import { pacer } from "@/lib/common/pacer";
import { boundAgent } from "@/lib/core/actor";
import { operation, type Context } from "@/lib/core/operation";
import { requireScope } from "@/lib/core/scope";
import { candidateActions, candidateResources, candidateSubjects } from "./candidates";
import { judgeFor } from "./judge";
import { requireOwnSubject } from "./own-questions";
import { pageRequest, readCursor } from "./page";
import { action, ASKERS, circumstances, isAgent, resource, subject, type Question } from "./question";

const shared = z.object({ subject, action, resource, context: circumstances, page: pageRequest });

export type Found<Result> = { page: { next_token: string; count: number }; results: Result[] };

export const searchSubjects = operation({
  summary: "The agents that may take an action on a resource",
  roles: ASKERS,
  input: shared.extend({ subject: subject.omit({ id: true }) }),
  run: (context, { page, ...asked }) =>
    search(context, page, {
      candidates: isAgent(asked.subject) ? candidateSubjects(context) : [],
      questionFor: (id) => ({ ...asked, subject: { ...asked.subject, id } }),
      show: (id) => ({ type: asked.subject.type, id }),
    }),
});

export const searchResources = operation({
  summary: "The known resources of a type on which an agent may take an action",
  roles: ASKERS,
  // Each result has containers of its own, so any that the request names say nothing about it.
  input: shared.extend({ resource: resource.pick({ type: true }) }),
  run: (context, { page, ...asked }) =>
    search(context, page, {
      candidates: candidateResources(context.instance, asked.resource, asked.context),
      questionFor: (id) => ({ ...asked, resource: { ...asked.resource, id } }),
      show: (id) => ({ type: asked.resource.type, id }),
    }),
});

export const searchActions = operation({
  summary: "The known actions that an agent may take on a resource",
  roles: ASKERS,
  input: shared.omit({ action: true }),
  run: (context, { page, ...asked }) =>
    search(context, page, {
      candidates: candidateActions(context.instance, asked.context),
      questionFor: (name) => ({ ...asked, action: { name } }),
      show: (name) => ({ name }),
    }),
});

type Search<Result> = {
  candidates: Iterable<string>;
  questionFor: (candidate: string) => Question;
  show: (candidate: string) => Result;
};

/** Asks about each candidate, so a search cannot disagree with an evaluation. Nothing is attempted, so nothing is audited. */
async function search<Result>(
  context: Context,
  page: z.output<typeof pageRequest>,
  { candidates, questionFor, show }: Search<Result>,
): Promise<Found<Result>> {
  requireScope(context, "decide");
  // In a search for subjects, an agent is its own only candidate.
  requireOwnSubject(context.actor, questionFor(boundAgent(context.actor) ?? "").subject);
  const { after, limit, tokenAfter } = readCursor(page, questionFor(""));
  const judge = await judgeFor(context, [questionFor("")], { count: false });
  const remaining = [...new Set(candidates)].filter((candidate) => candidate > after).sort();
  const found: string[] = [];
  const pace = pacer();
  for (const candidate of remaining) {
    // One more than fits, to know whether another page follows.
    if (judge(questionFor(candidate)).allowed && found.push(candidate) > limit) break;
    await pace();
  }
  const shown = found.slice(0, limit);
  const next_token = found.length > limit ? tokenAfter(shown.at(-1) ?? after) : "";
  return { page: { next_token, count: shown.length }, results: shown.map(show) };
}
