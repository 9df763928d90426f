import * as z from "zod";
import { removedIds } from "@/lib/changes/removed-ids";
import { isRefusal, type Refusal } from "@/lib/common/refusal";
import { ADMINS, noInput, operation, OVERSEERS, type Context } from "@/lib/core/operation";
import { Draft } from "@/lib/operations/agents/draft";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import { suggestId } from "@/lib/policy/ids";
import { builtInTeams } from "./built-in-teams";
import { fileBytes } from "./decode";
import { readTeamFile, type Member, type Team } from "./team-file";

/** `clash` says why the member's own name cannot be its id here, and offers one that can. */
export type OfferedMember = Member & { clash: { code: string; message: string; free_id: string } | null };
export type OfferedTeam = { industry: string; front_desk: OfferedMember; workers: OfferedMember[] };

async function offer({ instance, t }: Context, { industry, front_desk, workers }: Team): Promise<OfferedTeam> {
  const draft = new Draft(instance.home.snapshot());
  const removed = await removedIds(instance);
  const claim = (id: string): Refusal | undefined => {
    try {
      draft.create(id, {});
      return removed.has(id) ? agentRefusals.id_was_removed({ id }) : undefined;
    } catch (error) {
      if (isRefusal(error)) return error;
      throw error;
    }
  };
  const lastNumber = new Map<string, number>();
  const freeId = (name: string): string => {
    // No number can free an id that is reserved by how it starts.
    const stem =
      suggestId(
        suggestId(name)
          .replace(/^(standalone(-|$))+/, "")
          .slice(0, 56),
      ) || "member";
    for (let number = (lastNumber.get(stem) ?? 0) + 1; ; number++) {
      const id = number === 1 ? stem : `${stem}-${number}`;
      lastNumber.set(stem, number);
      if (!claim(id)) return id;
    }
  };
  // Every member claims its own name first, so that no offer takes one from a colleague.
  const claims = [front_desk, ...workers].map((member) => ({ member, refusal: claim(member.name) }));
  const [desk, ...rest] = claims.map(({ member, refusal }) => ({
    ...member,
    clash: refusal ? { code: refusal.code, message: t(refusal.text), free_id: freeId(member.name) } : null,
  }));
  return { industry, front_desk: desk!, workers: rest };
}

export const listTeams = operation({
  route: "GET /api/teams",
  summary: "The built-in teams, with the ids that would clash in this home",
  roles: OVERSEERS,
  input: noInput,
  async run(context) {
    const offers = builtInTeams(context.t).map(async (team) => ({
      label: team.label,
      ...(await offer(context, team)),
    }));
    return { items: await Promise.all(offers) };
  },
});

export const readTeam = operation({
  route: "POST /api/teams/read",
  summary: "Read a team.toml, which is the request's body, and say which of its ids would clash. Changes nothing",
  roles: ADMINS,
  upload: true,
  input: z.strictObject({ file: fileBytes }),
  run: (context, { file }) => offer(context, readTeamFile(file)),
});
