"""A picture turned into something else: a frame for the stage, a Plotly figure, or CSV."""
