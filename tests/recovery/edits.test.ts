import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { decide } from "@/lib/policy/decide";
import { POLICIES, setCapabilities } from "../grants/scene";
import { replaceIn, write } from "../support/home";
import { openHome } from "../support/open-home";

test("a limit that is commented out at the end of its file is an edit, and a policies file that stops in mid-line is not", async () => {
  const { dir, instance } = openHome();
  write(dir, "config.toml", '[delegation]\nallow = []\npolicy = "hierarchy"\n');
  setCapabilities(dir, "ann", 'denied_tools = ["Bash"]');
  write(dir, POLICIES, '// Kept by hand.\nforbid (principal == Agent::"cho", action, resource);\n');
  await catchUp(instance);
  const reason = () => decide(instance.home.snapshot(), "ann", "bob").reason;

  replaceIn(dir, "config.toml", "policy =", "# policy =");
  replaceIn(dir, "agents/ann/agent.toml", "denied_tools", "#denied_tools");
  replaceIn(dir, "org.toml", /department = "ops"\n$/, "# $&");
  expect(reason()).toBe("same_department");

  write(dir, POLICIES, "// Kept by");
  expect(reason()).toBe("policies_unavailable");
  write(dir, POLICIES, "// Kept by hand.\n// forbid (principal, action, resource);");
  expect(reason()).toBe("same_department");
});
