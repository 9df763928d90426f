import { forEachChild, parse } from "unbash";
import type { AndOr, Assignment, Command, If, Pipeline, Redirection, SyntaxNode } from "unbash";
import { runBuiltin } from "./builtins";
import { checkPath } from "./mentions";
import { locate } from "./paths";
import { runProgram } from "./run-program";
import {
  argumentsOf,
  assign,
  BREAK,
  merge,
  UNKNOWN,
  variable,
  withArguments,
  type WalkContext,
  type State,
} from "./state";
import { expandQuoted, expandValue, expandWord, type Scope } from "./words";

/** Enough turns of a `while` loop for a `cd ..` in it to reach the home from an agent's folder. */
const LOOP_TURNS = 3;

export function walkSource(source: string, state: State, context: WalkContext): State[] {
  // The parser cannot take the marker, so an unknown piece goes in as a variable that nothing sets.
  return walk(parse(source.replaceAll(UNKNOWN, "${__unknown}").replaceAll(BREAK, " ")), state, context);
}

/** Checks one node of the syntax tree, and gives every state that the shell could be in after it. */
function walk(node: SyntaxNode, state: State, context: WalkContext): State[] {
  switch (node.type) {
    case "Script":
      if (node.errors?.length) throw new Error(`the command is not valid bash (${node.errors[0]!.message})`);
      return walkInOrder(node.commands, [state], context);
    case "CompoundList":
      return walkInOrder(node.commands, [state], context);
    case "BraceGroup":
      return walk(node.body, state, context);
    case "Statement":
      return node.background ? walkInSubshell(node.command, state, context) : walk(node.command, state, context);
    case "Subshell":
    case "Coproc":
      return walkInSubshell(node.body, state, context);
    case "Redirected":
      return walk(node.command, state, redirect(node.redirects, scopeOf(state, context)));
    case "Command":
      return walkCommand(node, state, context);
    case "Pipeline":
      return walkPipeline(node, state, context);
    case "AndOr":
      return walkAndOr(node, state, context);
    case "If":
      return walkIf(node, state, context);
    case "Case": {
      const after = node.items.flatMap((item) => walk(item.body, state, context));
      for (const word of [node.word, ...node.items.flatMap((item) => item.pattern)]) walk(word, state, context);
      return merge([state, ...after]);
    }
    case "For":
    case "Select": {
      const values = node.wordlist?.flatMap((word) => expandWord(word, scopeOf(state, context))) ?? argumentsOf(state);
      const turn = (states: State[], value: string): State[] =>
        walkInOrder(
          [node.body],
          states.map((each) => assign(each, [[node.name.value, value]])),
          context,
        );
      return values.reduce(turn, [state]);
    }
    case "While":
      return walkLoop([node.clause, node.body], state, context);
    case "ArithmeticFor":
      return walkLoop(childrenOf(node), state, context);
    case "Function":
      context.functions.set(node.name.value, node.body);
      return [state];
    default:
      // Tests, arithmetic and words change nothing, but may hold substitutions.
      for (const child of childrenOf(node)) walk(child, state, context);
      return [undecided(state)];
  }
}

function walkInOrder(nodes: readonly SyntaxNode[], states: State[], context: WalkContext): State[] {
  return nodes.reduce((before, node) => merge(before.flatMap((state) => walk(node, state, context))), states);
}

function walkInSubshell(node: SyntaxNode, state: State, context: WalkContext): State[] {
  walk(node, state, { ...context, functions: new Map(context.functions) });
  return [undecided(state)];
}

function walkLoop(nodes: readonly SyntaxNode[], state: State, context: WalkContext): State[] {
  let states = [state];
  for (let turn = 0; turn < LOOP_TURNS; turn++) states = merge([...states, ...walkInOrder(nodes, states, context)]);
  return states.map(undecided);
}

function walkPipeline({ commands }: Pipeline, state: State, context: WalkContext): State[] {
  // A lone command is a pipeline only behind `!` or `time`, and still runs in this shell.
  if (commands.length === 1) return walk(commands[0]!, state, context).map(undecided);
  let input = context.input;
  for (const command of commands) {
    const output: string[] = [];
    walkInSubshell(command, state, { ...context, input, output });
    input = output.join("");
  }
  context.output.push(input);
  return [undecided(state)];
}

