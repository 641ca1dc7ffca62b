//! Zstandard, by the reference library or, for WebAssembly, by one that needs no C.

use std::io;

#[cfg(not(target_family = "wasm"))]
pub fn compress(bytes: &[u8], level: i32) -> io::Result<Vec<u8>> {
    zstd::bulk::compress(bytes, level)
}

#[cfg(not(target_family = "wasm"))]
pub fn decompress(packed: &[u8], most_bytes: usize) -> Option<Vec<u8>> {
    zstd::bulk::decompress(packed, most_bytes).ok()
}

#[cfg(target_family = "wasm")]
pub fn compress(bytes: &[u8], _level: i32) -> io::Result<Vec<u8>> {
    Ok(ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest))
}

#[cfg(target_family = "wasm")]
pub fn decompress(packed: &[u8], most_bytes: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most_bytes);
    ruzstd::decoding::FrameDecoder::new().decode_all_to_vec(packed, &mut bytes).ok().map(|()| bytes)
}
