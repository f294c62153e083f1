//! Reads real draughts game archives and writes PDN 3.0.
