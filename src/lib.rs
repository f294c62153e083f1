//! Hosts the workspace's examples, and runs the code in its README as a test.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
