//! Tests of the library through its public interface.

mod reading;
mod shortest_slides;
mod solutions;
mod updates;
