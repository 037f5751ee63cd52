//! Edits that change where the cells of a flip board lie, or which of them are neighbours.

use super::Editor;
use crate::base::{Result, Size};
use crate::flip::{Layout, Shape};
use crate::game::parts::Parts;

impl Editor {
    /// Takes the usual board of a layout at this size: a rectangle, a hexagon, or a cube's net, for
    /// which a square size gives the face. Cells keep their rows and columns.
    #[doc(hidden)]
    pub fn set_layout(&mut self, layout: Layout, size: Size) -> Result<()> {
        let mut parts = Parts::of(self.flip()?);
        parts.lay_out(layout, size)?;
        self.rebuild(parts)
    }

    /// Makes the board a graph of so many cells in one row. A graph keeps its edges among them.
    #[doc(hidden)]
    pub fn set_graph(&mut self, cells: usize) -> Result<()> {
        let (size, mut parts) = (Size::new(1, cells), Parts::of(self.flip()?));
        crate::game::check_size(size)?;
        parts.resize(size);
        let kept = parts.shape.take().filter(|shape| matches!(shape, Shape::Graph(_)));
        parts.reshape(kept.or(Some(Shape::Graph(Vec::new()))));
        self.rebuild(parts)
    }

    /// Joins two cells of a graph, or parts them. Any other board becomes a graph of this one edge.
    #[doc(hidden)]
    pub fn toggle_edge(&mut self, from: (usize, usize), to: (usize, usize)) -> Result<()> {
        let [a, b] = [self.cell(from.0, from.1)? as u32, self.cell(to.0, to.1)? as u32];
        let (edge, mut edges) = ([a.min(b), a.max(b)], self.flip()?.edges().unwrap_or_default());
        match edges.binary_search(&edge) {
            Ok(at) => _ = edges.remove(at),
            Err(_) => edges.push(edge),
        }
        let mut parts = Parts::of(self.flip()?);
        parts.reshape(Some(Shape::Graph(edges)));
        self.rebuild(parts)
    }
}
