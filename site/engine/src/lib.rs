//! The board's messages, for a worker to carry.

use std::sync::LazyLock;

use qiju_board::{Host, Setting};
use qiju_engine::Options;
use wasm_bindgen::prelude::wasm_bindgen;

/// Little enough for a phone.
const HASH_MIB: usize = 64;

static HOST: LazyLock<Host> = LazyLock::new(|| {
    Host::new(Setting {
        options: Options { threads: 1, hash_mib: HASH_MIB, ..Options::default() },
        ..Setting::default()
    })
});

#[wasm_bindgen(raw_module = "./job.js")]
extern "C" {
    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;
    fn tell(message: &str);
}

#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    HOST.ask(request)
}

#[cfg(not(feature = "small"))]
#[wasm_bindgen]
pub fn consult(request: &str) -> String {
    HOST.consult(request)
}

#[wasm_bindgen(js_name = canSearch)]
pub fn can_search(game: &str) -> bool {
    HOST.can_search(game)
}

#[wasm_bindgen]
pub fn think(request: &str) -> String {
    HOST.think(request, &|| is_stopped(), &mut |message| tell(&message))
}

#[wasm_bindgen(js_name = sourceOfKnowledge)]
pub fn source_of_knowledge(game: &str) -> Option<String> {
    HOST.source_of_knowledge(game)
}

/// Either file may be empty.
#[wasm_bindgen]
pub fn supply(game: &str, weights: &[u8], book: &[u8]) {
    HOST.supply(game, &[weights, book]);
}
