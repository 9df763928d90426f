import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";

export type Tone = "neutral" | "info" | "success" | "warning" | "danger";

export const TONES: Record<Tone, { icon: LucideIcon; ink: string; fill: string; line: string }> = {
  neutral: { icon: Info, ink: "text-muted", fill: "bg-sunken", line: "border-line" },
  info: { icon: Info, ink: "text-accent", fill: "bg-accent-soft", line: "border-accent/20" },
  success: { icon: CircleCheck, ink: "text-success", fill: "bg-success-soft", line: "border-success/20" },
  warning: { icon: TriangleAlert, ink: "text-warning", fill: "bg-warning-soft", line: "border-warning/25" },
  danger: { icon: CircleAlert, ink: "text-danger", fill: "bg-danger-soft", line: "border-danger/25" },
};
