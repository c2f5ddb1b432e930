"""The Attack, Defense and Initiative on a sheet. `combat` puts them to use in a fight."""
