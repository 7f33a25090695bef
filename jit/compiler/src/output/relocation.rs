//! The places where code refers to a symbol, and how to fill them in.

use crate::host::Symbol;

/// A reference to `symbol + addend`. The field is zero until the relocation is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    /// Of the field on x64, and of the instruction on Arm.
    pub offset: u32,
    pub kind: RelocationKind,
    pub symbol: Symbol,
    pub addend: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RelocationKind {
    /// A 32-bit distance from the end of the field. An instruction with an immediate after
    /// the field subtracts the immediate's size from the addend.
    X64Relative32,
    /// `adrp`: the distance in pages of 4 KiB.
    Arm64Page21,
    /// `add`: the offset in the page.
    Arm64AddLow12,
    /// A 64-bit `ldr`: the offset in the page, which must be a multiple of 8.
    Arm64LoadLow12,
    /// `b` or `bl`.
    Arm64Branch26,
    /// `movw` and then `movt`: a whole address. The host sets the Thumb bit in that of code.
    ThumbMovePair,
    /// `b.w` or `bl`. The Thumb bit of the address is ignored.
    ThumbBranch24,
}

/// The symbol is too far from the code, or misaligned, for the instruction that refers to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a {kind:?} relocation at {place:#x} cannot reach {address:#x}")]
pub struct OutOfReach {
    pub kind: RelocationKind,
    pub place: u64,
    pub address: u64,
}

impl Relocation {
    /// Patches `code`, which will run at `code_address`, for a symbol at `symbol_address`.
    pub fn apply(
        &self,
        code: &mut [u8],
        code_address: u64,
        symbol_address: u64,
    ) -> Result<(), OutOfReach> {
        let place = code_address + u64::from(self.offset);
        let address = symbol_address.wrapping_add_signed(self.addend.into());
        let distance = address.wrapping_sub(place) as i64;
        let require =
            |fits: bool| fits.then_some(()).ok_or(OutOfReach { kind: self.kind, place, address });
        let signed = |value: i64, bits: u32| {
            require(matches!(value >> (bits - 1), 0 | -1))
                .map(|()| value as u32 & (u32::MAX >> (32 - bits)))
        };
        let field = &mut code[self.offset as usize..];
        match self.kind {
            RelocationKind::X64Relative32 => set_bits(field, signed(distance.wrapping_sub(4), 32)?),
            RelocationKind::Arm64Page21 => {
                let pages = signed((address >> 12) as i64 - (place >> 12) as i64, 21)?;
                set_bits(field, (pages & 3) << 29 | (pages >> 2) << 5);
            }
            RelocationKind::Arm64AddLow12 => set_bits(field, (address as u32 & 0xfff) << 10),
            RelocationKind::Arm64LoadLow12 => {
                require(address.is_multiple_of(8))?;
                set_bits(field, (address as u32 & 0xfff) >> 3 << 10);
            }
            RelocationKind::Arm64Branch26 => {
                require(address.is_multiple_of(4))?;
                set_bits(field, signed(distance >> 2, 26)?);
            }
            RelocationKind::ThumbMovePair => {
                require(address >> 32 == 0)?;
                set_bits(field, thumb_immediate16(address as u32 & 0xffff));
                set_bits(&mut field[4..], thumb_immediate16(address as u32 >> 16));
            }
            RelocationKind::ThumbBranch24 => {
                let halfwords = signed(distance.wrapping_sub(4) >> 1, 24)?;
                let sign = halfwords >> 23;
                let [j1, j2] = [22, 21].map(|bit| !(halfwords >> bit ^ sign) & 1);
                // A distance of zero has both J bits set.
                field[3] &= !0x28;
                let second = j1 << 13 | j2 << 11 | halfwords & 0x7ff;
                set_bits(field, second << 16 | sign << 10 | halfwords >> 11 & 0x3ff);
            }
        }
        Ok(())
    }
}

fn set_bits(field: &mut [u8], bits: u32) {
    for (byte, bits) in field.iter_mut().zip(bits.to_le_bytes()) {
        *byte |= bits;
    }
}

/// Scatters a value over the `imm4:i:imm3:imm8` of two halfwords, the first in the low bits.
fn thumb_immediate16(value: u32) -> u32 {
    let first = value >> 12 | (value >> 11 & 1) << 10;
    let second = (value >> 8 & 7) << 12 | value & 0xff;
    second << 16 | first
}
