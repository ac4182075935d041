"""Words on a plane: PCA, the live layout and t-SNE."""
