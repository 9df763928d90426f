"use client";

import { ListFilter } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useDirectory } from "@/components/agents/directory";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { SearchInput } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Popover } from "@/components/ui/popover";
import { MATRIX_DEPARTMENTS } from "@/lib/policy/matrix";
import { nameKey } from "@/lib/policy/names";
import { text } from "./text";

const MOST_LISTED = 50;

interface ChooserProps {
  /** Empty for the largest ones. */
  chosen: string[];
  onChange(departments: string[]): void;
}

function Choices({ chosen, onChange }: ChooserProps): ReactNode {
  const t = useT();
  const [search, setSearch] = useState("");
  // Those chosen earlier come first, and no row jumps when it is ticked.
  const [pinned] = useState(chosen);
  const inUse = useDirectory().data?.departments.keys() ?? [];
  const found = [...new Set([...pinned, ...inUse, ""])].filter((name) => nameKey(name).includes(nameKey(search)));
  const full = chosen.length >= MATRIX_DEPARTMENTS.most;
  return (
    <>
      <SearchInput label={t(text.search)} value={search} onChange={(event) => setSearch(event.target.value)} />
      <div className="max-h-64 space-y-2 overflow-y-auto p-1">
        {found.slice(0, MOST_LISTED).map((name) => (
          <Checkbox
            key={name}
            label={<DepartmentBadge department={name} />}
            checked={chosen.includes(name)}
            disabled={full && !chosen.includes(name)}
            onChange={({ target }) =>
              onChange(target.checked ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          />
        ))}
        {found.length === 0 && <p className="text-muted">{t(text.noMatch)}</p>}
        {found.length > MOST_LISTED && <p className="text-xs text-muted">{t(text.keepTyping)}</p>}
      </div>
      <div className="flex items-center justify-between text-xs text-muted">
        {chosen.length} / {MATRIX_DEPARTMENTS.most}
        <Button size="sm" onClick={() => onChange([])}>
          {t(text.showLargest)}
        </Button>
      </div>
    </>
  );
}

export function DepartmentChooser(props: ChooserProps): ReactNode {
  const t = useT();
  return (
    <Popover
      trigger={<Button icon={ListFilter}>{t(text.choose)}</Button>}
      label={t(text.choose)}
      className="flex w-72 flex-col gap-2 p-2"
    >
      <Choices {...props} />
    </Popover>
  );
}
