export const text = {
  cancel: { en: "Cancel", zh: "取消" },
  close: { en: "Close", zh: "關閉" },
  loading: { en: "Loading…", zh: "載入中…" },
  loadFailed: { en: "This could not be loaded", zh: "無法載入" },
  retry: { en: "Try again", zh: "重試" },
  copy: { en: "Copy", zh: "複製" },
  copied: { en: "Copied", zh: "已複製" },
  copyByHand: {
    en: "The browser would not copy it. Select it and copy it yourself.",
    zh: "瀏覽器無法複製，請自行選取後複製。",
  },
  noDepartment: { en: "No department", zh: "無部門" },
  discard: { en: "Discard what you have typed?", zh: "要捨棄已輸入的內容嗎？" },
  leaveTitle: { en: "Leave without saving?", zh: "不儲存就離開？" },
  leaveBody: { en: "Your edits on this page will be lost.", zh: "這個頁面上的修改將會遺失。" },
  leave: { en: "Discard and leave", zh: "捨棄並離開" },
};
