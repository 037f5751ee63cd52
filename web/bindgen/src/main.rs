//! Does the job of the `wasm-bindgen` command, so that nobody has to install it, and
//! orders the module for a smaller download.

mod order;

use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: tilewise-bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("binding")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    let written = Path::new(folder).join("binding_bg.wasm");
    fs::write(&written, order::group_like_functions(&fs::read(&written)?)?)?;
    Ok(())
}
