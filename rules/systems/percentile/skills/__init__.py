"""The skills that have a rule of their own, and which procedure rolls each."""
