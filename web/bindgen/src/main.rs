//! Does the jobs of the `wasm-bindgen` and `xz` commands, so that nobody has to install them.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use lzma_rust2::{CheckType, XzOptions, XzWriter};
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
    let bound = Path::new(folder).join("binding_bg.wasm");
    fs::write(bound.with_extension("wasm.xz"), pack(&fs::read(&bound)?)?)?;
    Ok(())
}

fn pack(module: &[u8]) -> io::Result<Vec<u8>> {
    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    // The page must allocate the whole dictionary. WebAssembly's bytes have no alignment.
    let lzma = &mut options.lzma_options;
    (lzma.dict_size, lzma.pb, lzma.lc) = (2 << 20, 0, 4);
    let mut packed = XzWriter::new(Vec::new(), options)?;
    packed.write_all(module)?;
    packed.finish()
}
