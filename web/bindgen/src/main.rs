//! Does the job of the `wasm-bindgen` command, so that nobody has to install it, and
//! makes the module a smaller download.

mod order;
mod trim;

use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

/// Writes NAME.js and NAME_bg.wasm, and given any exports, NAME_trimmed.wasm without them.
const USAGE: &str = "usage: tilewise-bindgen MODULE.wasm FOLDER NAME [EXPORT]...";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name, unwanted @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let path = |kind| Path::new(folder).join(format!("{name}_{kind}.wasm"));
    let whole = fs::read(path("bg"))?;
    if !unwanted.is_empty() {
        let trimmed = trim::without(&whole, unwanted)?;
        fs::write(path("trimmed"), order::group_like_functions(&trimmed)?)?;
    }
    fs::write(path("bg"), order::group_like_functions(&whole)?)?;
    Ok(())
}
