"""What a run read: watching it, writing it down, and checking it before a reuse."""
