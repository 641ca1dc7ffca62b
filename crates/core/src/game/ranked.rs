/// The doubt of an action that a policy thinks e times less likely to be the best than its favourite.
pub const NAT: i32 = 16;

/// An action in the list of a node.
#[derive(Clone, Copy)]
pub struct Ranked<A> {
    pub action: A,
    /// How far its logit lies below the highest, or zero without a policy.
    pub doubt: u8,
    /// Its place in the order of generation.
    pub index: u16,
    /// A higher one is searched earlier.
    pub rank: i32,
}

impl<A> Ranked<A> {
    #[inline(always)]
    pub fn new(action: A, index: usize) -> Self {
        Self { action, doubt: 0, index: index as u16, rank: 0 }
    }
}
