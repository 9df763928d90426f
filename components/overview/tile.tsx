import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

interface TileProps {
  href: string;
  label: string;
  /** Undefined while it loads. */
  value: ReactNode;
  hint: ReactNode;
  alarming?: boolean;
}

/** One headline figure, which leads to its page. */
export function Tile({ href, label, value, hint, alarming }: TileProps): ReactNode {
  return (
    <Link href={href} className="min-w-0 rounded-lg border px-4 py-3 hover:border-line-strong hover:bg-canvas">
      <p className="text-muted">{label}</p>
      <p className={`mt-1 text-xl font-semibold tracking-tight tabular-nums ${alarming ? "text-danger" : ""}`}>
        {value ?? "–"}
      </p>
      <p className="min-h-4 text-xs text-muted">{hint}</p>
    </Link>
  );
}
