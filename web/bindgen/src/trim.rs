//! Takes out of a module what only some of its exports need.

/// The module without the exports that are `unwanted`, and the code that nothing else calls.
pub fn without(module: &[u8], unwanted: &[String]) -> walrus::Result<Vec<u8>> {
    let mut module = walrus::ModuleConfig::new().generate_producers_section(false).parse(module)?;
    for name in unwanted {
        module.exports.remove(name)?;
    }
    walrus::passes::gc::run(&mut module);
    Ok(module.emit_wasm())
}
