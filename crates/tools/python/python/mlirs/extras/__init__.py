"""Shorthands for types and for regions."""
