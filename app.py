"""The dashboard's entry point: `streamlit run app.py`, or `neurosem`."""

from pages.shared.page import run_dashboard

run_dashboard()
