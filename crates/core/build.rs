//! Rust has AVX-512 from version 1.89.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(avx512)");
    let is_x86_64 = std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|name| name == "x86_64");
    if is_x86_64 && rustversion::cfg!(since(1.89)) {
        println!("cargo::rustc-cfg=avx512");
    }
}
