import type { Text, Translate } from "@/lib/common/text";
import type { Member, Team } from "./team-file";

type AgentLocation = [id: string, name: Text, job: Text];
/** The first member is the front desk. Checking work and doing it are given to different members. */
type Template = { label: Text; locations: [AgentLocation, ...AgentLocation[]] };

const text = (en: string, zh: string): Text => ({ en, zh });

const TEMPLATES: Record<string, Template> = {
  retail: {
    label: text("Retail", "零售"),
    locations: [
      [
        "retail-desk",
        text("Store Front Desk", "門市總機"),
        text(
          "Greets every customer and hands each question to the right colleague.",
          "接待每位顧客，並把問題交給合適的同事。",
        ),
      ],
      [
        "retail-advisor",
        text("Product Advisor", "商品顧問"),
        text("Answers questions on products, sizes and prices.", "回答商品、尺寸與價格的問題。"),
      ],
      [
        "retail-orders",
        text("Order Tracker", "訂單追蹤"),
        text("Follows orders from payment to delivery.", "追蹤訂單，從付款到送達。"),
      ],
      [
        "retail-returns",
        text("Returns Clerk", "退換貨專員"),
        text("Takes returns and prepares refunds for a person to approve.", "受理退換貨，並備妥退款資料交由真人核准。"),
      ],
      [
        "retail-stock",
        text("Stock Keeper", "庫存管理"),
        text("Watches stock levels and drafts reorders.", "留意庫存水位，草擬補貨單。"),
      ],
      [
        "retail-campaigns",
        text("Campaign Writer", "行銷文案"),
        text("Drafts promotions and messages to members.", "撰寫促銷活動與會員訊息的草稿。"),
      ],
    ],
  },
  healthcare: {
    label: text("Healthcare", "醫療"),
    locations: [
      [
        "clinic-desk",
        text("Clinic Front Desk", "診所櫃檯"),
        text(
          "Receives patients' messages, and passes every medical question to a clinician.",
          "接收病患訊息；醫療問題一律轉交醫護人員。",
        ),
      ],
      [
        "clinic-scheduling",
        text("Appointment Scheduler", "預約掛號"),
        text("Books, moves and confirms appointments.", "安排、改期並確認預約。"),
      ],
      [
        "clinic-intake",
        text("Intake Assistant", "初診建檔"),
        text("Collects forms and consents before a visit.", "在看診前收齊表單與同意書。"),
      ],
      [
        "clinic-follow-up",
        text("Follow-up Assistant", "回診關懷"),
        text("Sends the reminders that a clinician has ordered.", "依醫囑發送回診提醒。"),
      ],
      [
        "clinic-billing",
        text("Billing Assistant", "帳務申報"),
        text("Prepares bills and insurance claims.", "準備帳單與保險申報資料。"),
      ],
      [
        "clinic-records",
        text("Records Clerk", "病歷管理"),
        text("Logs requests for records, for a person to release.", "登記病歷申請，交由真人核發。"),
      ],
    ],
  },
  software: {
    label: text("Software", "軟體"),
    locations: [
      [
        "software-desk",
        text("Engineering Front Desk", "開發窗口"),
        text("Sorts incoming bugs and wishes, and assigns them.", "分類收到的錯誤與需求，並分派出去。"),
      ],
      [
        "software-developer",
        text("Developer", "開發工程師"),
        text("Writes changes, with their tests.", "撰寫程式與對應的測試。"),
      ],
      [
        "software-reviewer",
        text("Change Reviewer", "程式審查"),
        text("Reviews each change before it is merged.", "在合併前審查每一項變更。"),
      ],
      [
        "software-tester",
        text("Tester", "測試工程師"),
        text("Reproduces bugs and checks the fixes.", "重現錯誤並驗證修正。"),
      ],
      [
        "software-release",
        text("Release Engineer", "發布工程師"),
        text("Prepares releases and watches them roll out.", "準備版本並監看上線過程。"),
      ],
      [
        "software-docs",
        text("Technical Writer", "技術文件"),
        text("Keeps the manual and the release notes current.", "維護使用手冊與版本說明。"),
      ],
    ],
  },
};

/** The teams that come with Orgate, with their members named in the asker's language. */
export function builtInTeams(t: Translate): (Team & { label: string })[] {
  const member = ([name, display_name, summary]: AgentLocation): Member => ({
    name,
    display_name: t(display_name),
    summary: t(summary),
  });
  return Object.entries(TEMPLATES).map(([industry, { label, locations }]) => {
    const [desk, ...workers] = locations;
    return { industry, label: t(label), front_desk: member(desk), workers: workers.map(member) };
  });
}
