import { defineRefusals } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";

export const httpRefusals = defineRefusals({
  unknown_host: ({ host }: { host: string }) => ({
    status: 403,
    en: `Orgate does not answer to the host ${quote(host)}. Start it with --public-url to use this address.`,
    zh: `Orgate 不接受主機名稱 ${quote(host)}。要使用這個位址，請以 --public-url 啟動。`,
  }),
  cross_origin: () => ({
    status: 403,
    en: "Requests from other sites are refused.",
    zh: "不接受來自其他網站的請求。",
  }),
  not_found: ({ path }: { path: string }) => ({
    status: 404,
    en: `The API has no ${quote(path)}.`,
    zh: `API 沒有 ${quote(path)} 這個位址。`,
  }),
  method_not_allowed: ({ allow }: { allow: string[] }) => ({
    status: 405,
    en: `This address takes only ${allow.join(", ")}.`,
    zh: `這個位址只接受 ${allow.join("、")}。`,
  }),
  request_too_large: ({ mebibytes }: { mebibytes: number }) => ({
    status: 413,
    en: `The request is larger than the limit of ${mebibytes} MiB.`,
    zh: `請求內容超過 ${mebibytes} MiB 的上限。`,
  }),
  request_too_deep: ({ levels }: { levels: number }) => ({
    status: 422,
    en: `The request's JSON is nested deeper than the limit of ${levels} levels.`,
    zh: `請求的 JSON 巢狀層數超過 ${levels} 層的上限。`,
  }),
  request_incomplete: () => ({
    status: 400,
    en: "The connection ended before the whole request had arrived. Nothing was done.",
    zh: "請求尚未傳送完畢，連線就中斷了，因此沒有執行任何操作。",
  }),
  invalid_path: () => ({
    status: 400,
    en: "The address has a broken percent-escape.",
    zh: "網址中的百分比編碼不正確。",
  }),
  conflicting_input: ({ field }: { field: string }) => ({
    status: 422,
    en: `The request gives ${quote(field)} twice, with different values.`,
    zh: `請求中的 ${quote(field)} 出現兩次，而且內容不同。`,
  }),
  form_upload: () => ({
    status: 422,
    en: "Send the file itself as the body, and not in a form. With curl, that is --data-binary @FILE.",
    zh: "請直接以檔案作為請求內容，不要使用表單。若使用 curl，請用 --data-binary @FILE。",
  }),
  invalid_json: () => ({
    status: 422,
    en: "The request's body must be a JSON object, in UTF-8.",
    zh: "請求內容必須是 UTF-8 編碼的 JSON 物件。",
  }),
});
