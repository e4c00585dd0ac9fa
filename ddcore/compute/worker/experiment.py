"""Runs one experiment."""

from ddcore.compute.errors import Reply, blame
from ddcore.compute.request import Request, fixture_name
from ddcore.compute.worker.results import encode
from ddcore.compute.worker.script import Script, parameters
from ddcore.problems import BuildError


def run(request: Request) -> Reply:
    script = Script(request)
    try:
        return True, (_result(script), [])
    except BaseException as exception:
        subject = f'experiment "{fixture_name(request.file)}"'
        return False, (None, [blame(exception, subject, request, script.place)])


def _result(script: Script) -> bytes:
    function = getattr(script.load(), "run", None)
    if not callable(function):
        raise BuildError(
            "has no run function",
            'add "def run(seed):", or start the file\'s name with _ if it is a helper',
        )
    script.enter(function)
    wanted = parameters(function)
    for name, is_required in wanted.items():
        if is_required and name != "seed":
            raise BuildError(f'asks for "{name}"', 'the only argument that run is given is "seed"')
    return encode(script.call(function, {"seed": script.request.seed} if "seed" in wanted else {}))
