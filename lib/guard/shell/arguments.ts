/** A command's arguments, split as getopt would. Options are asked for as a list: `has("-r -R --recursive")`. */
export type Arguments = {
  operands: string[];
  has: (options: string) => boolean;
  values: (options: string) => string[];
  /** The values of long options that were not expected to have one, as in `--output=FILE`. */
  otherValues: string[];
};

/** `withValues` lists the options that take a value. `optionsFirst` ends options at the first operand. */
export function parseArguments(args: readonly string[], withValues = "", { optionsFirst = false } = {}): Arguments {
  const operands: string[] = [];
  const options: { name: string; value?: string }[] = [];
  const pending = args.toReversed();

  for (let arg = pending.pop(); arg !== undefined; arg = pending.pop()) {
    if (arg === "--") break;
    if (!arg.startsWith("-") || arg === "-") {
      operands.push(arg);
      if (optionsFirst) break;
    } else if (arg.startsWith("--")) {
      const [, name, value] = /^([^=]*)(?:=(.*))?$/s.exec(arg)!;
      options.push({
        name: name!,
        value: value ?? (withValues.split(" ").includes(name!) ? pending.pop() : undefined),
      });
    } else {
      for (let index = 1; index < arg.length; index++) {
        const name = `-${arg[index]}`;
        const takesValue = isAmong(name, withValues);
        options.push({ name, value: takesValue ? arg.slice(index + 1) || pending.pop() : undefined });
        if (takesValue) break;
      }
    }
  }

  return {
    operands: operands.concat(pending.reverse()),
    has: (wanted) => options.some(({ name }) => isAmong(name, wanted)),
    values: (wanted) => options.flatMap(({ name, value }) => (isAmong(name, wanted) ? (value ?? []) : [])),
    otherValues: options.flatMap(({ name, value }) => (isAmong(name, withValues) ? [] : (value ?? []))),
  };
}

/** GNU programs accept a long option cut short, such as `--in-pl`. */
function isAmong(name: string, options: string): boolean {
  return options.split(" ").some((option) => option === name || (name.startsWith("--") && option.startsWith(name)));
}
