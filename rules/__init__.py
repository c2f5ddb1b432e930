"""Game rules as pure functions: no models, no queries, no clock."""
