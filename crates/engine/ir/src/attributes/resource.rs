//! Named blobs that `dense_resource` attributes refer to.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use hashbrown::HashMap;
use mlirs_source::SharedBytes;

use super::Name;
use crate::Context;
use crate::uniquer::{keep, lock};

/// A resource's bytes, and the alignment that they ask for.
#[derive(Clone, Debug)]
pub struct Blob {
    bytes: SharedBytes,
    alignment: u32,
}

impl Blob {
    /// Pairs bytes with an alignment.
    pub fn new(bytes: impl Into<SharedBytes>, alignment: u32) -> Self {
        Self { bytes: bytes.into(), alignment }
    }

    /// The content.
    pub fn bytes(&self) -> &SharedBytes {
        &self.bytes
    }

    /// The alignment, in bytes, that the content is written with.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }
}

/// A name for a blob that may be given later, or never. The blob is freed with its context.
#[derive(Clone, Copy, Debug)]
pub struct Resource(&'static Slot);

#[derive(Debug)]
struct Slot {
    name: Name,
    blob: OnceLock<Weak<Blob>>,
}

/// A context's resources.
#[derive(Default)]
pub(crate) struct Resources {
    /// For each name in use, the last suffix tried on it.
    names: Mutex<HashMap<Name, u32>>,
    blobs: Mutex<Vec<Arc<Blob>>>,
}

impl Resource {
    /// A new resource. If the context has one of that name, a suffix such as `_1` is added.
    pub fn new(cx: &Context, name: impl Into<Name>) -> Self {
        let wanted = name.into();
        let mut names = lock(&cx.resources().names);
        let mut name = wanted;
        while names.contains_key(&name) {
            let suffix = names.entry(wanted).or_default();
            *suffix += 1;
            name = Name::new([wanted.as_bytes(), format!("_{suffix}").as_bytes()].concat());
        }
        names.insert(name, 0);
        Self(keep(Slot { name, blob: OnceLock::new() }))
    }

    /// The name that IR refers to it by.
    pub fn name(self) -> Name {
        self.0.name
    }

    /// Gives the resource its content. Returns `false`, and changes nothing, if it has some.
    pub fn set_blob(self, cx: &Context, blob: Blob) -> bool {
        let blob = Arc::new(blob);
        let is_first = self.0.blob.set(Arc::downgrade(&blob)).is_ok();
        lock(&cx.resources().blobs).extend(is_first.then_some(blob));
        is_first
    }

    /// The content, if it was given.
    ///
    /// # Panics
    /// If the context that holds the content has been dropped.
    #[track_caller]
    pub fn blob(self) -> Option<Blob> {
        let blob = self.0.blob.get()?.upgrade().expect("a resource was used after its context was dropped");
        Some(Blob::clone(&blob))
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Resource {}

impl Hash for Resource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// Data that a file carries for some tool rather than for its IR, such as the pipeline of a crash reproducer.
#[derive(Clone, Debug)]
pub struct ExternalResources {
    /// The tool that it is for.
    pub owner: Name,
    /// Its keys and values.
    pub entries: Vec<(Name, ExternalValue)>,
}

/// The value of an entry of [`ExternalResources`].
#[derive(Clone, Debug)]
pub enum ExternalValue {
    /// `true` or `false`.
    Bool(bool),
    /// Text.
    String(Name),
    /// Bytes.
    Blob(Blob),
}
