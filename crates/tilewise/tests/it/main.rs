//! Tests of the library through its public interface.

mod all_slides;
mod flip_layouts;
mod general_slides;
#[cfg(feature = "images")]
mod images;
mod layers;
mod reading;
mod shortest_slides;
mod solutions;
mod updates;
