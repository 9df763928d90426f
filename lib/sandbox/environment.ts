import type { AgentRuntime } from "@/lib/home/connect/runtimes";

type Variables = Readonly<Record<string, string | undefined>>;

// A name that ends in * stands for all that start so.
const names = (list: string): string[] => list.split(/\s+/);

const ORDINARY = names("PATH HOME USER LOGNAME SHELL LANG LANGUAGE LC_* TZ TERM COLORTERM NO_COLOR");
const PROXIES = names("HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY http_proxy https_proxy all_proxy no_proxy");
const CERTIFICATES = names("NODE_EXTRA_CA_CERTS SSL_CERT_FILE SSL_CERT_DIR CURL_CA_BUNDLE REQUESTS_CA_BUNDLE");

const SIGN_IN: Record<AgentRuntime, string[]> = {
  claude: names(`ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_BASE_URL ANTHROPIC_CUSTOM_HEADERS ANTHROPIC_MODEL
    ANTHROPIC_DEFAULT_* ANTHROPIC_BEDROCK_* ANTHROPIC_VERTEX_* ANTHROPIC_FOUNDRY_* CLAUDE_CODE_OAUTH_TOKEN
    CLAUDE_CODE_USE_BEDROCK CLAUDE_CODE_USE_VERTEX CLAUDE_CODE_USE_FOUNDRY CLAUDE_CODE_CLIENT_*
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC`),
  codex: names("OPENAI_API_KEY OPENAI_BASE_URL OPENAI_ORGANIZATION OPENAI_PROJECT CODEX_API_KEY CODEX_CA_CERTIFICATE"),
  gemini: names(`GEMINI_API_KEY GEMINI_MODEL GOOGLE_API_KEY GOOGLE_GEMINI_BASE_URL GOOGLE_VERTEX_BASE_URL
    GOOGLE_GENAI_USE_VERTEXAI GOOGLE_GENAI_USE_GCA GOOGLE_CLOUD_PROJECT GOOGLE_CLOUD_LOCATION`),
};

/** A cloud's keys open much more than a model, so they pass only when the runtime is set to sign in there. */
const CLOUD_SIGN_IN: Record<string, string[]> = {
  CLAUDE_CODE_USE_BEDROCK: names(`AWS_REGION AWS_DEFAULT_REGION AWS_PROFILE AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY
    AWS_SESSION_TOKEN AWS_BEARER_TOKEN_BEDROCK`),
  CLAUDE_CODE_USE_VERTEX: names("CLOUD_ML_REGION VERTEX_REGION_* GOOGLE_CLOUD_PROJECT GOOGLE_APPLICATION_CREDENTIALS"),
  GOOGLE_GENAI_USE_VERTEXAI: ["GOOGLE_APPLICATION_CREDENTIALS"],
};

const NAMING_FILES = [
  ...CERTIFICATES,
  ...names("CODEX_CA_CERTIFICATE CLAUDE_CODE_CLIENT_CERT CLAUDE_CODE_CLIENT_KEY GOOGLE_APPLICATION_CREDENTIALS"),
];

/** The variables that a run inherits. `names` are those that its runner lists. */
export function environmentFor(
  { runtime, names = [] }: { runtime?: AgentRuntime; names?: readonly string[] },
  from: Variables = process.env,
): Record<string, string> {
  const own = runtime ? SIGN_IN[runtime] : [];
  const cloud = own.flatMap((name) => (/^(1|true|yes|on)$/i.test(from[name] ?? "") && CLOUD_SIGN_IN[name]) || []);
  const wanted = [...ORDINARY, ...PROXIES, ...CERTIFICATES, ...own, ...cloud, ...names];
  const isWanted = (name: string): boolean =>
    wanted.some((entry) => (entry.endsWith("*") ? name.startsWith(entry.slice(0, -1)) : name === entry));
  return Object.fromEntries(
    Object.entries(from).flatMap(([name, value]) => (value !== undefined && isWanted(name) ? [[name, value]] : [])),
  );
}

/** Certificates and key files that would otherwise be named but not there. */
export function filesNamedByEnvironment(runtime?: AgentRuntime): string[] {
  const variables = environmentFor({ runtime });
  return NAMING_FILES.flatMap((name) => variables[name] ?? []).filter((path) => path.startsWith("/"));
}
