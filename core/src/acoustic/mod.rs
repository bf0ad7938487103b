//! From speech to evidence: how likely each sound is, frame by frame.
