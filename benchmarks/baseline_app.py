"""The ridge lesson written the ordinary way: st.slider, a scikit-learn refit and st.plotly_chart."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import Ridge
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

st.set_page_config(layout="wide")
st.title("Ridge")
seed = st.sidebar.number_input("Seed", 0, 999_999, 0, key="seed")
log_lam = st.slider("log λ", -8.0, 4.0, -2.0, 0.06)

rng = np.random.default_rng(seed)
x = rng.uniform(-1, 1, (216, 1))
y = np.sin(np.pi * x[:, 0]) + 0.3 * rng.standard_normal(216)
training, validation = slice(16), slice(16, None)


def fitted(lam: float) -> Pipeline:
    model = make_pipeline(PolynomialFeatures(11, include_bias=False), StandardScaler(), Ridge(lam))
    return model.fit(x[training], y[training])


@st.cache_data
def error_curves(seed: int) -> tuple[np.ndarray, np.ndarray]:
    log_lams = np.linspace(-8, 4, 25)
    squares = np.array([(fitted(10**power).predict(x) - y) ** 2 for power in log_lams])
    return log_lams, np.array([squares[:, rows].mean(axis=1) for rows in (training, validation)])


model, grid = fitted(10**log_lam), np.linspace(-1, 1, 140)
log_lams, errors = error_curves(seed)
fit = go.Figure([go.Scatter(x=x[training, 0], y=y[training], mode="markers")])
fit.add_scatter(x=grid, y=model.predict(grid[:, None]))
weights = go.Figure(go.Bar(y=model[-1].coef_))
curves = go.Figure([go.Scatter(x=log_lams, y=error) for error in errors]).update_yaxes(type="log")
curves.add_vline(log_lam)
for column, figure in zip(st.columns(3), [fit, weights, curves], strict=True):
    column.plotly_chart(figure)
