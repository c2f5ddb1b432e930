"""An app that only some tests install: a holder that is no character."""
