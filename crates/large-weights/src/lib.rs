//! The networks that qiju plays Othello with on the large boards. A published crate holds at most 10 MB.

pub static FILES: [&[u8]; 2] =
    [include_bytes!("../data/othello-10.weights"), include_bytes!("../data/othello-octagon.weights")];
