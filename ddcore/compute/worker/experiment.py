"""Runs one experiment. The wording of its failure is here, outside its key."""

from ddcore.compute.errors import Reply, blame
from ddcore.compute.request import Request, fixture_name
from ddcore.compute.worker.script import Script, result_of


def run(request: Request) -> Reply:
    script = Script(request)
    try:
        return True, (result_of(script), [])
    except BaseException as exception:
        subject = f'experiment "{fixture_name(request.file)}"'
        return False, (None, [blame(exception, subject, request, script.place)])
