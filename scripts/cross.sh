#!/usr/bin/env bash
# Cargo for other systems, on x86-64 Linux. docs/platforms.md says what each needs.
#   cross.sh check [FLAGS]             type-checks everything for Windows, and for macOS on ARM
#   cross.sh arm COMMAND [FLAGS]       builds for Linux on ARM, and runs under QEMU
#   cross.sh windows COMMAND [FLAGS]   builds with MinGW, and runs under Wine
set -euo pipefail
cd "$(dirname "$0")/.."

case ${1:-} in
check)
    for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
        # This stands in for zstd's build script, which would want that system's C compiler.
        flags+=(--target "$target" --config "target.$target.zstd.rustc-link-lib=[]")
    done
    exec cargo check --all-targets "${flags[@]}" "${@:2}"
    ;;
arm)
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
    export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
    exec cargo "$2" --target aarch64-unknown-linux-gnu "${@:3}"
    ;;
windows)
    folder=$(realpath -m "${CARGO_TARGET_DIR:-target}/wine")
    mkdir -p "$folder"
    # Rust takes random numbers from a library that Wine 8.0 lacks.
    x86_64-w64-mingw32-gcc -shared -o "$folder/bcryptprimitives.dll" -x c - <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine WINEPREFIX=$folder/prefix WINEPATH=$folder
    export WINEDEBUG=-all LC_ALL=C.UTF-8
    exec cargo "$2" --target x86_64-pc-windows-gnu "${@:3}"
    ;;
*)
    sed -n '2,5s/^# //p' "$0" >&2
    exit 2
    ;;
esac
