//! What every other module needs: sizes, errors, limits and vector units.

mod count;
mod error;
pub(crate) mod lanes;
pub(crate) mod limits;
mod message;
mod printable;
mod size;
mod sort;
pub(crate) mod vector;

pub use count::Count;
pub use error::{Error, ErrorKind, Result};
pub use message::{Message, Remedy, Wording};
pub use printable::printable;
pub use size::Size;
pub(crate) use sort::SharedSort;
