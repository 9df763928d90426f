export const text = {
  signIn: { en: "Sign in", zh: "登入" },
  signInHint: { en: "Decide who may hand work to whom.", zh: "決定誰可以把工作交給誰。" },
  email: { en: "Email", zh: "電子郵件" },
  password: { en: "Password", zh: "密碼" },
  forgot: { en: "Lost your password?", zh: "忘記密碼？" },
  forgotHint: { en: "An admin can reset it. Or run this on the server:", zh: "可以請管理員重設，或在伺服器上執行：" },
  noAdmin: { en: "There is no admin yet", zh: "還沒有管理員" },
  noAdminHint: {
    en: "Open the one-time link that orgate serve printed when it started.",
    zh: "請開啟 orgate serve 啟動時顯示的一次性連結。",
  },
  setup: { en: "Create the first admin", zh: "建立第一位管理員" },
  setupHint: {
    en: "This link works once. You can add other people afterwards.",
    zh: "這個連結只能使用一次，之後可以再新增其他人。",
  },
  create: { en: "Create admin", zh: "建立管理員" },
};
