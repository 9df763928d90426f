import {
  CalendarClock,
  FileCode,
  Grid3x3,
  History,
  House,
  Inbox,
  KeyRound,
  ListOrdered,
  type LucideIcon,
  MessageCircleQuestionMark,
  Network,
  Route,
  ScrollText,
  Settings,
  ShieldCheck,
  SquareKanban,
  Stethoscope,
  Upload,
  UserCog,
  Users,
  Waypoints,
  Zap,
} from "lucide-react";
import type { Role } from "@/components/api/viewer";
import type { Text } from "@/lib/common/text";

export interface Page {
  href: string;
  title: Text;
  icon: LucideIcon;
  /** Who is shown the page. The server checks every request for itself. */
  roles: readonly Role[];
}

const EVERYONE: Role[] = ["admin", "auditor", "manager"];
const WHOLE_ORG: Role[] = ["admin", "auditor"];

function page(href: string, en: string, zh: string, icon: LucideIcon, roles: readonly Role[]): Page {
  return { href, title: { en, zh }, icon, roles };
}

export const NAVIGATION: readonly { title?: Text; pages: readonly Page[] }[] = [
  { pages: [page("/", "Overview", "總覽", House, EVERYONE)] },
  {
    title: { en: "Organization", zh: "組織" },
    pages: [
      page("/employees", "Employees", "AI 員工", Users, EVERYONE),
      page("/chart", "Org chart", "組織圖", Network, EVERYONE),
      page("/import", "Import and teams", "匯入與團隊", Upload, WHOLE_ORG),
    ],
  },
  {
    title: { en: "Rules", zh: "規則" },
    pages: [
      page("/delegation", "Delegation", "委派權限", Waypoints, WHOLE_ORG),
      page("/matrix", "Matrix", "部門矩陣", Grid3x3, WHOLE_ORG),
      page("/explain", "Explain", "判定說明", MessageCircleQuestionMark, EVERYONE),
      page("/guardrails", "Guardrails", "護欄", ShieldCheck, WHOLE_ORG),
      page("/grants", "Grants", "授權", KeyRound, EVERYONE),
      page("/policies", "Policies", "權限政策", FileCode, WHOLE_ORG),
    ],
  },
  {
    title: { en: "Work", zh: "工作" },
    pages: [
      page("/tasks", "Tasks", "任務", SquareKanban, EVERYONE),
      page("/queue", "Queue", "佇列", ListOrdered, EVERYONE),
      page("/plans", "Plans", "計畫", Route, EVERYONE),
      page("/schedules", "Schedules", "排程", CalendarClock, EVERYONE),
      page("/autopilot", "Autopilot", "自動化規則", Zap, WHOLE_ORG),
      page("/settings", "Settings", "設定", Settings, WHOLE_ORG),
    ],
  },
  {
    title: { en: "Oversight", zh: "監督" },
    pages: [
      page("/requests", "Requests", "變更申請", Inbox, EVERYONE),
      page("/history", "History", "變更歷史", History, EVERYONE),
      page("/audit", "Audit", "審計紀錄", ScrollText, WHOLE_ORG),
      page("/doctor", "Doctor", "健康檢查", Stethoscope, WHOLE_ORG),
      page("/accounts", "Accounts", "帳號", UserCog, WHOLE_ORG),
    ],
  },
];

export const PAGES = NAVIGATION.flatMap((group) => group.pages);

/** The page that a path belongs to: `/employees/ada` is under Employees. */
export function pageAt(pathname: string): Page | undefined {
  return PAGES.find(({ href }) => pathname === href || pathname.startsWith(`${href}/`));
}
