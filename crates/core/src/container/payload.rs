//! Taking a weights file's payload apart.

use super::StoreError;

pub struct Payload<'a>(pub &'a [u8]);

impl<'a> Payload<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], StoreError> {
        self.0.split_off(..count).ok_or(StoreError::Damaged("it has too few weights"))
    }

    #[inline]
    pub fn take<const N: usize>(&mut self) -> Result<[u8; N], StoreError> {
        Ok(*self.bytes(N)?.first_chunk().expect("that many were taken"))
    }

    /// Fills `numbers` with what `read` makes of `N` bytes for each.
    pub fn fill<T, const N: usize>(
        &mut self,
        numbers: &mut [T],
        read: fn([u8; N]) -> T,
    ) -> Result<(), StoreError> {
        let chunks = self.bytes(N * numbers.len())?.as_chunks().0;
        numbers.iter_mut().zip(chunks).for_each(|(number, &bytes)| *number = read(bytes));
        Ok(())
    }

    /// For `items` that are made of single bytes.
    pub fn copy_to<T: bytemuck::Pod>(&mut self, items: &mut [T]) -> Result<(), StoreError> {
        let bytes = bytemuck::cast_slice_mut::<_, u8>(items);
        bytes.copy_from_slice(self.bytes(bytes.len())?);
        Ok(())
    }

    pub fn finish(self) -> Result<(), StoreError> {
        if self.0.is_empty() { Ok(()) } else { Err(StoreError::Damaged("it has too many weights")) }
    }
}
