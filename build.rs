fn main() {
    println!("cargo::rerun-if-changed=build.rs");

    // The main thread searches, and Windows would give it an eighth of the stack that Linux and macOS do.
    const STACK_BYTES: usize = 8 << 20;
    let target = std::env::var("TARGET").expect("Cargo sets it");
    if target.ends_with("-windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else if target.contains("-windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
    }
}
