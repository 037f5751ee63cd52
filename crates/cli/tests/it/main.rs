//! Tests of the real binary.

mod batches;
mod check;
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
mod resume;
mod sandbox;
mod solve;
mod tables;
