//! Copying, printing and comparing memrefs of any rank, under the names that MLIR's runner libraries use.

use std::fmt::Write;

use super::utilities::{general, print};
use super::{address, support};

pub(super) fn function(name: &str) -> Option<usize> {
    if name == "memrefCopy" {
        return Some(address!(copy));
    }
    let (name, is_wrapped) = name.strip_prefix("_mlir_ciface_").map_or((name, false), |name| (name, true));
    let (verb, rest) = ["printMemrefShape", "printMemref", "verifyMemRef"]
        .into_iter()
        .find_map(|verb| Some((verb, name.strip_prefix(verb)?)))?;
    let (rank, element) = match rest.as_bytes() {
        [digit @ b'0'..=b'4', b'd', ..] => (Some(digit - b'0'), &rest[2..]),
        _ => (None, rest),
    };
    let find = match element {
        "I8" => function_for::<i8>,
        "I16" => function_for::<i16>,
        "I32" => function_for::<i32>,
        "I64" => function_for::<i64>,
        "Ind" => function_for::<u64>,
        "F16" => function_for::<Half<false>>,
        "BF16" => function_for::<Half<true>>,
        "F32" => function_for::<f32>,
        "F64" => function_for::<f64>,
        "C32" => function_for::<[f32; 2]>,
        "C64" => function_for::<[f64; 2]>,
        _ => return None,
    };
    find(verb, rank, is_wrapped)
}

fn function_for<T: Element>(verb: &str, rank: Option<u8>, is_wrapped: bool) -> Option<usize> {
    Some(match (verb, rank, is_wrapped) {
        ("printMemref", None, false) => address!(print_unranked::<T>),
        ("printMemref", None, true) => address!(print_wrapped::<T>),
        ("printMemref", Some(0), true) => address!(print_ranked::<T, 0>),
        ("printMemref", Some(1), true) => address!(print_ranked::<T, 1>),
        ("printMemref", Some(2), true) => address!(print_ranked::<T, 2>),
        ("printMemref", Some(3), true) => address!(print_ranked::<T, 3>),
        ("printMemref", Some(4), true) => address!(print_ranked::<T, 4>),
        ("printMemrefShape", None, true) => address!(print_shape),
        ("verifyMemRef", None, false) => address!(verify::<T>),
        ("verifyMemRef", None, true) => address!(verify_wrapped::<T>),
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
    fn heading(&self) -> String {
        let Self { data, offset, sizes, strides } = *self;
        format!(
            "Memref base@ = {data:p} rank = {} offset = {offset} sizes = {sizes:?} strides = {strides:?}",
            sizes.len()
        )
    }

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

    /// Whether it is `expected`, but for rounding.
    fn is_close(self, expected: Self) -> bool;
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Half<const IS_BRAIN: bool>(u16);

fn is_within(actual: f64, expected: f64, relative: f64) -> bool {
    actual == expected || expected.is_finite() && (actual - expected).abs() <= relative * expected.abs()
}

macro_rules! elements {
    ($($($ty:ty),* => |$value:ident, $expected:ident| ($text:expr, $is_close:expr);)*) => {$($(
        impl Element for $ty {
            fn text(self) -> String {
                let $value = self;
                $text
            }

            fn is_close(self, $expected: Self) -> bool {
                let $value = self;
                $is_close
            }
        }
    )*)*};
}
elements! {
    i8, i16, i32, i64, u64 => |x, y| (x.to_string(), x == y);
    Half<false> => |x, y| (general(support::widen::<false>(x.0.into())), x.0 == y.0);
    Half<true> => |x, y| (general(support::widen::<true>(x.0.into())), x.0 == y.0);
    f32 => |x, y| (general(x.into()), is_within(x.into(), y.into(), 1e-6));
    f64 => |x, y| (general(x), is_within(x, y, 1e-12));
    [f32; 2], [f64; 2] => |x, y| (format!("({},{})", x[0].text(), x[1].text()), x == y);
}

unsafe extern "C" fn print_wrapped<T: Element>(memref: *const Unranked) {
    // SAFETY: the program passes a memref of `T`.
    unsafe { print_unranked::<T>(*memref) }
}

unsafe extern "C" fn print_unranked<T: Element>(memref: Unranked) {
    print("Unranked ");
    // SAFETY: the program passes a memref of `T`.
    unsafe { print_elements::<T>(&memref.view()) }
}

unsafe extern "C" fn print_ranked<T: Element, const RANK: usize>(descriptor: *const isize) {
    // SAFETY: the program passes a memref of `T` with this rank.
    unsafe { print_elements::<T>(&Unranked { rank: RANK, descriptor }.view()) }
}

unsafe extern "C" fn print_shape(memref: *const Unranked) {
    // SAFETY: the program passes a memref.
    print(&format!("Unranked {}\n", unsafe { (*memref).view() }.heading()));
}

/// # Safety
/// The view is of `T`.
unsafe fn print_elements<T: Element>(view: &View<'_>) {
    let rank = view.sizes.len();
    let mut text = format!("{} data = \n{}", view.heading(), "[".repeat(rank.max(1)));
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

unsafe extern "C" fn verify_wrapped<T: Element>(actual: *const Unranked, expected: *const Unranked) -> i64 {
    // SAFETY: the program passes two memrefs of `T`.
    unsafe { verify::<T>(*actual, *expected) }
}

/// How many elements differ, of which the first few are shown on standard error; -1 if the shapes do.
unsafe extern "C" fn verify<T: Element>(actual: Unranked, expected: Unranked) -> i64 {
    use std::io::Write;
    const MAX_SHOWN: i64 = 10;
    // SAFETY: the program passes two memrefs.
    let (actual, expected) = unsafe { (actual.view(), expected.view()) };
    if actual.sizes != expected.sizes {
        let _ = writeln!(std::io::stderr(), "sizes {:?} != {:?}", actual.sizes, expected.sizes);
        return -1;
    }
    let mut count = 0;
    actual.for_each_index(|indices, _| {
        // SAFETY: the index is inside both, whose elements are `T`.
        let read = |view: &View<'_>| unsafe { view.element(indices, size_of::<T>()).cast::<T>().read_unaligned() };
        let (actual, expected) = (read(&actual), read(&expected));
        if !actual.is_close(expected) {
            count += 1;
            if count <= MAX_SHOWN {
                let _ = writeln!(std::io::stderr(), "{} != {} at {indices:?}", actual.text(), expected.text());
            }
        }
    });
    count
}
