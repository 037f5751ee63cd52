//! The improver as a whole.
