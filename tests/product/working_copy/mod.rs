//! A pulled folder as a working copy.
