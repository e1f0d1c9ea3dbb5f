"""The example tables, which scikit-learn ships. It is slow to import, so each loads on first use."""

import pandas as pd


def diabetes() -> pd.DataFrame:
    from sklearn.datasets import load_diabetes

    return load_diabetes(as_frame=True, scaled=False).frame.rename(columns={"target": "progression"})


def diabetes_with_products() -> pd.DataFrame:
    """The 10 measurements, standardised, with their 10 squares and 45 products."""
    from sklearn.preprocessing import PolynomialFeatures, scale

    table = diabetes()
    target = table.pop("progression")
    expansion = PolynomialFeatures(2, include_bias=False)
    terms = expansion.fit_transform(scale(table))
    names = [
        name.replace(" ", "×").replace("^2", "²") for name in expansion.get_feature_names_out(list(table))
    ]
    return pd.DataFrame(terms, columns=names).assign(progression=target)


def breast_cancer() -> pd.DataFrame:
    from sklearn.datasets import load_breast_cancer

    data = load_breast_cancer(as_frame=True)
    return data.data.assign(diagnosis=data.target_names[data.target])
