import type { Tone } from "@/components/ui/tone";
import type { Severity } from "@/lib/core/finding";

export const SEVERITY_TONES: Record<Severity, Tone> = { error: "danger", warning: "warning", info: "info" };
