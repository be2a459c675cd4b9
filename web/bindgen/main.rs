//! Usage: bindgen MODULE.wasm FOLDER

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("marbles")
        .typescript(true)
        .remove_name_section(true)
        .omit_default_module_path(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
