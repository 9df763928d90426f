import { findLosses, type Loss } from "@/lib/audit/losses";
import type { Text, Translate } from "@/lib/common/text";

export type DescribedLoss = Pick<Loss, "log" | "file"> & { from: string; until: string; message: string };

export function describeLosses(dir: string, t: Translate): DescribedLoss[] {
  return findLosses(dir).map((loss) => describeLoss(loss, t));
}

export function describeLoss(loss: Loss, t: Translate): DescribedLoss {
  const [from, until] = [new Date(loss.from).toISOString(), new Date(loss.until).toISOString()];
  return { log: loss.log, file: loss.file, from, until, message: t(lossText(loss)) };
}

export function lossText({ log, file, from, until }: Loss): Text {
  const [first, last] = [from, until].map(
    (time) => `${new Date(time).toISOString().slice(0, 16).replace("T", " ")} UTC`,
  );
  if (file)
    return {
      en: `${file} no longer ends as it did at ${last}: rows were cut off, removed or changed.`,
      zh: `${file} 的結尾與 ${last} 時不同：有紀錄遭截斷、刪除或修改。`,
    };
  return {
    en: `The file that held the rows of ${log} from ${first} to ${last} is gone, or its start was changed.`,
    zh: `存放 ${log} 自 ${first} 至 ${last} 紀錄的檔案已不存在，或其開頭遭到修改。`,
  };
}
