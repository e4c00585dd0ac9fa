"""Bytes on disk by key, and the digests and versions that keys are made from."""
