// Reads a user's code. A browser's own parser names no line, and blames the wrapper for a bracket that is missing.
import { type Node, parse, type Program, type Token } from "acorn";
import { simple } from "acorn-walk";

const OPENING = ["{", "${", "(", "["];
const CLOSING = ["}", ")", "]"];

function parsed(code: string): Program {
  const open: Token[] = [];
  const onToken = (token: Token) => {
    if (OPENING.includes(token.type.label)) open.push(token);
    if (CLOSING.includes(token.type.label)) open.pop();
  };
  try {
    return parse(code, { ecmaVersion: "latest", allowReturnOutsideFunction: true, locations: true, onToken });
  } catch (error) {
    const { message, pos, loc } = error as SyntaxError & { pos: number; loc: { line: number } };
    const last = open.at(-1);
    if (pos < code.length) throw new SyntaxError(`${message.replace(/ \(\d+:\d+\)$/, "")}, on line ${loc.line}`);
    throw new SyntaxError(
      last ? `the ${last.type.label} on line ${last.loc?.start.line} is never closed` : "it ends too soon",
    );
  }
}

/** The code, with a call of `guard(line)` at the head of each loop's body. A SyntaxError says where it is wrong. */
export function instrumented(code: string, guard: string): string {
  const insertions: [at: number, text: string][] = [];
  const onLoop = ({ body, loc }: Node & { body: Node }) =>
    insertions.push([body.start, `{${guard}(${loc?.start.line});`], [body.end, "}"]);
  simple(parsed(code), {
    ForStatement: onLoop,
    ForInStatement: onLoop,
    ForOfStatement: onLoop,
    WhileStatement: onLoop,
    DoWhileStatement: onLoop,
  });
  return insertions
    .sort(([first], [second]) => second - first)
    .reduce((source, [at, text]) => source.slice(0, at) + text + source.slice(at), code);
}
