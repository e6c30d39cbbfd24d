"""Makes wrong versions of a right solution: Cosmic Ray's, and those that a slip with a name or a line gives."""
import ast
import difflib
import itertools

from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

ALIKE = [{"j", "courant", "suivant"}, {"x", "y"}, {"dx", "dy"}, {"p", "q"}, {"alpha", "beta"}, {"max", "min"},
         {"NOIR", "BLANC"}, {"eval", "evalue"}, {"eval_noir", "eval_blanc"}]


def by_cosmic_ray(source):
    for operator in map(get_operator, sorted(operator_names())):
        if not operator.arguments():
            yield from itertools.takewhile(bool, (mutate_code(source, operator(), at) for at in itertools.count()))


def replaced(source, *changes):
    """Each change is a node that is on one line, and its new text."""
    lines = source.splitlines(keepends=True)
    for node, text in sorted(changes, key=lambda change: -change[0].col_offset):
        line = lines[node.lineno - 1]
        lines[node.lineno - 1] = line[:node.col_offset] + text + line[node.end_col_offset:]
    return "".join(lines)


def by_slips(source):
    """A name for one like it, two neighbouring arguments swapped, an opponent forgotten, and a line left out."""
    for function in ast.parse(source).body:
        if not isinstance(function, ast.FunctionDef):
            continue
        nodes = list(ast.walk(function))
        known = {node.id for node in nodes if isinstance(node, ast.Name)} | {"max", "min", "NOIR", "BLANC", "evalue"}
        for node in nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
                others = (name for names in ALIKE if node.id in names for name in sorted(names & known - {node.id}))
                yield from (replaced(source, (node, name)) for name in others)
            if isinstance(node, ast.Call):
                for left, right in zip(node.args, node.args[1:]):
                    yield replaced(source, (left, ast.unparse(right)), (right, ast.unparse(left)))
                if ast.unparse(node.func) == "opposant":
                    yield replaced(source, (node, ast.unparse(node.args[0])))
            if isinstance(node, (ast.Assign, ast.Expr, ast.Break)):
                yield replaced(source, (node, "pass"))


def change_in(source, mutant):
    """Such as "joue: if valeur >= record:"."""
    lines = mutant.splitlines()
    at = next(new for tag, _, _, new, _ in difflib.SequenceMatcher(None, source.splitlines(), lines).get_opcodes()
              if tag != "equal")
    owner = next((line[4:line.index("(")] for line in reversed(lines[:at + 1]) if line.startswith("def ")), "the top")
    old = source.splitlines()[at].strip()
    return f"{owner}: {' '.join(lines[at].split())}" + (f" # {old}" if lines[at].strip() == "pass" else "")
