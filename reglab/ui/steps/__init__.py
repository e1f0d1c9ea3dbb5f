"""Steps: links with words. A guide is made of them."""
