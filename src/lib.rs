//! Hosts the examples and benchmarks of the workspace.
