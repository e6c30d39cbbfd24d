"""The functions of the bindings against their stub, which stubtest cannot compare."""
import ast
import pathlib

from othorro import _engine


def arities(source):
    return {node.name: len(node.args.posonlyargs + node.args.args)
            for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def test_the_stub_has_each_function_with_its_arguments():
    functions = [value for value in vars(_engine).values() if type(value) is type(_engine.perft)]
    runtime = "".join(f"{function.__nb_signature__[0][0]}: ...\n" for function in functions)
    assert arities(pathlib.Path(_engine.__file__).with_name("_engine.pyi").read_text()) == arities(runtime)
