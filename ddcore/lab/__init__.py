"""The numpy models that the articles teach."""

lazy from ddcore.lab.handwriting import digits
lazy from ddcore.lab.runs import typical

__all__ = ["digits", "typical"]
