import { managerId, type Placement } from "./org";

/** The fields in which an agent's own copy of its placement says something other than its row. */
export function differingFields(row: Placement, mirror: Placement): (keyof Placement)[] {
  const fields: (keyof Placement)[] = [];
  if (managerId(row.reports_to) !== managerId(mirror.reports_to)) fields.push("reports_to");
  if (row.department !== mirror.department) fields.push("department");
  return fields;
}
