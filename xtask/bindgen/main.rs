//! Writes a WebAssembly module as a page loads it, with its JavaScript and the types of that.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        anyhow::bail!("usage: bindgen MODULE FOLDER")
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.remove_name_section(true).remove_producers_section(true);
    bindgen.input_path(module).web(true)?.typescript(true).generate(folder)
}
