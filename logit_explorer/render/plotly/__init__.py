"""The one adaptor from pictures to Plotly, for charts on the stage and for whole figures.

It writes plain traces, since building a Figure would cost more than a frame of a drag.
"""
