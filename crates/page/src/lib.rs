//! The files of the board in the browser, and of a review's page, which shares its board.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/files");

/// By its path, such as `board.js`.
pub fn file(path: &str) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

/// The name, the media type and the text of each file that the board loads.
pub fn board_files() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    FILES.files().filter_map(|file| {
        let name = file.path().to_str()?;
        let media_type = match name.rsplit('.').next()? {
            "html" => "text/html; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "js" => "text/javascript; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        Some((name, media_type, file.contents_utf8()?))
    })
}
