import { parseArguments } from "./arguments";
import type { Program, Role } from "./effects";

// Programs whose job is to run something else.

const STANDARD_INPUT = /^(?:-|\/dev\/stdin)$/;

/** Runs the rest of its arguments as a command, after one operand of its own if `first` gives that a role. */
export function wrapper(options: Partial<Record<Role, string>>, first?: Role): Program {
  return (argv, effects) => {
    const { operands, values } = parseArguments(argv, Object.values(options).join(" "), { optionsFirst: true });
    for (const [role, names] of Object.entries(options)) effects[role as Role](...values(names));
    if (!first) return effects.run(operands);
    effects[first](...operands.slice(0, 1));
    wrapper(options)(operands.slice(1), effects);
  };
}

export const env: Program = (argv, effects) => {
  const { operands, values } = parseArguments(argv, "-u -C --chdir -S --split-string", { optionsFirst: true });
  const start = operands.findIndex((operand) => !/^(?:\w+=|-$)/.test(operand));
  const assignments = (start < 0 ? operands : operands.slice(0, start)).map((operand) => operand.split(/=(.*)/s));
  const inner = effects.within(
    values("-C --chdir").at(-1),
    assignments.map(([name, value]) => [name!, value ?? ""]),
  );
  inner.shell(...values("-S --split-string"));
  if (start >= 0) inner.run(operands.slice(start));
};

export const xargs: Program = (argv, effects) => {
  const { operands, values, has } = parseArguments(argv, "-I -n -P -L -d -s -E -a --arg-file", { optionsFirst: true });
  effects.read(...values("-a --arg-file"));
  const placeholder = values("-I --replace").at(-1) ?? (has("-i --replace") ? "{}" : undefined);
  const items = effects.input.split(placeholder ? "\n" : /\s+/).filter(Boolean);
  if (operands.length === 0) return effects.print(effects.input);
  if (!placeholder) return effects.run([...operands, ...items]);
  for (const item of items) effects.run(operands.map((operand) => operand.replaceAll(placeholder, () => item)));
};

export const packageRunner: Program = (argv, effects) => {
  const [verb = "", ...rest] = argv;
  effects.workHere();
  if (/^(?:exec|x|dlx|run)$/.test(verb))
    return wrapper({ text: "--package --with", shell: "-c --call" })(rest, effects);
  effects.unknown(...argv);
  if (verb === "orgate" || verb === "duduclaw") effects.run(argv);
};

export const shell: Program = (argv, effects) => {
  const { operands, has } = parseArguments(argv, "-o -O", { optionsFirst: true });
  const [first, ...args] = operands;
  if (has("-c")) return effects.script(first ?? "", args.slice(1));
  // As in `su root -c "…"`.
  if (args[0] === "-c") return effects.script(args[1] ?? "", []);
  if (first === undefined || has("-s") || STANDARD_INPUT.test(first)) return effects.script(effects.input, operands);
  source(operands, effects);
};

/** The guard looks inside a script only if this same command wrote it. */
export const source: Program = ([file = "", ...args], effects) => {
  if (STANDARD_INPUT.test(file)) return effects.script(effects.input, args);
  const written = effects.contentOf(file);
  if (written !== undefined) return effects.script(written, args);
  effects.read(file);
  effects.workHere(file);
  effects.unknown(...args);
};

export function interpreter(options: { code: string; text: string; module?: string }): Program {
  return (argv, effects) => {
    const { operands, values, otherValues } = parseArguments(argv, Object.values(options).join(" "), {
      optionsFirst: true,
    });
    const code = values(options.code);
    effects.read(...values(options.text));
    effects.code(...code);
    effects.unknown(...otherValues);
    if (code.length > 0 || values(options.module ?? "").length > 0) {
      effects.workHere();
      return effects.unknown(...argv.filter((arg) => !code.some((part) => arg.endsWith(part))));
    }
    const [script = "-", ...args] = operands;
    if (STANDARD_INPUT.test(script)) effects.code(effects.input);
    // As a path, so that the script is known to be no tool from the table, and orgate.cjs is still recognised.
    effects.run([script.includes("/") ? script : `./${script}`, ...args]);
  };
}
