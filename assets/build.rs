fn main() {
    // `include_dir!` does not tell Cargo which files it read.
    for folder in ["games", "messages", "othello", "pieces"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
