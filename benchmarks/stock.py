"""The boundary lesson's 3D figure in stock Streamlit, to measure against."""

import plotly.graph_objects as go
import streamlit as st

from logit_core import datasets, fit_logistic
from logit_core.boundary import boundary

data = datasets.blobs()
threshold = st.slider("Threshold", 0.01, 0.99, 0.5)
if "flat" in st.query_params:
    figure = go.Figure(go.Scatter(x=data.X[:, 0], y=data.X[:, 1], mode="markers"))
else:
    x, y, z = boundary(fit_logistic(data.X, data.y), threshold, [(-4, 4)] * 3).T
    points = dict(zip("xyz", data.X.T, strict=True))
    marker = {"color": data.y, "size": 3}
    figure = go.Figure(
        [
            go.Scatter3d(**points, mode="markers", marker=marker),
            go.Mesh3d(x=x, y=y, z=z, delaunayaxis="x", opacity=0.4),
        ]
    )
st.plotly_chart(figure.update_layout(title=f"threshold {threshold:.2f}"))
