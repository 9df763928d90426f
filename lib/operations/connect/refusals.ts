import { defineRefusals } from "@/lib/common/refusal";
import { count, quote, sentences, type Text } from "@/lib/common/text";

type Failures = { agents: string[]; causes: Text[] };

export const connectRefusals = defineRefusals({
  not_all_signed: ({ agents, causes }: Failures) => ({
    status: 422,
    en: `${count(agents.length, "employee")} cannot be signed and would be locked out, so nothing was changed. ${sentences(causes).en}`,
    zh: `有 ${agents.length} 位 AI 員工無法簽發權杖，改為嚴格模式會讓他們無法連線，因此未做任何變更。${sentences(causes).zh}`,
  }),
  not_all_connected: ({ agents, causes }: Failures) => ({
    status: 422,
    en: `${count(agents.length, "employee")} could not be connected; any others were. ${sentences(causes).en}`,
    zh: `有 ${agents.length} 位 AI 員工無法連接，其餘的已完成。${sentences(causes).zh}`,
  }),
  not_connected: ({ id, runtime }: { id: string; runtime: string }) => ({
    status: 409,
    en: `${quote(id)} is not connected under ${runtime}.`,
    zh: `${quote(id)} 並未以 ${runtime} 連接。`,
  }),
  server_managed: ({ name }: { name: string }) => ({
    status: 422,
    en: `The server ${quote(name)} carries the employee's identity, and is set up by connecting the employee.`,
    zh: `伺服器 ${quote(name)} 帶有 AI 員工的身分，只能透過「連接」來設定。`,
  }),
  server_exists: ({ name }: { name: string }) => ({
    status: 409,
    en: `There is already a server named ${quote(name)}.`,
    zh: `已經有名為 ${quote(name)} 的伺服器。`,
  }),
  invalid_server_name: ({ name }: { name: string }) => ({
    status: 422,
    en: `${quote(name)} cannot name a server. Use 1 to 64 letters, digits, hyphens and underscores.`,
    zh: `${quote(name)} 不能作為伺服器名稱。請使用 1 到 64 個英文字母、數字、連字號或底線。`,
  }),
  secret_needs_value: ({ name }: { name: string }) => ({
    status: 422,
    en: `${quote(name)} has no saved value to keep. Give it one.`,
    zh: `${quote(name)} 沒有已儲存的值可以沿用，請輸入它的值。`,
  }),
  invalid_secret_name: ({ name }: { name: string }) => ({
    status: 422,
    en: `${quote(name)} cannot name a variable or a header. Use 1 to 128 letters, digits, dots, hyphens and underscores.`,
    zh: `${quote(name)} 不能作為變數或標頭的名稱。請使用 1 到 128 個英文字母、數字、句點、連字號或底線。`,
  }),
  secrets_would_be_lost: ({ secrets }: { secrets: string[] }) => ({
    status: 409,
    en: `Saving would delete ${secrets.join(", ")} for good, so nothing was changed. To go ahead, list each in discard.`,
    zh: `儲存會永久刪除 ${secrets.join("、")}，因此未做任何變更。若確定要刪除，請逐一列在 discard 中。`,
  }),
  secret_repeated: ({ name }: { name: string }) => ({
    status: 422,
    en: `${quote(name)} is listed twice.`,
    zh: `${quote(name)} 重複了。`,
  }),
});
