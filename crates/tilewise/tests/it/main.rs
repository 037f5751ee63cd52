//! Tests of the library through its public interface.

mod layers;
mod reading;
mod shortest_slides;
mod solutions;
mod updates;
