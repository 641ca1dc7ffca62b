//! The weights and the opening book that are built into qiju. Each file says which rules it is for.

macro_rules! data {
    ($($name:literal),* $(,)?) => {
        &[$(include_bytes!(concat!("../data/", $name))),*]
    };
}

static DATA: &[&[u8]] = data![
    "alquerque.weights",
    "anti-othello.weights",
    "bagh-chal.weights",
    "castle.weights",
    "chuxiong-castle.weights",
    "chuxiong-square.weights",
    "eel.weights",
    "field.weights",
    "five-horses.weights",
    "four.weights",
    "fox-and-geese.weights",
    "lasker-morris.weights",
    "monk-den.weights",
    "monk.weights",
    "morabaraba.weights",
    "morris.weights",
    "othello-6.weights",
    "othello.book",
    "qu.weights",
    "round.weights",
    "six-fly.weights",
    "six-morris.weights",
    "six.weights",
    "square.weights",
    "teeko.weights",
    "three-open.weights",
    "three.weights",
    "tiger.weights",
    "trousers.weights",
    "twelve-three.weights",
    "watermelon.weights",
    "wolves.weights",
    "zhi.weights",
];

pub fn files() -> impl Iterator<Item = &'static [u8]> {
    DATA.iter().copied().chain(qiju_large_weights::FILES).chain([qiju_othello_weights::FILE])
}
