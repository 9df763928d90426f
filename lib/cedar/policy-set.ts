import type { AuthorizationAnswer, EntityJson } from "@cedar-policy/cedar-wasm/nodejs";
import { groupBy } from "@/lib/common/collections";
import { quote } from "@/lib/common/text";
import type { Facts, PolicyName } from "@/lib/policy/forbids";
import { withCedar, type Cedar } from "./engine";
import { sameEntity, TYPE_NAME, type Entity } from "./entity";
import { entityOf, mayMatch, type Placed } from "./heads";
import type { CedarPolicy } from "./parse-policies";
import { cedarTime, toCedarRecord } from "./values";

export type CedarRequest = { principal: Placed; action: string; resource: Placed; facts: Facts; now: string };

export type Answer =
  | { outcome: "permit" | "forbid" | "silent"; policies: PolicyName[] }
  | { outcome: "error" | "invalid"; policies: PolicyName[]; cause: string };

/** Worst first. Cedar itself skips a forbid that fails, which would allow what it was written to stop. */
const RANKING: Answer["outcome"][] = ["invalid", "error", "forbid", "permit", "silent"];
const SILENT: Answer = { outcome: "silent", policies: [] };

/** Cedar parses one policy in about the time that it takes to go past this many preparsed ones. */
const PARSE_COST = 20;
/** Fewer policies are gone through sooner than they are looked up. */
const WORTH_FILING = 4;

/** Cedar never frees a preparsed set, but replaces one of the same name. So few names are used, again and again. */
const preparsed = new WeakMap<Cedar, Map<string, readonly CedarPolicy[]>>();

/** The policies of one text, parsed once. */
export class PolicySet {
  readonly forbids: readonly CedarPolicy[];
  /** Policies that want the same numbers as decimals can be given one request. */
  readonly #groups: CedarPolicy[][];

  constructor(
    readonly policies: readonly CedarPolicy[],
    readonly name: "saved" | "draft" | "at best" = "saved",
  ) {
    this.forbids = policies.filter(({ json }) => json.effect === "forbid");
    this.#groups = [...groupBy(policies, ({ decimals }) => decimals.join()).values()];
  }

