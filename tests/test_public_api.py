"""The public names, signatures and command-line options are those in ``public_api.txt``.

After adding to them, write that file again with ``python -m tests.test_public_api``.
"""

import importlib
import inspect
import pkgutil
import shutil
import subprocess
import sys
from pathlib import Path

import click

import corefkit
import corefkit_ext
from corefkit._cli import cli, reference_scorer

SNAPSHOT = Path(__file__).with_name("public_api.txt")
# Their methods are public, but only corefkit calls their constructors.
NOT_CONSTRUCTED_BY_USERS = {"Analysis", "Choices", "Cluster", "Mention", "PairFeature", "Report", "TextMention"}
# Fields that are named as model files name them.
INTERNAL_FIELDS = {"PairFeature": {"label", "min_count", "terms"}}


def public_modules():
    names = [module.name for module in pkgutil.walk_packages(corefkit.__path__, "corefkit.") if "._" not in module.name]
    return [corefkit, *map(importlib.import_module, names)]


def signature(function):
    """Without annotations, whose spelling changes with Python's version."""
    parameters = inspect.signature(function).parameters.values()
    kept = [each.replace(annotation=each.empty) for each in parameters if each.name not in ("self", "cls")]
    return str(inspect.Signature(kept))


def members(cls):
    """What a class has from corefkit, including from private bases."""
    ours = [vars(base) for base in cls.__mro__ if base.__module__.startswith("corefkit")]
    names = {name for own in ours for name in [*own, *own.get("__annotations__", ())] if not name.startswith("_")}
    for name in sorted(names - INTERNAL_FIELDS.get(cls.__name__, set())):
        value = getattr(cls, name, None)
        yield name + (signature(value) if inspect.isfunction(value) or inspect.ismethod(value) else "")


def describe(module, name):
    value, path = getattr(module, name), f"{module.__name__}.{name}"
    if module is corefkit and name != "load":
        yield path  # described under its own package
    elif inspect.isclass(value):
        constructed = inspect.isfunction(value.__init__) or hasattr(value, "_fields")
        yield path + (signature(value) if constructed and name not in NOT_CONSTRUCTED_BY_USERS else "")
        yield from (f"    .{member}" for member in members(value))
    else:
        yield path + (signature(value) if inspect.isfunction(value) else "")


def command_line():
    context = click.Context(cli)
    commands = {f"corefkit {name}": cli.get_command(context, name) for name in cli.list_commands(context)}
    for name, command in (commands | {"corefkit-scorer": reference_scorer.main}).items():
        yield f"$ {name}"
        for parameter in command.params:
            choices = "|".join(getattr(parameter.type, "choices", ()))
            yield f"    {', '.join(parameter.opts)} {choices}".rstrip()


def surface():
    lines = [line for module in public_modules() for name in module.__all__ for line in describe(module, name)]
    return [*lines, *command_line()]


def test_the_public_surface_is_the_recorded_one():
    assert surface() == SNAPSHOT.read_text(encoding="utf-8").splitlines()


def test_every_public_class_and_function_has_a_docstring():
    values = {name: getattr(module, name) for module in public_modules() for name in module.__all__}
    defined = {name: value for name, value in values.items() if inspect.isclass(value) or inspect.isfunction(value)}
    assert defined and not [name for name, value in defined.items() if not value.__doc__]


def test_every_name_is_reached_from_a_bare_import():
    script = "import corefkit as ck; [getattr(ck, name) for name in ck.__all__]; assert not hasattr(ck, 'absent')"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_checkout_without_kernels_uses_the_installed_ones(tmp_path):
    (tmp_path / "corefkit_ext").mkdir()
    shutil.copy(corefkit_ext.__file__, tmp_path / "corefkit_ext")
    paths = [str(tmp_path), str(Path(corefkit_ext.__file__).parents[1])]
    script = f"import sys; sys.path[:0] = {paths}; import corefkit, corefkit_ext; print(corefkit_ext.__file__)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).startswith(str(tmp_path))


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in surface()), encoding="utf-8")
