"""Spells out what the client library offers, a line for each thing."""

import inspect

import tock_client


def members(owner):
    return {name: member for name, member in vars(owner).items() if not name.startswith("_")}


def signature(function):
    """As a caller sees it: with no annotations, and no `self`."""
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(parameters))


def surface():
    for name in tock_client.__all__:
        public = getattr(tock_client, name)
        if not inspect.isclass(public):
            yield _line(name, public)
        elif issubclass(public, Exception):
            yield f"class {name}({public.__base__.__name__})"
        elif public is tock_client.Client:
            for member_name, member in members(public).items():
                yield _line(f"{name}.{member_name}", member)
        else:
            yield from (f"{name}.{field}" for field in public.__match_args__)


def _line(name, member):
    if isinstance(member, property):
        return name
    return f"{'await ' if inspect.iscoroutinefunction(member) else ''}{name}{signature(member)}"
