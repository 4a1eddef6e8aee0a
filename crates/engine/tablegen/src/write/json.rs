//! Defs as JSON: compact, with the keys of every object in order.

use std::io::{self, Write};

use super::{flush_if_full, write_int, write_separated};
use crate::Records;
use crate::store::{FieldData, Kind, RecordRef, Store, Symbol, Val};

pub(crate) fn write_records(records: &Records, out: &mut dyn Write) -> io::Result<()> {
    let store = &records.store;
    let defs = store.sorted_by_name(&store.defs);
    let mut writer = Writer { records, store, fields: Vec::new() };
    let mut buffer = b"{\"!instanceof\":{".to_vec();
    writer.instances(&defs, &mut buffer);
    buffer.extend_from_slice(b"},\"!tablegen_json_version\":1");
    for def in defs {
        buffer.push(b',');
        writer.def(def, &mut buffer);
        flush_if_full(&mut buffer, out)?;
    }
    buffer.extend_from_slice(b"}\n");
    out.write_all(&buffer)
}

struct Writer<'a> {
    records: &'a Records,
    store: &'a Store,
    /// Room to sort the fields of one def.
    fields: Vec<(&'a str, &'a FieldData)>,
}

impl Writer<'_> {
    fn instances(&self, defs: &[RecordRef], out: &mut Vec<u8>) {
        let mut instances = vec![Vec::new(); self.store.records.len()];
        for &def in defs {
            for class in &self.store.record(def).superclasses {
                instances[class.0 as usize].push(def);
            }
        }
        write_separated(self.store.sorted_by_name(&self.store.classes), b",", out, |class, out| {
            self.name(class, out);
            out.extend_from_slice(b":[");
            write_separated(&instances[class.0 as usize], b",", out, |&def, out| self.name(def, out));
            out.push(b']');
        });
    }

    fn def(&mut self, def: RecordRef, out: &mut Vec<u8>) {
        let (store, sources) = (self.store, &self.records.sources);
        let data = store.record(def);
        self.name(def, out);
        out.extend_from_slice(b":{\"!anonymous\":");
        out.extend_from_slice(if data.is_anonymous { b"true" } else { b"false" });
        out.extend_from_slice(b",\"!fields\":[");
        let lenient = data.fields.all().iter().filter(|field| field.lenient);
        write_separated(lenient, b",", out, |field, out| self.symbol(field.name, out));
        out.extend_from_slice(b"],\"!locs\":[");
        write_separated(&data.locs, b",", out, |&loc, out| {
            let path = sources.locate(loc).0.source.name();
            let file = path.rsplit(std::path::is_separator).next().unwrap_or(path);
            write_string(&format!("{file}:{}", sources.line_and_column(loc).0), out);
        });
        out.extend_from_slice(b"],\"!name\":");
        self.name(def, out);
        out.extend_from_slice(b",\"!superclasses\":[");
        write_separated(&data.superclasses, b",", out, |&class, out| self.name(class, out));
        out.push(b']');
        self.fields.clear();
        self.fields.extend(data.fields.all().iter().map(|field| (store.symbols.text(field.name), field)));
        self.fields.sort_unstable_by_key(|field| field.0);
        for &(name, field) in &self.fields {
            // An identifier needs no escapes.
            out.extend_from_slice(b",\"");
            out.extend_from_slice(name.as_bytes());
            out.extend_from_slice(b"\":");
            self.value(field.value, out);
        }
        out.push(b'}');
    }

    fn value(&self, value: Val, out: &mut Vec<u8>) {
        let values = &self.store.values;
        let items = values.items(value);
        match values.kind(value) {
            Kind::Unset => out.extend_from_slice(b"null"),
            Kind::Bit(bit) => out.push(b'0' + bit as u8),
            Kind::Int(int) => write_int(int, out),
            Kind::String(text) | Kind::Code(text) => self.symbol(text, out),
            Kind::Bits | Kind::List => {
                out.push(b'[');
                write_separated(items, b",", out, |&item, out| self.value(item, out));
                out.push(b']');
            }
            Kind::Def(def) => {
                out.extend_from_slice(b"{\"def\":");
                self.name(def, out);
                out.extend_from_slice(b",\"kind\":\"def\",\"printable\":");
                self.name(def, out);
                out.push(b'}');
            }
            Kind::Dag => {
                out.extend_from_slice(b"{\"args\":[");
                write_separated(items[2..].as_chunks::<2>().0, b",", out, |pair, out| {
                    out.push(b'[');
                    write_separated(pair, b",", out, |&item, out| self.value(item, out));
                    out.push(b']');
                });
                out.extend_from_slice(b"],\"kind\":\"dag\",");
                if items[1] != Val::UNSET {
                    out.extend_from_slice(b"\"name\":");
                    self.value(items[1], out);
                    out.push(b',');
                }
                out.extend_from_slice(b"\"operator\":");
                self.value(items[0], out);
                self.end_expression(value, None, out);
            }
            Kind::Variable(name) => {
                out.extend_from_slice(b"{\"kind\":\"var\"");
                self.end_expression(value, Some(name), out);
            }
            Kind::BitOf(index) if let Kind::Variable(name) = values.kind(items[0]) => {
                out.extend_from_slice(b"{\"index\":");
                write_int(index, out);
                out.extend_from_slice(b",\"kind\":\"varbit\"");
                self.end_expression(value, Some(name), out);
            }
            _ => {
                out.extend_from_slice(b"{\"kind\":\"complex\"");
                self.end_expression(value, None, out);
            }
        }
    }

    fn end_expression(&self, value: Val, variable: Option<Symbol>, out: &mut Vec<u8>) {
        let mut printable = Vec::new();
        self.store.write_value(value, &mut printable);
        out.extend_from_slice(b",\"printable\":");
        write_string(&String::from_utf8_lossy(&printable), out);
        if let Some(name) = variable {
            out.extend_from_slice(b",\"var\":");
            self.symbol(name, out);
        }
        out.push(b'}');
    }

    fn name(&self, record: RecordRef, out: &mut Vec<u8>) {
        write_string(self.store.record_name(record), out);
    }

    fn symbol(&self, symbol: Symbol, out: &mut Vec<u8>) {
        write_string(self.store.symbols.text(symbol), out);
    }
}

fn write_string(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    let mut rest = text.as_bytes();
    while let Some(at) = rest.iter().position(|&byte| byte < 0x20 || byte == b'"' || byte == b'\\') {
        out.extend_from_slice(&rest[..at]);
        match rest[at] {
            b'\n' => out.extend_from_slice(b"\\n"),
            b'\t' => out.extend_from_slice(b"\\t"),
            b'\r' => out.extend_from_slice(b"\\r"),
            quoted @ (b'"' | b'\\') => out.extend_from_slice(&[b'\\', quoted]),
            control => out.extend_from_slice(format!("\\u{control:04x}").as_bytes()),
        }
        rest = &rest[at + 1..];
    }
    out.extend_from_slice(rest);
    out.push(b'"');
}
