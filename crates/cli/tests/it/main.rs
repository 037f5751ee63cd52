//! Tests of the real binary.

mod all;
mod batches;
mod check;
mod class;
mod courses;
mod facts;
mod fifteen;
mod first_release;
mod judges;
#[cfg(unix)]
mod manual;
mod new;
mod pictures;
#[cfg(unix)]
mod play;
#[cfg(unix)]
mod process;
mod read;
mod records;
mod resume;
mod sandbox;
mod screenshots;
mod sheets;
mod solve;
mod tables;
