"""Each picture that comes in is encoded anew: upright, in sRGB, and with only its pixels."""
