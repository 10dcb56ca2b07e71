"""SVG pictures: the tiles' art, boxes that lay themselves out, then hands and results made of those."""