/** Walks a node that runs only after a success, or only after a failure. */
function walkBranch(node: SyntaxNode, after: boolean, states: State[], context: WalkContext): State[] {
  const reaching = states.filter((state) => state.succeeded !== !after);
  if (reaching.length > 0) return walkInOrder([node], reaching, context);
  // It should never run, but is checked in case the guard foresaw that wrongly.
  walkInOrder([node], states, { ...context, output: [] });
  return [];
}

function skipping(after: boolean, states: State[]): State[] {
  return states.filter((state) => state.succeeded !== after).map((state) => ({ ...state, succeeded: !after }));
}

function walkAndOr({ commands, operators }: AndOr, state: State, context: WalkContext): State[] {
  return operators.reduce(
    (states, operator, index) => {
      const after = operator === "&&";
      return merge([...walkBranch(commands[index + 1]!, after, states, context), ...skipping(after, states)]);
    },
    walk(commands[0]!, state, context),
  );
}

function walkIf(node: If, state: State, context: WalkContext): State[] {
  const finished: State[] = [];
  let remaining = [state];
  for (const branch of [node, ...node.elif]) {
    const tested = walkInOrder([branch.clause], remaining, context);
    finished.push(...walkBranch(branch.then, true, tested, context));
    remaining = tested;
  }
  return merge([...finished, ...walkInOrder(node.else ? [node.else] : [], remaining, context)].map(undecided));
}

function walkCommand(node: Command, state: State, outer: WalkContext): State[] {
  const scope = scopeOf(state, outer);
  const argv = [...(node.name ? [node.name] : []), ...node.args].flatMap((word) =>
    word.type === "Word" ? expandWord(word, scope) : `${word.name}=${assignedValue(word, scope)}`,
  );
  const context = redirect(node.redirects, scope);
  const assigned = node.prefix
    .filter((item) => item.type === "Assignment")
    .reduce((before, item) => assign(before, [[item.name, assignedValue(item, scopeOf(before, outer))]]), state);
  const [name, ...args] = argv;
  if (name === undefined) return [undecided(assigned)];

  const body = context.functions.get(name);
  if (body) {
    // Taking the function out while it runs keeps a recursive one from being followed for ever.
    context.functions.delete(name);
    const after = walk(body, withArguments(assigned, args), context);
    context.functions.set(name, body);
    return after.map((each) => withArguments(undecided(each), argumentsOf(state)));
  }
  // A variable set for one program is as good as an argument.
  for (const item of node.prefix) {
    if (item.type === "Assignment") checkPath("read", variable(item.name, assigned, context), state, context);
  }
  const after = runBuiltin(argv, assigned, context);
  if (!after) runProgram(argv, assigned, context);
  return after ?? [undecided(state)];
}

function assignedValue({ name, value, append, index }: Assignment, scope: Scope): string {
  if (index) scope.printedBy(index);
  const isArray = value.type === "ArrayValue";
  const text = isArray
    ? value.elements.flatMap((word) => expandWord(word, scope)).join(BREAK)
    : expandValue(value, scope);
  if (!append && !index) return text;
  return variable(name, scope.state, scope.context) + (isArray || index ? BREAK : "") + text;
}

/** Checks the files that redirects open, and gives the context that the command then runs in. */
function redirect(redirects: readonly Redirection[], scope: Scope): WalkContext {
  let { input, output } = scope.context;
  for (const item of redirects) {
    if (item.type === "HereDoc") {
      input = item.body.parts ? expandQuoted(item.body.parts, scope) : item.body.text;
    } else if (item.type === "HereString") {
      input = item.target ? expandValue(item.target, scope) : "";
    } else if (item.target && !(item.operator.endsWith("&") && /^\d*-?$/.test(item.target.value))) {
      const use = item.operator === "<" ? "read" : "write";
      for (const path of expandWord(item.target, scope)) {
        checkPath(use, path, scope.state, scope.context);
        const file = locate(path, scope.state, scope.context);
        const { contents } = scope.context.planned;
        if (use === "read") input = contents.get(file)?.join("") ?? UNKNOWN;
        else if (!item.descriptor) contents.set(file, (output = (item.operator === ">>" && contents.get(file)) || []));
      }
    }
  }
  return { ...scope.context, input, output };
}

function scopeOf(state: State, context: WalkContext): Scope {
  const printedBy = (node: SyntaxNode): string => {
    const output: string[] = [];
    walkInSubshell(node, state, { ...context, output });
    return output.join("");
  };
  return { state, context, printedBy };
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (child) => void children.push(child));
  return children;
}

function undecided(state: State): State {
  return { ...state, succeeded: undefined };
}
