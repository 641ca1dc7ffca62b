/// The whole files of weights and books that are part of the program.
pub fn built_in_files() -> Vec<&'static [u8]> {
    #[cfg(feature = "built-in")]
    return qiju_weights::files().collect();
    #[cfg(not(feature = "built-in"))]
    Vec::new()
}
