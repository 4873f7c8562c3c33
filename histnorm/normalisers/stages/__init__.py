"""The stages, which reweigh the candidates of each token. `Normaliser.stages` has their order."""
