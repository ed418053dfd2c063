"""The public surface as lines of text. Run this file to print them."""

import enum
import importlib
import inspect

import attrs

import spiderfamily as sf
from spiderfamily._cli.main import cli

MODULES = ["", ".env", ".formats", ".players", ".testing", ".widget"]
# The classes that users make. The others are results, whose constructors are not promised.
CONSTRUCTED = """
    Card Pile PileView Layout View Transfer DealStock Deck Pattern Ruleset Game Cells Homes
    Runs Coach RandomPlayer StrategyPlayer SamplingPlayer BestPlayer Table
    Encoding PolicyPlayer SolitaireEnv SolitaireVectorEnv
""".split()  # noqa: SIM905


def signature(function):
    """Names, kinds and defaults. Annotations are spelt differently by each Python."""
    plain = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.default is attrs.NOTHING:
            parameter = parameter.replace(default=...)
        plain.append(parameter.replace(annotation=inspect.Parameter.empty))
    return str(inspect.Signature(plain))


def describe(path, value):
    if isinstance(value, type) and issubclass(value, enum.Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in value)
    elif isinstance(value, type) and issubclass(value, Exception):
        yield f"{path} < {', '.join(base.__name__ for base in value.__bases__)}"
    elif inspect.isfunction(value) or path.rpartition(".")[2] in CONSTRUCTED:
        yield path + signature(value)
    else:
        yield path
    if isinstance(value, type):
        fields = [field.name for field in attrs.fields(value)] if attrs.has(value) else []
        members = value.__members__ if issubclass(value, enum.Enum) else ()
        ours = [b for b in value.__mro__ if b.__module__.startswith("spiderfamily")]
        declared = [*map(vars, ours), *map(inspect.get_annotations, ours)]
        for name in sorted({*fields}.union(*declared) - {*members}):
            if not name.startswith("_"):
                member = None if name in fields else getattr(value, name, None)
                yield f"{path}.{name}" + (signature(member) if callable(member) else "")


def public():
    for suffix in MODULES:
        module = importlib.import_module(f"spiderfamily{suffix}")
        for name in module.__all__:
            yield f"sf{suffix}.{name}", getattr(module, name)


def surface():
    for path, value in public():
        yield from describe(path, value)
    for name, command in sorted(cli.commands.items()):
        for parameter in command.params:
            for spelling in parameter.opts + parameter.secondary_opts:
                yield f"spiderfamily {name} {spelling}"
            for choice in getattr(parameter.type, "choices", ()):
                yield f"spiderfamily {name} {parameter.opts[0]} {choice}"
    yield from (f"game {name}" for name in sf.ruleset_names())


if __name__ == "__main__":
    print(*surface(), sep="\n")
