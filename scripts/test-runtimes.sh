#!/usr/bin/env bash
# Installs the real Claude Code, Codex and Gemini outside the package, and runs their tests. Arguments go to Vitest.
set -euo pipefail
cd "$(dirname "$0")/.."

npm install --prefix .runtimes --save-exact --prefer-offline --no-audit --no-fund \
  @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.4 @google/gemini-cli@0.72.0

# The sandbox needs the first, and the tests' own network the second.
if ! command -v bwrap >/dev/null || ! command -v ip >/dev/null; then
  as_root=$([ "$(id -u)" = 0 ] || echo sudo)
  $as_root apt-get update && $as_root apt-get install -y bubblewrap iproute2
fi

bin=$PWD/.runtimes/node_modules/.bin
CLAUDE_BIN=$bin/claude CODEX_BIN=$bin/codex GEMINI_BIN=$bin/gemini \
  exec npx vitest run --project main tests/runtimes/runtimes "$@"
