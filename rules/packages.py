"""The shape of a package: skills that are bought together when a character is made."""

from rules.records import Named


class Package(Named):
    pass
