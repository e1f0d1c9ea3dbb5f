"""What scenes are made of: colours, marks, scales, words, and the charts that lessons share."""
