from dataclasses import replace

import streamlit as st

from reglab.core.experiments.own_networks import DEFAULT_TRAINING
from reglab.core.limits import Refusal
from reglab.core.linear.problem import Model
from reglab.core.tables.roles import is_text
from reglab.ui import controls, curve_controls, network_controls
from reglab.ui.own_data import summary, uploads, views
from reglab.ui.page import open_lesson

with open_lesson("your_data") as page:
    main, more = controls.sidebar()
    with main:
        table = uploads.table_controls()
        request = uploads.column_controls(table)
    with more:
        test = controls.slider(
            "Rows for the test",
            "test",
            10,
            90,
            uploads.TEST_PERCENT,
            5,
            "Held out after shuffling.",
            format="%d%%",
        )
        classes = controls.switch(
            "The target is a class", "classes", False, "For numbers that stand for kinds."
        )
    classes = classes or is_text(table.frame[request.target])
    networked = page.view == "Network" or classes
    curved = len(request.predictors) == 1 and not is_text(table.frame[request.predictors[0]])
    with main:
        with controls.shown_if(not networked):
            penalty = curve_controls.penalty()
        with controls.shown_if(curved and not networked):
            degree = curve_controls.degree(3)
        with controls.shown_if(networked):
            rate = network_controls.dropout_rate(0.5)
        request = replace(request, as_classes=classes, test_share=test / 100, seed=controls.seed())
    with more:
        with controls.shown_if(not networked):
            model = Model(curve_controls.l1_ratio(penalty), degree if curved else 1)
        with controls.shown_if(networked):
            training = network_controls.training(DEFAULT_TRAINING, request.seed)

    uploads.show_problem()
    if uploads.is_missing():
        raise Refusal("Upload a file or paste a table in the sidebar. A link never carries one.")
    st.html(summary.line(table, request, classes and page.view == "Linear model"))
    if page.view == "Preview":
        st.html(summary.preview(table, request))
    elif networked:
        views.networks(page, table, request, rate, training)
    else:
        views.linear(page, table, request, model)
