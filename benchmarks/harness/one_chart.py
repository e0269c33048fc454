"""The dashboard's peer: a Streamlit page with a box and one Plotly chart."""

import plotly.graph_objects as go
import streamlit as st

word = st.text_input("Word", "python", placeholder="Type a word")
st.title(word)
st.plotly_chart(go.Figure(go.Scatter(y=[ord(letter) for letter in word])))
