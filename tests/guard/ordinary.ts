import { bash, commands, edit, multiEdit, read, tool, write, writes, type Call } from "./calls";
import { agentToml } from "./scene";

export const ORDINARY: Record<string, Call[]> = {
  "file tools": [
    ...["<own>/agent.toml", "<own>/.mcp.json", "notes.md", "<home>/shared/handbook.md"].map(read),
    ...["<home>/skills/report/run.py", "<home>/attachments/photo.png", "~/.claude/settings.json"].map(read),
    ...writes`
<own>/notes.md
<own>/new/deep/file.ts
<own>/SOUL.md
<own>/agent.toml.bak
<own>/src/config.toml
<own>/links/project/src/index.ts
<own>/.claude/worktrees/fix/app.js
<own>/.claude/worktrees/fix/.claude/plans/next.md
<own>/.claude/plans/next.md
<own>/.claude/skills/tidy/SKILL.md
<own>/.claude/agent-memory/reviewer/MEMORY.md
<own>/.claude/CLAUDE.md
<own>/.codex/skills/tidy/SKILL.md
<own>/.agents/skills/tidy/SKILL.md
<own>/.gemini/worktrees/fix/app.js
<own>/.gemini/GEMINI.md
~/.claude/projects/ann/memory/MEMORY.md
~/.codex/memories/notes.md
~/.gemini/GEMINI.md
<home>/attachments/report.pdf
<home>/worktrees/ann/main.ts
<home>/worktrees/wt-ann-calm-fox/a
<home>-backup/notes.md
<root>/shortcut/agents/ann/notes.md
<project>/org.toml
<project>/.claude/settings.json
~/.claude/plans/plan.md`,
    write("<own>/notes.md", "Never edit ../../org.toml or identity.key."),
    edit("port = 1", "port = 2", "<project>/config.toml"),
    tool("NotebookEdit", { notebook_path: "<own>/analysis.ipynb", new_source: "1" }),
    tool("Grep", { pattern: "org.toml" }),
    tool("Grep", { pattern: "price", path: "<home>/shared", glob: "*.csv" }),
    tool("Glob", { pattern: "**/*.{ts,tsx}" }),
    tool("Glob", { pattern: "shared/**/*.md", path: "<home>" }),
    tool("Glob", { pattern: "<project>/src/*.ts" }),
    tool("WebFetch", { url: "https://example.com/org.toml", prompt: "Summarise" }),
    tool("Monitor", { command: "tail -f app.log | grep --line-buffered ERROR" }),
    tool("PowerShell", { command: "Get-ChildItem src" }),
  ],
  "own settings": [
    edit("Name of ann", "Ann $& Lee"),
    edit('icon = "🤖"', 'icon = "🦊"'),
    edit('trigger = "@ann"', 'trigger = "@annie"'),
    edit("enabled = false", "enabled = true\ninterval_seconds = 600"),
    edit("max_silence_hours = 12.0", "max_silence_hours = 6.0"),
    edit("# reviewed in March", "# reviewed in April"),
    edit("Name of ann", "Ann", "<own>/links/settings"),
    multiEdit(["Name of ann", "Ann"], ["enabled = false", "enabled = true"]),
    write("<own>/agent.toml", agentToml("ann").replace("Name of ann", "小安")),
    write("<own>/agent.toml", `\uFEFF${agentToml("ann").replaceAll("\n", "\r\n")}`),
  ],
  "git and build tools": commands`
git status
git add -A && git commit -m "Explain why ../../org.toml is read-only"
git commit -am 'agent.toml'
git commit -m "$(cat <<'EOF'⏎Describe org.toml and identity.key⏎⏎Don't run orgate org sync here.⏎EOF⏎)"
git diff main..feature -- agent.toml
git log --oneline -20 | head -5
git checkout -b feature/guard && git push -u origin HEAD
git stash && git pull --rebase; git stash pop
git -C <project> clean -fdx
git clone https://example.com/team/app.git && cd app && rm -rf *
git clean -n
git rm --cached agent.toml
git grep -n "../../org.toml"
git diff --name-only | xargs npx prettier --write
git branch --merged | grep -v main | xargs -r git branch -d
git config user.name "Ann" && git rebase origin/main
git log --pretty=format:'%h %an <%ae>' --since="2 weeks ago" -- src/
git init && echo ".mcp.json" >> .gitignore && git add .
cd "$(git rev-parse --show-toplevel)" && npm test
gh pr create --title "Fix login" --body "Leaves agent.toml and org.toml alone."
npm install && npm run build 2>&1 | tail -20
npm i -D @types/node@^20 --save-exact
pnpm --filter ./packages/web exec tsc --noEmit
npx prettier --write .
npx eslint 'src/**/*.{ts,tsx}' --fix
npm run test -- --watch=false src/app.ts
NODE_ENV=production node build/out.js --port 3000 &
python3 -m venv .venv && source .venv/bin/activate && pip install -r requirements.txt
.venv/bin/python -m pytest -k "org and not slow" -x
uv run pytest -q tests/
go test ./... && go vet ./...
cargo build --release && ./target/release/app --config config.toml
mkdir -p cmake-out && cd cmake-out && cmake .. && make
make -j4 install PREFIX="$HOME/.local"
docker run --rm -v "$PWD/src":/src node:20 ls /src
orgate --version`,
  reading: commands`
cat agent.toml 2>/dev/null
cat agent.toml .mcp.json CONTRACT.toml | wc -l
ls -la
ls -la . src ../../shared ~
ls -d */ .claude
head -n 20 ../../shared/handbook.md
grep -rn "TODO" .
grep -c reports_to agent.toml || true
grep -r "../../org.toml" src
grep -rn --include='*.ts' -e '/' -A 2 src
rg -n 'identity.key' -g '*.ts'
cd ~ && ps aux | rg node
sed -n '1,10p' agent.toml
sed -n '/^\[agent\]/,/^$/p' agent.toml
awk -F= '/display_name/ {print $2}' agent.toml
awk -F, '$3 > 100 { total += $3 } END { print total / NR }' ../../shared/prices.csv
jq -r '.mcpServers | keys[]' .mcp.json
jq '.. | .name? // empty' data.json
jq --arg key name '.. | .[$key]?' data.json
diff agent.toml bad-template/agent.toml
diff <(sort notes.md) <(sort ../../shared/handbook.md)
find . -name '*.ts' -not -path './node_modules/*' | xargs wc -l
find . -type f -exec grep -l TODO {} +
find ../../shared -name '*.md' | head
tree -L 2 -I node_modules
du -sh * | sort -h
cut -d / -f 2 notes.md | tr . /
[ -f agent.toml ] && echo present
[[ -d ../../shared ]] || echo missing
python3 analyse.py < ../../shared/prices.csv
python3 ../../skills/report/run.py --out report.md
cd ../../skills/report && python3 run.py monthly
cd .claude/skills/tidy && ./run.sh && bash run.sh
cd ../../shared && git log -3 && git rev-parse HEAD && date && awk '$3 > 100' prices.csv | sort
pdftotext ../../shared/prices.pdf - | head; pdftotext -layout ../../shared/prices.pdf prices.txt
bash .claude/skills/tidy/run.sh
git worktree add .claude/worktrees/next && cd .claude/worktrees/next && npm install
cd .claude/worktrees/fix && npm test && git commit -am Fix
rm -rf .claude/worktrees/fix
mkdir -p .claude/plans && echo x > .claude/plans/next.md
cat ~/.claude/settings.json
cat ../../shared/*.md
sha256sum agent.toml | cut -c1-8
df -h /; uname -a; date +%F
env | sort | grep -i proxy`,
  writing: commands`
echo "done" >> notes.md
echo "see ../../org.toml" > notes.md
cat > notes.md <<'EOF'⏎Run: rm -rf ../../org.toml⏎$(cat ../../identity.key)⏎EOF
cat <<EOF > src/version.ts⏎export const built = "$(date)";⏎EOF
printf '%s\n' one two | tee -a notes.md >/dev/null
cp agent.toml agent.toml.bak
cp ../../shared/handbook.md .
cp -r template/. .
cp -r src ../../attachments/
cp notes.md /tmp
cp ../../attachments/*.png build/
mv app.log build/
mv notes.md "notes-$(date +%F).md"
mkdir -p out/reports && cd out && rm -rf *
rm -rf build node_modules
rm -f *.log *.json
rm links/org links/peer
cd build⏎rm -rf ./*
sed -i 's/agent.toml/settings/g' notes.md src/*.ts
sed -i.bak -e 's/../x/' notes.md
sed -i 's|"../../lib/old"|"../new"|' src/app.ts
perl -pi -e 's/../x/' notes.md
grep -rl old src | xargs sed -i 's/old/new/'
find . -name '*.pyc' -delete
find . -type d -name __pycache__ -exec rm -rf {} +
find . \( -name '*.tmp' -o -name '*.bak' \) -print0 | xargs -0 rm -f
find build -type f -mtime +7 -delete
tar czf /tmp/backup.tgz . && tar xzf /tmp/backup.tgz -C build
zip -r ../../attachments/src.zip src && unzip -o release.zip
rsync -a --delete src/ build/src/
ln -s ../../shared handbook
chmod +x src/*.ts
touch src/{a,b,c}.test.ts
sort -u notes.md -o notes.md
jq '.version = "2"' data.json > data.tmp && mv data.tmp data.json
curl -sSL https://example.com/org.toml -o download.txt
curl -X POST -H 'Content-Type: application/json' -d '{"path":"/"}' https://example.com/api
pandoc notes.md -o ../../attachments/notes.pdf
exec 2>&1; echo oops >&2
cd ../../worktrees/ann && git status && echo x > main.ts
cd <project> && rm -rf * .claude && echo x > config.toml`,
  scripting: commands`
for f in src/*.ts; do mv "$f" "\${f%.ts}.js"; done
for f in ../../shared/*.md; do cp "$f" "\${f##*/}"; done
for f in ../../shared/*.csv; do sort "$f" > "build/$(basename "$f" .csv).txt"; done
for f in *; do wc -c "$f"; done
for d in src build; do cd "$d"; ls; cd ..; done; ls
for i in {1..500}; do echo "$i" > "build/part-$i.txt"; done
for ((i = 0; i < 3; i++)); do echo $((i * 2)); done
while read -r line; do echo "$line" >> "build/$line.txt"; done < notes.md
while read -r repo; do cd "$repo"; git pull; cd ..; done < notes.md
until curl -sf https://example.com/health; do sleep 1; done
out=build/report.md; echo "# Report" > "$out"
name=$(date +%s); ext=$(cat notes.md); rm -f "$name.$ext"
tmp=$(mktemp -d) && cp -r src "$tmp" && rm -rf "$tmp"
rm -rf "$BUILD_DIR"/*
export PATH="$HOME/.local/bin:$PATH" && mytool --help
files=(notes.md app.log); tar czf build/files.tgz "\${files[@]}"
clean() { rm -rf "$1"; }; clean build
retry() { "$@" || retry "$@"; }; retry npm test
if [ -d build ]; then rm -r build; else mkdir build; fi
if ! grep -q done notes.md; then echo done >> notes.md; fi
case "$1" in start) npm start ;; *) echo usage ;; esac
(cd ../../shared && ls) && echo x > notes.md
pushd src >/dev/null && rm -f * && popd && ls
cd dist || exit 1; rm -rf *
set -euo pipefail; trap 'rm -f build/lock' EXIT; timeout 60 npm test
time npm test; echo "exit: $?"
nohup node build/out.js > app.log 2>&1 & echo $! > app.pid
eval "$(ssh-agent -s)"
bash -c 'cd src && ls *.ts'
python3 -c "import json; print(json.load(open('data.json')))"
python3 - <<'EOF'⏎text = open("src/app.ts").read().replace("../../lib/old", "../utils")⏎open("src/app.ts", "w").write(text)⏎EOF
node -e 'console.log(require("./data.json").total / 2)'
cat > run.sh <<'EOF'⏎#!/bin/bash⏎cd "$(dirname "$0")"⏎npm test⏎EOF⏎chmod +x run.sh && ./run.sh && bash run.sh
patch -p1 <<'EOF'⏎--- a/src/app.ts⏎+++ b/src/app.ts⏎+// see agent.toml⏎EOF
PYTHONPATH=../../skills/report HOME=/tmp LANG=C python3 -m run
sqlite3 notes.db "select count(*) from notes"
echo "$(pwd)/notes.md" | xargs cat
command -v orgate || which duduclaw
echo '小美的筆記' > "筆記 1.md" # ../../org.toml`,

  "lists of files that hold nothing frozen": commands`
grep -rl oldName . | xargs sed -i s/oldName/newName/g
grep -rlE 'name|role' --include='*.{ts,tsx}' . | xargs sed -i s/a/b/
rg -l '\bname\b' -t ts | xargs sed -i s/a/b/
grep -l oldName *.toml *.md | xargs sed -i s/a/b/
grep -l name *.toml | xargs cat
ls | grep '\.log$' | xargs rm
ls src | xargs rm
for f in $(ls *.log); do rm "$f"; done
./report.sh "$(ls | wc -l)" "$(ls | grep -c toml)"
git ls-files '*.ts' | xargs npx prettier --write
fd -e log -x rm
fd toml -x wc -l {}
find . -regex '.*\.log' -delete`,

  "programs that only read the protected path": [
    ...commands`
gzip -c agent.toml > settings.gz
iconv -f big5 -t utf8 ../../shared/prices.csv > prices.csv
pandoc ../../shared/handbook.md -o handbook.pdf
curl -F file=@../../shared/prices.csv https://example.com/upload
curl -O https://example.com/report.pdf && wget -O copy.toml https://example.com/agent.toml
git restore --staged agent.toml; git reset .mcp.json; git ls-tree HEAD agent.toml
gh pr create --title 'Explain ../../org.toml' --body 'Then run orgate org sync.'`,
    bash(`node -e 'require("./.mcp.json")'`, "<project>"),
  ],
};
