"""Worker processes, and the queue of jobs for them."""

# A subinterpreter imports from this package, and cannot load msgspec.
lazy from ddcore.workers.job import Job, Progress
lazy from ddcore.workers.queue import Workers

__all__ = ["Job", "Progress", "Workers"]
