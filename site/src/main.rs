//! `cargo run -p qiju-site -- FOLDER` builds the board as a static site.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, ensure};
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

const TARGET: &str = "wasm32-unknown-unknown";
/// The search recurses as deeply as it does on any other machine.
const RUST_FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";
/// The name and the features of each build of the engine.
const BUILDS: [(&str, &str); 2] = [("small", "small"), ("whole", "")];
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

/// Returns the module's file.
fn compile(root: &Path, features: &str) -> anyhow::Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--locked", "--profile", "site", "--target", TARGET])
        .args(["--package", "qiju-wasm", "--features", features])
        .args(["--manifest-path".as_ref(), root.join("Cargo.toml").as_os_str()])
        .env("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS", RUST_FLAGS)
        .status()?;
    ensure!(
        status.success(),
        "the engine did not build; `rustup target add {TARGET}` installs what it needs"
    );
    Ok(target.join(TARGET).join("site/qiju_wasm.wasm"))
}

/// The script that loads a module, and the module. That is packed here, since a host may not do it.
fn bind(module: &Path) -> anyhow::Result<[Vec<u8>; 2]> {
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(module).web(true)?.remove_name_section(true);
    let mut output = bindings.generate_output()?;
    let (effort, mut packed) =
        (zopfli::Options { iteration_count: NonZeroU64::MIN, ..Default::default() }, Vec::new());
    zopfli::compress(effort, zopfli::Format::Gzip, &output.wasm_mut().emit_wasm()[..], &mut packed)?;
    Ok([output.js().into(), packed])
}

fn main() -> anyhow::Result<()> {
    let [_, folder] = &Vec::from_iter(env::args_os())[..] else { anyhow::bail!("usage: qiju-site FOLDER") };
    let (folder, root) = (Path::new(folder), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let is_empty = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(
        is_empty || folder.join("small.packed").exists(),
        "{}: it holds other files than a site's",
        folder.display()
    );

    // The site's own files come second, and replace the page's way to a server.
    let mut files: Files =
        qiju_page::board_files().map(|(name, _, text)| (name.to_owned(), text.into())).collect();
    files.extend(read_folder(&root.join("site/page"))?.into_iter().filter(|(name, _)| name.ends_with(".js")));
    // These are fetched only when they are wanted.
    let mut large = Files::new();
    for (name, features) in BUILDS {
        let [script, module] = bind(&compile(&root, features)?)?;
        files.insert(format!("{name}.js"), script);
        // Under the ending `.gz` some hosts would unpack it on the way.
        large.insert(format!("{name}.packed"), module);
    }
    for name in KNOWLEDGE_FOLDERS {
        large.extend(read_folder(&root.join("crates").join(name).join("data"))?);
    }
    // An address changes when its file does, so that what a browser has kept is never stale.
    let addresses: BTreeMap<_, _> =
        large.iter().map(|(name, bytes)| (name, format!("{name}?{:x}", xxh3_64(bytes)))).collect();
    files.insert(
        "addresses.js".to_owned(),
        format!("export const ADDRESSES = {};\n", json!(addresses)).into(),
    );
    let worker = String::from_utf8(files.remove("offline.js").context("offline.js is missing")?)?;
    let version = format!("{:x}", xxh3_64(&Vec::from_iter(files.values().flatten().copied())));
    let listing = json!({ "version": version, "page": Vec::from_iter(files.keys()), "large": Vec::from_iter(addresses.values()) });
    files.insert("offline.js".to_owned(), format!("const SITE = {listing};\n{worker}").into());

    fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    for (name, bytes) in files.iter().chain(&large) {
        fs::write(folder.join(name), bytes).with_context(|| folder.join(name).display().to_string())?;
    }
    println!("{}", folder.join("index.html").display());
    Ok(())
}
