"""A fight in rounds, in terms that suit any game. Its numbers come from `Encounters`."""
