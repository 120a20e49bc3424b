"""What scenes are made with: declared state, plots, controls and number formats."""
