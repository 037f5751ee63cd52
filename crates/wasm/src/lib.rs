//! The library for JavaScript. Data crosses as JSON text, and `web/engine` gives it types.

mod board;
mod convert;
mod edit;
mod game;
mod solver;
mod view;
