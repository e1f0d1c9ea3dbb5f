"""The lab in Streamlit: the server, the menu, and what every page has around its scene."""
