"""One search over characters, the journal, events and the rules."""
