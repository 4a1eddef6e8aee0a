//! `{-# … #-}`: the resources of a file.

use mlirs_ir::{ExternalResources, ExternalValue, Name};

use crate::Printer;
use crate::builtin::hex;

impl Printer<'_> {
    /// Writes `{-# … #-}` for the resources that this printer has printed references to, and for external ones.
    pub(crate) fn file_metadata(&mut self, external: &[ExternalResources]) {
        let used = self.state.resources.iter();
        let entries =
            used.filter_map(|resource| Some((resource.name(), ExternalValue::Blob(resource.blob()?)))).collect();
        let builtin = [ExternalResources { owner: Name::new("builtin"), entries }];
        if builtin.iter().chain(external).all(|group| group.entries.is_empty()) {
            return;
        }
        self.text("\n{-#\n");
        let mut has_section = false;
        for (section, groups) in [("dialect_resources", &builtin[..]), ("external_resources", external)] {
            let mut groups = groups.to_vec();
            for group in &mut groups {
                group.entries.retain(|(_, value)| self.shows_resource(value));
            }
            groups.retain(|group| !group.entries.is_empty());
            if !groups.is_empty() {
                self.text(if has_section { ",\n  " } else { "  " });
                has_section = true;
                self.text(section);
                self.braced_lines("  ", &groups, |p, group| {
                    p.keyword_or_string(group.owner.as_bytes());
                    p.braced_lines("    ", &group.entries, Self::resource_entry);
                });
            }
        }
        self.text("\n#-}\n");
    }

    fn shows_resource(&mut self, value: &ExternalValue) -> bool {
        let Some(limit) = self.options.resource_limit else { return true };
        let length = match value {
            ExternalValue::Blob(blob) => "\"0x00000000\"".len() + 2 * blob.bytes().len(),
            _ => {
                let start = self.out.len();
                self.resource_value(value);
                self.out.drain(start..).len()
            }
        };
        length as u64 <= limit
    }

    fn braced_lines<T>(&mut self, indent: &str, items: &[T], write_item: impl Fn(&mut Self, &T)) {
        for (index, item) in items.iter().enumerate() {
            write!(self, "{}\n{indent}  ", if index == 0 { ": {" } else { "," });
            write_item(self, item);
        }
        write!(self, "\n{indent}}}");
    }

    fn resource_entry(&mut self, (key, value): &(Name, ExternalValue)) {
        self.keyword_or_string(key.as_bytes());
        self.text(": ");
        self.resource_value(value);
    }

    fn resource_value(&mut self, value: &ExternalValue) {
        match value {
            ExternalValue::Bool(flag) => write!(self, "{flag}"),
            ExternalValue::String(text) => self.string(text.as_bytes()),
            ExternalValue::Blob(blob) => {
                self.text("\"0x");
                hex::encode(&blob.alignment().to_le_bytes(), &mut self.out);
                hex::encode(blob.bytes(), &mut self.out);
                self.text("\"");
            }
        }
    }
}
