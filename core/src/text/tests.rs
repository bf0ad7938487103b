//! Tests of the whole text pipeline.
