//! Puts like functions side by side, where gzip, which sees only 32 KB back, finds their repeats.

use std::collections::HashMap;
use std::convert::Infallible;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Functions are compared by their runs of so many bytes.
const RUN: usize = 6;
/// A run in more functions than this is always near, and says nothing of likeness.
const COMMON: usize = 200;
/// After so many bytes, likeness to a function counts half.
const HALF_LIFE: f64 = 10_000.0;

/// The same module with its functions in another order.
pub fn group_like_functions(module: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = chain(&bodies);
    let mut indexes = Vec::from_iter(0..imported + order.len() as u32);
    for (new, &old) in (imported..).zip(&order) {
        indexes[imported as usize + old] = new;
    }
    let mut result = Module::new();
    Renumbering { order, indexes }.parse_core_module(&mut result, Parser::new(0), module)?;
    Ok(result.finish())
}

/// An order in which each body is the one most like those just before it.
fn chain(bodies: &[&[u8]]) -> Vec<usize> {
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    let mut runs = vec![Vec::new(); bodies.len()];
    for (number, body) in bodies.iter().enumerate() {
        for run in body.windows(RUN) {
            let holders = holders.entry(run).or_default();
            if holders.last() != Some(&number) {
                holders.push(number);
                runs[number].push(run);
            }
        }
    }
    let mut likeness = vec![0.0_f64; bodies.len()];
    let (mut left, mut order) = (Vec::from_iter(0..bodies.len()), Vec::new());
    while let Some(&next) = left.iter().max_by(|&&a, &&b| likeness[a].total_cmp(&likeness[b])) {
        left.retain(|&number| number != next);
        order.push(next);
        let fading = 0.5_f64.powf(bodies[next].len() as f64 / HALF_LIFE);
        likeness.iter_mut().for_each(|likeness| *likeness *= fading);
        for holders in runs[next].iter().map(|run| &holders[run]).filter(|all| all.len() < COMMON) {
            for &other in holders {
                // A long body shares more runs by chance.
                likeness[other] += 1.0 / holders.len() as f64 / (runs[other].len() as f64).sqrt();
            }
        }
    }
    order
}

struct Renumbering {
    /// The module's own functions, in their new order.
    order: Vec<usize>,
    /// The new index of every function, the imported ones first.
    indexes: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.indexes[old as usize])
    }

    fn parse_function_section(
        &mut self,
        section: &mut FunctionSection,
        types: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = types.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.order {
            section.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        section: &mut CodeSection,
        bodies: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = bodies.into_iter().collect::<Result<Vec<_>, _>>()?;
        let order = self.order.clone();
        order.into_iter().try_for_each(|old| self.parse_function_body(section, bodies[old].clone()))
    }
}
