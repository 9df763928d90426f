export const roleText = {
  admin: {
    name: { en: "Admin", zh: "管理員" },
    meaning: { en: "Sees and changes everything.", zh: "可以查看與修改所有內容。" },
  },
  manager: {
    name: { en: "Manager", zh: "主管" },
    meaning: {
      en: "Sees what one employee sees, and edits its team.",
      zh: "看得到一位 AI 員工所能看到的範圍，並可編輯其下屬。",
    },
  },
  auditor: {
    name: { en: "Auditor", zh: "稽核員" },
    meaning: { en: "Sees everything and changes nothing.", zh: "可以查看所有內容，但不能修改。" },
  },
  agent: {
    name: { en: "Employee", zh: "AI 員工" },
    meaning: {
      en: "Lets one employee use MCP, A2A and the decision API as itself, from another machine.",
      zh: "讓一位 AI 員工以自己的身分，從其他機器使用 MCP、A2A 與判定 API。",
    },
  },
  service: {
    name: { en: "Service", zh: "服務" },
    meaning: { en: "Does only what its scopes allow.", zh: "只能執行指定範圍內的操作。" },
  },
};
