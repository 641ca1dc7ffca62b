//! `cargo run -p qiju-site -- FOLDER` builds the board as a static site.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

const TARGET: &str = "wasm32-unknown-unknown";
/// The search recurses as deeply as it does on any other machine.
const RUST_FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";
const KNOWLEDGE_FOLDERS: [&str; 3] = ["weights", "othello-weights", "large-weights"];

/// By their names.
type Files = BTreeMap<String, Vec<u8>>;

fn read_folder(folder: &Path) -> anyhow::Result<Files> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let entry = entry?;
        Ok((entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?))
    };
    fs::read_dir(folder)?.map(read).collect()
}

/// The module and the script that loads it. The module is packed here, since a host may not do that.
fn engine(root: &Path) -> anyhow::Result<Files> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--locked", "--package", "qiju-wasm", "--profile", "site", "--target", TARGET])
        .args(["--manifest-path".as_ref(), root.join("Cargo.toml").as_os_str()])
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", RUST_FLAGS)
        .status()?;
    ensure!(
        status.success(),
        "the engine did not build; `rustup target add {TARGET}` installs what it needs"
    );
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(target.join(TARGET).join("site/qiju_wasm.wasm")).web(true)?.remove_name_section(true);
    let mut output = bindings.generate_output()?;
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&output.wasm_mut().emit_wasm())?;
    // Under the ending `.gz` some hosts would unpack it on the way.
    Ok(Files::from([
        ("qiju.js".to_owned(), output.js().into()),
        ("qiju.wasm.packed".to_owned(), packed.finish()?),
    ]))
}

fn main() -> anyhow::Result<()> {
    let [_, folder] = &Vec::from_iter(env::args_os())[..] else { anyhow::bail!("usage: qiju-site FOLDER") };
    let (folder, root) = (Path::new(folder), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(
        is_empty || folder.join("qiju.wasm.packed").exists(),
        "{}: it holds other files than a site's",
        folder.display()
    );

    // The site's own files come second, and replace the page's way to a server.
    let mut files: Files =
        qiju_page::board_files().map(|(name, _, text)| (name.to_owned(), text.into())).collect();
    files.extend(read_folder(&root.join("site/page"))?.into_iter().filter(|(name, _)| name.ends_with(".js")));
    files.extend(engine(&root)?);
    let mut knowledge = Files::new();
    for name in KNOWLEDGE_FOLDERS {
        knowledge.extend(read_folder(&root.join("crates").join(name).join("data"))?);
    }
    // An address changes when its file does, so that what a browser has kept is never stale.
    let addresses: BTreeMap<_, _> =
        knowledge.iter().map(|(name, bytes)| (name, format!("{name}?{:x}", xxh3_64(bytes)))).collect();
    files.insert(
        "knowledge.js".to_owned(),
        format!("export const ADDRESSES = {};\n", json!(addresses)).into(),
    );
    let worker = String::from_utf8(files.remove("offline.js").context("offline.js is missing")?)?;
    let version = format!("{:x}", xxh3_64(&Vec::from_iter(files.values().flatten().copied())));
    let listing = json!({ "version": version, "page": Vec::from_iter(files.keys()), "knowledge": Vec::from_iter(addresses.values()) });
    files.insert("offline.js".to_owned(), format!("const SITE = {listing};\n{worker}").into());

    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    for (name, bytes) in files.iter().chain(&knowledge) {
        fs::write(folder.join(name), bytes).with_context(|| folder.join(name).display().to_string())?;
    }
    println!("{}", folder.join("index.html").display());
    Ok(())
}
