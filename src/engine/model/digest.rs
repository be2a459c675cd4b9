//! The 64-bit digest behind state hashes and snapshot checksums. Stored files depend on that of bytes.

/// Each word is mixed in reversibly, so a change to any one word always changes the result.
#[derive(Default)]
pub(crate) struct Digest(pub(super) u64);

impl Digest {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

    pub(crate) fn of_bytes(bytes: &[u8]) -> u64 {
        let (mut digest, (words, rest)) = (Self::default(), bytes.as_chunks());
        words
            .iter()
            .for_each(|&word| digest.add(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| digest.add(byte.into()));
        digest.finish()
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, word: u64) {
        let product = (self.0 ^ word)
            .wrapping_add(1)
            .wrapping_mul(Self::GOLDEN_RATIO);
        self.0 = product ^ product >> 29;
    }

    #[inline]
    pub(crate) fn finish(mut self) -> u64 {
        self.add(0);
        self.0
    }
}
