//! Links the crate as a module of Python.

fn main() {
    // macOS must be told that Python's symbols are found when the module is loaded.
    pyo3_build_config::add_extension_module_link_args();
}
