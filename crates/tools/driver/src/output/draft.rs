//! The next content of a regular file, kept aside until it is complete.

use std::fs::{File, OpenOptions};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::system;

const COPY_BYTES: usize = 1 << 20;

/// It has no name, so however the process ends, nothing is left behind.
enum Content {
    Unnamed(File),
    Memory(Vec<u8>),
}

pub(super) struct Draft {
    content: Content,
    target: PathBuf,
    /// What is at `target` now, open for writing.
    existing: Option<File>,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Draft {
    pub fn new(target: PathBuf, existing: Option<File>) -> io::Result<Self> {
        let content = match system::unnamed_file(folder_of(&target)) {
            Ok(file) => Content::Unnamed(file),
            Err(error)
                if existing.is_none() && matches!(error.kind(), ErrorKind::NotFound | ErrorKind::PermissionDenied) =>
            {
                return Err(error);
            }
            Err(_) => Content::Memory(Vec::new()),
        };
        Ok(Self { content, target, existing })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.content {
            Content::Unnamed(file) => file.write(bytes),
            Content::Memory(held) => held.write(bytes),
        }
    }

    /// Renaming is atomic, but makes a new file. The old one is overwritten if it has what a new one would lack, such
    /// as another name, or if the folder does not allow a rename.
    pub fn commit(self) -> io::Result<()> {
        system::without_interruption(|| match &self.existing {
            None => self.rename(),
            Some(existing) if self.target.is_symlink() || !system::is_replaceable(existing) => self.overwrite(existing),
            Some(existing) => self.rename().or_else(|_| self.overwrite(existing)),
        })
    }

    fn len(&self) -> io::Result<u64> {
        match &self.content {
            Content::Unnamed(file) => Ok(file.metadata()?.len()),
            Content::Memory(held) => Ok(held.len() as u64),
        }
    }

    /// Writes a part of the content at the same place in `file`.
    fn copy_to(&self, mut file: &File, start: u64, end: u64) -> io::Result<()> {
        file.seek(SeekFrom::Start(start))?;
        match &self.content {
            Content::Memory(held) => file.write_all(&held[start as usize..end as usize]),
            Content::Unnamed(unnamed) => {
                let mut reader = BufReader::with_capacity(COPY_BYTES, unnamed);
                reader.seek(SeekFrom::Start(start))?;
                io::copy(&mut reader.take(end - start), &mut file).map(drop)
            }
        }
    }

    fn rename(&self) -> io::Result<()> {
        let mut names = tempfile::Builder::new();
        names.prefix(".mlirs-");
        let folder = folder_of(&self.target);
        let take_rights =
            |file: &File| self.existing.as_ref().map_or(Ok(()), |existing| system::copy_rights(existing, file));
        if let Content::Unnamed(file) = &self.content {
            take_rights(file)?;
            if let Ok(named) = names.make_in(folder, |path| system::link(file, path)) {
                return named.persist(&self.target).map_err(|failure| failure.error);
            }
        }
        // Unlike a usual temporary file, this one gets the permissions of any new file.
        let named = names.make_in(folder, |path| File::create_new(path))?;
        take_rights(named.as_file())?;
        self.copy_to(named.as_file(), 0, self.len()?)?;
        named.persist(&self.target).map(drop).map_err(|failure| failure.error)
    }

    /// The part that needs new room on the disk is written first. If any write fails, the old content is put back.
    fn overwrite(&self, mut file: &File) -> io::Result<()> {
        let old_length = file.metadata()?.len();
        let new_length = self.len()?;
        let shared_length = old_length.min(new_length);
        let mut old_start = Vec::new();
        match OpenOptions::new().read(true).open(&self.target) {
            Ok(reader) => drop(reader.take(shared_length).read_to_end(&mut old_start)?),
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {}
            Err(error) => return Err(error),
        }
        let written = self
            .copy_to(file, shared_length, new_length)
            .and_then(|()| self.copy_to(file, 0, shared_length))
            .and_then(|()| file.set_len(new_length));
        if written.is_err() {
            // This may stop where the write did, and by then all that was changed is restored.
            let _ = file.set_len(old_length);
            let _ = file.rewind().and_then(|()| file.write_all(&old_start));
        }
        written
    }
}