  /** The answer of the policies in `among`, which are some of this set's. */
  ask(request: CedarRequest, among: readonly CedarPolicy[] = this.policies): Answer {
    const relevant = filedFor(request.principal, among).filter((policy) => mayConcern(policy, request));
    if (relevant.length === 0) return SILENT;
    const { principal, action, resource } = request;
    const names = [principal, resource, ...resource.containers].flatMap(({ type, id }) => [type, id]);
    // Cedar would throw, and every throw costs a new engine.
    if (![action, ...names].every((name) => name.isWellFormed())) return invalid("a name in it is not valid Unicode");
    const groups = [...groupBy(relevant, ({ decimals }) => decimals.join()).values()];
    return withCedar(
      (cedar) => worstOf(groups.map((group) => this.#evaluate(cedar, request, group))),
      (cause) => invalid(cause),
    );
  }

  #evaluate(cedar: Cedar, request: CedarRequest, relevant: readonly CedarPolicy[]): Answer {
    const { decimals } = relevant[0]!;
    const call = callFor(request, decimals);
    if (!call) return invalid("its context or properties are nested too deeply");
    const place = this.#groups.findIndex(([first]) => first!.decimals.join() === decimals.join());
    const group = this.#groups[place]!;
    const answer =
      relevant.length * PARSE_COST < group.length
        ? cedar.isAuthorized({ ...call, policies: sourcesOf(relevant) })
        : cedar.statefulIsAuthorized({
            ...call,
            preparsedPolicySetId: preparse(cedar, `${this.name} ${place}`, group),
          });
    return read(answer, request, relevant);
  }
}

const byPrincipal = new WeakMap<readonly CedarPolicy[], Map<string | undefined, CedarPolicy[]>>();

/** Those whose head names no principal, or the id of this one or of something that it is in. */
function filedFor(principal: Placed, policies: readonly CedarPolicy[]): readonly CedarPolicy[] {
  if (policies.length < WORTH_FILING) return policies;
  if (!byPrincipal.has(policies))
    byPrincipal.set(
      policies,
      groupBy(policies, ({ json }) => entityOf(json.principal)?.id),
    );
  const ids = new Set([undefined, principal.id, ...principal.containers.map(({ id }) => id)]);
  return [...ids].flatMap((id) => byPrincipal.get(policies)!.get(id) ?? []).sort((a, b) => a.index - b.index);
}

/** Leaves Cedar unloaded for a request that no policy is about. A property test holds the result equal to Cedar's own. */
function mayConcern({ json, actions }: CedarPolicy, { principal, action, resource }: CedarRequest): boolean {
  return (
    (actions?.includes(action) ?? true) && mayMatch(json.principal, principal) && mayMatch(json.resource, resource)
  );
}

export function worstOf(answers: readonly Answer[]): Answer {
  const worst = RANKING.map((outcome) => answers.filter((answer) => answer.outcome === outcome)).find(([one]) => one);
  if (!worst) return SILENT;
  return { ...worst[0]!, policies: worst.flatMap(({ policies }) => policies).sort((a, b) => a.line - b.line) };
}

function invalid(cause: string): Answer {
  return { outcome: "invalid", policies: [], cause };
}

type Call = Omit<Parameters<Cedar["isAuthorized"]>[0], "policies">;

function callFor({ facts, now, ...request }: CedarRequest, decimals: readonly string[]): Call | undefined {
  const uidOf = ({ type, id }: Entity): Entity => ({ type, id });
  const things = { ...request, action: { type: "Action", id: request.action, containers: [] } };
  const entities: (EntityJson & { uid: Entity })[] = [];
  for (const part of ["resource", "principal", "action"] as const) {
    const attrs = toCedarRecord(facts[part] ?? {}, part, decimals);
    if (!attrs) return undefined;
    const uid = uidOf(things[part]);
    const same = entities.find((entity) => sameEntity(entity.uid, uid));
    if (same) Object.assign(same.attrs, attrs);
    else entities.push({ uid, attrs, parents: things[part].containers.map(uidOf) });
  }
  // The asker may claim neither the time nor a grant that was not checked.
  const context = toCedarRecord({ ...facts.context, now: null, delegation_id: facts.grant }, "context", decimals);
  if (!context) return undefined;
  const [principal, action, resource] = [uidOf(things.principal), uidOf(things.action), uidOf(things.resource)];
  return { principal, action, resource, entities, context: { ...context, now: cedarTime(now) } };
}

/** A preparsed group may hold policies that were not asked, and what those say is left out. */
function read(answer: AuthorizationAnswer, { resource }: CedarRequest, asked: readonly CedarPolicy[]): Answer {
  if (answer.type === "failure") {
    // Cedar's own words for this commonest cause are hard to read.
    const type = [resource, ...resource.containers].find((entity) => !TYPE_NAME.test(entity.type))?.type;
    return invalid(
      type === undefined ? answer.errors[0]!.message : `the type ${quote(type)} may hold only letters, digits and _`,
    );
  }
  const { reason, errors } = answer.response.diagnostics;
  return worstOf(
    asked.flatMap(({ id, line, index, json }): Answer[] => {
      const cause = errors.find(({ policyId }) => policyId === String(index))?.error.message;
      if (cause !== undefined) return [{ outcome: "error", policies: [{ id, line }], cause }];
      return reason.includes(String(index)) ? [{ outcome: json.effect, policies: [{ id, line }] }] : [];
    }),
  );
}

function preparse(cedar: Cedar, name: string, policies: readonly CedarPolicy[]): string {
  const held = preparsed.get(cedar) ?? new Map<string, readonly CedarPolicy[]>();
  if (held.get(name) === policies) return name;
  const answer = cedar.preparsePolicySet(name, sourcesOf(policies));
  if (answer.type === "failure") throw new Error(answer.errors[0]!.message);
  preparsed.set(cedar, held.set(name, policies));
  return name;
}

function sourcesOf(policies: readonly CedarPolicy[]): { staticPolicies: Record<string, CedarPolicy["source"]> } {
  return { staticPolicies: Object.fromEntries(policies.map(({ index, source }) => [index, source])) };
}
