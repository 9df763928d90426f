import type { Context, EntityJson, EntityUidJson, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import { withCedar, type Cedar } from "./engine";
import { isWithin, sameEntity, type Entity } from "./entity";
import { parsePolicies, type Policy, type PolicyName, type PolicyProblem } from "./parse-policies";

export type Question = {
  principal: Entity;
  departments: Entity[];
  action: string;
  resource: Entity;
  containers: Entity[];
  attributes: Context;
  context: Context;
};

export type Answer =
  | { outcome: "permit" | "forbid" | "silent"; policies: PolicyName[] }
  | { outcome: "error" | "invalid"; policies: PolicyName[]; cause: string };

const couldRefuse = ({ json }: Policy): boolean => json.effect === "forbid" || json.conditions.length > 0;

/** What an asker needs of the policies, and which of them can matter for that. */
const MATTERS = {
  permit: () => true,
  no_objection: couldRefuse,
  /** For a delegate, once its delegator has passed the same question. */
  no_further_objection: (policy: Policy) => couldRefuse(policy) && !policy.ignoresAsker,
};
export type Need = keyof typeof MATTERS;

const SILENT: Answer = { outcome: "silent", policies: [] };
/** Cedar parses one policy in about the time that it takes to go past this many preparsed ones. */
const PARSE_COST = 20;
/** Cedar never frees a preparsed set, but replaces one of the same name. So there are two names, and no more. */
type Slot = "saved" | "draft";
const slotsOf = new WeakMap<Cedar, Partial<Record<Slot, PolicySet>>>();

/** The policies of one text, parsed once. */
export class PolicySet {
  readonly policies: readonly Policy[];
  /** If there are any, the set has no policies and must not be asked. */
  readonly problems: readonly PolicyProblem[];

  constructor(
    text: string,
    readonly slot: Slot = "saved",
  ) {
    ({ policies: this.policies, problems: this.problems } = parsePolicies(text));
  }

  /**
   * Cedar's answer, except that an error outranks everything: Cedar itself skips a forbid that fails.
   * Cedar is spared a question whose answer no policy could change.
   */
  ask(question: Question, need: Need): Answer {
    const relevant = this.policies.filter(({ json }) => mayConcern(json, question));
    if (!relevant.some(MATTERS[need])) return SILENT;
    return withCedar(
      (cedar) => this.#evaluate(cedar, question, relevant),
      (cause) => ({ outcome: "invalid", policies: [], cause }),
    );
  }

  #evaluate(cedar: Cedar, question: Question, relevant: readonly Policy[]): Answer {
    const { principal, action, resource } = question;
    const call = { principal, action: { type: "Action", id: action }, resource, ...dataFor(question, relevant) };
    const answer =
      relevant.length * PARSE_COST < this.policies.length
        ? cedar.isAuthorized({ ...call, policies: sourcesOf(relevant) })
        : cedar.statefulIsAuthorized({ ...call, preparsedPolicySetId: this.#preparse(cedar) });
    if (answer.type === "failure") return { outcome: "invalid", policies: [], cause: answer.errors[0]!.message };
    const { reason, errors } = answer.response.diagnostics;
    if (errors.length > 0) {
      const policies = this.#names(errors.map(({ policyId }) => policyId));
      return { outcome: "error", policies, cause: errors[0]!.error.message };
    }
    if (reason.length === 0) return SILENT;
    return { outcome: answer.response.decision === "allow" ? "permit" : "forbid", policies: this.#names(reason) };
  }

  #preparse(cedar: Cedar): Slot {
    const slots = slotsOf.get(cedar);
    if (slots?.[this.slot] === this) return this.slot;
    const answer = cedar.preparsePolicySet(this.slot, sourcesOf(this.policies));
    if (answer.type === "failure") throw new Error(answer.errors[0]!.message);
    slotsOf.set(cedar, { ...slots, [this.slot]: this });
    return this.slot;
  }

  #names(indexes: readonly string[]): PolicyName[] {
    const policies = indexes.map((index) => this.policies[Number(index)]!);
    return policies.map(({ id, line }) => ({ id, line })).sort((first, second) => first.line - second.line);
  }
}

/** False only when the head of a policy rules the question out, and Cedar would thus skip it too. */
function mayConcern({ action, principal, resource }: PolicyJson, question: Question): boolean {
  if ("entity" in action && plain(action.entity).id !== question.action) return false;
  if ("entities" in action && !action.entities.some((entity) => plain(entity).id === question.action)) return false;
  if ("entity" in principal && !isWithin(plain(principal.entity), question.principal, question.departments))
    return false;
  return !("entity" in resource) || isWithin(plain(resource.entity), question.resource, question.containers);
}

function sourcesOf(policies: readonly Policy[]): { staticPolicies: Record<string, string> } {
  return { staticPolicies: Object.fromEntries(policies.map(({ index, source }) => [index, source])) };
}

function plain(uid: EntityUidJson): Entity {
  return "__entity" in uid ? uid.__entity : uid;
}

/** Only what the policies could read: Cedar's time grows with all that it is given. */
function dataFor(question: Question, policies: readonly Policy[]): { context: Context; entities: EntityJson[] } {
  const { principal, departments, resource, containers, attributes, context } = question;
  const read = (part: keyof Policy["reads"]): boolean => policies.some(({ reads }) => reads[part]);
  const needsPrincipal = ({ reads, onlyDepartments }: Policy): boolean =>
    reads.principal && (!onlyDepartments || departments.some(({ id }) => onlyDepartments.includes(id)));
  const isSelf = sameEntity(principal, resource);
  const entities: EntityJson[] = [];
  if (isSelf || read("resource")) entities.push({ uid: resource, attrs: attributes, parents: containers });
  if (!isSelf && policies.some(needsPrincipal)) entities.push({ uid: principal, attrs: {}, parents: departments });
  return { context: read("context") ? context : {}, entities };
}
