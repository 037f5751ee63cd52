//! Shortest solutions for flip and slide puzzles.
