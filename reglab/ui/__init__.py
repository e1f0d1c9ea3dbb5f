"""What lessons share. Only `shell` imports Streamlit."""
