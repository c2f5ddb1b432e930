"""The builder of any game whose new characters buy skills from one budget."""
