"""Skip-gram and CBOW with noise-contrastive estimation."""
