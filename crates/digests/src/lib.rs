//! The digests of the solved games that are built into qiju. Each file says which rules it is for.

macro_rules! data {
    ($($id:literal),* $(,)?) => {
        &[$(include_bytes!(concat!("../data/", $id, ".digest"))),*]
    };
}

pub static FILES: &[&[u8]] = data![
    "bagh-chal",
    "chuxiong-castle",
    "chuxiong-square",
    "five-horses",
    "fox-and-geese",
    "monk",
    "monk-den",
    "morris",
    "round",
    "six",
    "six-fly",
    "six-morris",
    "teeko",
    "three",
    "three-open",
    "tiger",
    "watermelon",
    "wolves"
];
