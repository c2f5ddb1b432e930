"""What every roll of the game shares, whether from a sheet, a call or a fight."""
