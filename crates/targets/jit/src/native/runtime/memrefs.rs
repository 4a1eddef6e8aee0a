//! Copying and printing memrefs of any rank, under the names that MLIR's runner libraries use.

use std::fmt::Write;

use super::utilities::{general, print};
use super::{address, support};

pub(super) fn function(name: &str) -> Option<usize> {
    if name == "memrefCopy" {
        return Some(address!(copy));
    }
    let (name, is_wrapped) = name.strip_prefix("_mlir_ciface_").map_or((name, false), |name| (name, true));
    fn printer<T: Element>(is_wrapped: bool) -> usize {
        if is_wrapped { address!(print_wrapped::<T>) } else { address!(print_unranked::<T>) }
    }
    Some(match name.strip_prefix("printMemref")? {
        "I8" => printer::<i8>(is_wrapped),
        "F16" => printer::<Half<false>>(is_wrapped),
        "BF16" => printer::<Half<true>>(is_wrapped),
        "I16" => printer::<i16>(is_wrapped),
        "I32" => printer::<i32>(is_wrapped),
        "I64" => printer::<i64>(is_wrapped),
        "Ind" => printer::<u64>(is_wrapped),
        "F32" => printer::<f32>(is_wrapped),
        "F64" => printer::<f64>(is_wrapped),
        "C32" => printer::<[f32; 2]>(is_wrapped),
        "C64" => printer::<[f64; 2]>(is_wrapped),
        _ => return None,
    })
}

/// An unranked memref. The descriptor is two pointers, an offset, the sizes and the strides.
#[derive(Clone, Copy)]
#[repr(C)]
struct Unranked {
    rank: usize,
    descriptor: *const isize,
}

struct View<'a> {
    data: *mut u8,
    offset: isize,
    sizes: &'a [isize],
    strides: &'a [isize],
}

impl Unranked {
    /// # Safety
    /// The descriptor is one of this rank, and outlives the view.
    unsafe fn view<'a>(self) -> View<'a> {
        // SAFETY: by the caller's promise.
        let words = unsafe { std::slice::from_raw_parts(self.descriptor, 3 + 2 * self.rank) };
        let (sizes, strides) = words[3..].split_at(self.rank);
        View { data: std::ptr::with_exposed_provenance_mut(words[1] as usize), offset: words[2], sizes, strides }
    }
}

impl View<'_> {
    fn element(&self, indices: &[isize], size: usize) -> *mut u8 {
        let position: isize = indices.iter().zip(self.strides).map(|(index, stride)| index * stride).sum();
        self.data.wrapping_offset((self.offset + position) * size as isize)
    }

    /// Visits every index in row-major order, with how many dimensions start again at it.
    fn for_each_index(&self, mut visit: impl FnMut(&[isize], usize)) {
        if self.sizes.iter().any(|&size| size <= 0) {
            return;
        }
        let mut indices = vec![0; self.sizes.len()];
        visit(&indices, indices.len());
        while let Some(axis) = (0..indices.len()).rfind(|&axis| indices[axis] + 1 < self.sizes[axis]) {
            indices[axis] += 1;
            indices[axis + 1..].fill(0);
            visit(&indices, indices.len() - axis - 1);
        }
    }
}

unsafe extern "C" fn copy(element_size: usize, source: *const Unranked, target: *const Unranked) {
    // SAFETY: the program passes two memrefs.
    let (source, target) = unsafe { ((*source).view(), (*target).view()) };
    source.for_each_index(|indices, _| {
        // SAFETY: the two have the same shape, so the index is inside both.
        unsafe { source.element(indices, element_size).copy_to(target.element(indices, element_size), element_size) }
    });
}

trait Element: Copy {
    fn text(self) -> String;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Half<const IS_BRAIN: bool>(u16);

macro_rules! elements {
    ($($($ty:ty),* => |$value:ident| $text:expr;)*) => {$($(
        impl Element for $ty {
            fn text(self) -> String {
                let $value = self;
                $text
            }
        }
    )*)*};
}
elements! {
    Half<false> => |value| general(support::widen::<false>(value.0.into()));
    Half<true> => |value| general(support::widen::<true>(value.0.into()));
    i8, i16, i32, i64, u64 => |value| value.to_string();
    f32 => |value| general(value.into());
    f64 => |value| general(value);
    [f32; 2], [f64; 2] => |value| format!("({},{})", value[0].text(), value[1].text());
}

unsafe extern "C" fn print_wrapped<T: Element>(memref: *const Unranked) {
    // SAFETY: the program passes a memref of `T`.
    unsafe { print_unranked::<T>(*memref) }
}

unsafe extern "C" fn print_unranked<T: Element>(memref: Unranked) {
    // SAFETY: the program passes a memref.
    let view = unsafe { memref.view() };
    let View { data, offset, sizes, strides } = view;
    let rank = sizes.len();
    let mut text = format!("Unranked Memref base@ = {data:p} rank = {rank} offset = {offset} sizes = {sizes:?}");
    let _ = write!(text, " strides = {strides:?} data = \n{}", "[".repeat(rank.max(1)));
    view.for_each_index(|indices, restarted| {
        if restarted == 0 && rank > 0 {
            let _ = write!(text, ", {}", " ".repeat(rank));
        } else if restarted < rank {
            let (close, indent, open) = ("]".repeat(restarted), " ".repeat(rank - restarted), "[".repeat(restarted));
            let _ = write!(text, "{close}, \n{indent}{open}");
        }
        // SAFETY: the index is inside the memref, whose elements are `T`.
        text += &unsafe { view.element(indices, size_of::<T>()).cast::<T>().read_unaligned() }.text();
    });
    print(&format!("{text}{}\n", "]".repeat(rank.max(1))));
}
