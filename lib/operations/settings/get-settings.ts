import { noInput, operation, OVERSEERS } from "@/lib/core/operation";
import { revisionOf } from "@/lib/core/revision";
import { orThrow } from "@/lib/files/watched";
import { SETTING_FIELDS, settingsIn, type SettingField, type WrittenSetting } from "@/lib/home/setting-fields";
import { settingsOf } from "@/lib/home/settings-file";
import type { OptionValue } from "@/lib/policy/edits";

export type SettingsView = {
  /** Every key that the file can have. */
  fields: readonly SettingField[];
  /** Those that it has. */
  values: WrittenSetting<OptionValue>[];
  /** The paths of the secret ones that it has. */
  secrets: string[][];
  revision: string;
};

export function describeSettings(dir: string): SettingsView {
  const { open, secret } = settingsIn(orThrow(settingsOf(dir)).written);
  return { fields: SETTING_FIELDS, values: open, secrets: secret.map(({ path }) => path), revision: revisionOf(open) };
}

export const getSettings = operation({
  route: "GET /api/settings",
  summary: "What orgate/settings.toml can set and what it sets, apart from the values that define a runner",
  roles: OVERSEERS,
  input: noInput,
  run: ({ instance }) => describeSettings(instance.dir),
});
