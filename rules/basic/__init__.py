"""A whole game made from a catalogue, for a real one to subclass and fill with chapters."""
