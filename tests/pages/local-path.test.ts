import { expect, test } from "vitest";
import { localPath } from "@/components/sign-in/local-path";

test("sign-in returns to a page of the dashboard", () => {
  expect(localPath("/employees?q=desk")).toBe("/employees?q=desk");
});

test.each([
  undefined,
  "https://example.com/a",
  "//example.com/a",
  "/\\example.com/a",
  "/.//example.com",
  "javascript:void 0",
  "http://",
])("sign-in does not follow %s", (next) => expect(localPath(next)).toBe("/"));
