import * as z from "zod";
import { storableText } from "@/lib/common/storable-text";
import { WORK_LIMITS } from "@/lib/policy/work";

const notBlank = z.refine<string>((typed) => typed.trim() !== "", "must not be empty");

/** Free text, kept exactly as it was sent. */
export const text = storableText.max(WORK_LIMITS.textCharacters);
export const prompt = text.check(notBlank);
export const title = storableText.trim().min(1).max(WORK_LIMITS.titleCharacters);
/** An empty or unknown one is for the decision to refuse. */
export const agentId = storableText.trim().max(256);
export const recordId = storableText.trim().min(1).max(256);
export const byId = z.strictObject({ id: recordId });
export const grantId = recordId.optional().describe("A grant of yours to that agent, which the work must run under");
