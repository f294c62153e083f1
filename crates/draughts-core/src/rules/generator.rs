//! What is known of a type of rules when it is compiled.

/// What is known of a type of [`Rules`](super::Rules) when it is compiled, so that it gets no code that it cannot use.
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    /// The family of every value of the type, if they have only one.
    pub(crate) family: Option<u8>,
    /// Whether the type is one of this crate's. Any other gets code of its own, with its switches compiled in.
    pub(crate) is_built_in: bool,
}

impl Generator {
    pub(super) const OWN: Self = Self {
        family: None,
        is_built_in: false,
    };

    pub(super) const fn built_in(family: Option<u8>) -> Self {
        Self {
            family,
            is_built_in: true,
        }
    }
}
